import plainUrl from "../../assets/plain.png";
import { fresh, loadImage } from "../../pictures.js";
import type { Scenery } from "../../protocol.js";
import type { Painter } from "./painter.js";
import { PlainPainter } from "./plain-painter.js";
import { TilePainter } from "./tile-painter.js";

export async function loadPainter(scenery: Scenery): Promise<Painter> {
  const plain = new PlainPainter(scenery, (await loadImage(plainUrl))!);
  if (scenery.orientation !== "orthogonal") return plain;
  const tilesets = await Promise.all(
    scenery.tilesets.map(async (set) => ({
      ...set,
      picture: set.image ? await loadImage(fresh(set.image)) : undefined,
    })),
  );
  return tilesets.some(({ picture }) => picture) ? new TilePainter(scenery, tilesets, plain) : plain;
}
