import { open } from "node:fs/promises";
import type { Content } from "../../loading/load-content.js";
import type { FittingPictures } from "../../protocol/editor-live.js";

const SHEET = { columns: 3, rows: 4 };
/** A PNG begins with its signature and its header, which ends here with the width and the height. */
const HEADER_BYTES = 24;

type Size = [width: number, height: number];

async function sizeOf(file: string): Promise<Size> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(HEADER_BYTES)).finally(() => handle.close());
  return [buffer.readUInt32BE(HEADER_BYTES - 8), buffer.readUInt32BE(HEADER_BYTES - 4)];
}

/**
 * Nothing in a picture says what it is for. It fits wherever the world already uses pictures of its size, and one of a
 * new size goes by its shape.
 */
export async function fittingPictures({ pictures, npcs, items, abilities, world }: Content): Promise<FittingPictures> {
  const sizes = new Map<string | undefined, Size>();
  // One that has gone since the content was loaded fits nowhere.
  for (const [id, file] of pictures)
    await sizeOf(file).then(
      (size) => sizes.set(id, size),
      () => {},
    );
  const sizesOf = (ids: (string | undefined)[]) => new Set(ids.map((id) => `${sizes.get(id)}`));
  const used = {
    sprite: sizesOf([...world.player.sprites, ...[...npcs.values()].map(({ sprite }) => sprite)]),
    portrait: sizesOf([...npcs.values()].map(({ portrait }) => portrait)),
    icon: sizesOf([...items.values(), ...abilities.values()].map(({ icon }) => icon)),
  };

  function fits(use: keyof FittingPictures, size: Size): boolean {
    if (Object.values(used).some((known) => known.has(`${size}`))) return used[use].has(`${size}`);
    const [width, height] = size;
    const isSheet = width % SHEET.columns === 0 && height % SHEET.rows === 0;
    return use === "sprite" ? isSheet : !isSheet || width === height;
  }

  const fitting = (use: keyof FittingPictures) => [...sizes].flatMap(([id, size]) => (fits(use, size) ? id! : []));
  return { sprite: fitting("sprite"), portrait: fitting("portrait"), icon: fitting("icon") };
}
