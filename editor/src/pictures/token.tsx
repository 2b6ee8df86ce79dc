import type { Look } from "../../../client-demo/src/pictures.js";
import type { Point } from "./map-camera.js";
import { useMapFrame } from "./map-view.js";
import { Sprite } from "./sprite.js";

const SMALLEST_PIXELS = 24;

/** A counter on a tile, with a creature or a few letters on it. It stays big enough to grab. */
export function Token({ at, look, text, caption }: { at: Point; look?: Look; text?: string; caption?: string }) {
  const { scale } = useMapFrame();
  const size = look ? Math.max(1.2, SMALLEST_PIXELS / scale) : Math.max(0.8, 15 / scale);
  return (
    <>
      <circle class="token" cx={at.x + 0.5} cy={at.y + 0.5} r={size / 2} />
      {look && <Sprite look={look} at={at} size={size * 0.9} />}
      {text && (
        <text class="token-text" x={at.x + 0.5} y={at.y + 0.5 + 3.5 / scale}>
          {text}
        </text>
      )}
      {caption && (
        <text class="map-label caption" x={at.x + 0.5} y={at.y + 0.5 + size / 2 + 12 / scale}>
          {caption}
        </text>
      )}
    </>
  );
}

export const pointsOf = (tiles: Point[]) => tiles.map(({ x, y }) => `${x + 0.5},${y + 0.5}`).join(" ");
