import type Phaser from "phaser";
import { BUILT_IN_TILE, isStale, type Look, loadImage, sheetUrl, standInUrl } from "../pictures.js";
import type { Pose } from "../protocol.js";
import type { Area } from "./geometry.js";

const COLUMNS = 3;
const ROWS = { south: 0, west: 1, east: 2, north: 3 };
export const STANDING = 1;
/** The frame that the fallen are shown with. It has no shadow. */
export const LYING = COLUMNS * 8;
const SHADOW = { color: "#1c1a3a50", share: 0.85, rows: [0.57, 0.86, 1, 0.86, 0.57], rowsBelow: 2, flatness: 14 };

export interface Sheet {
  texture: Phaser.Textures.Texture;
  /** How many pixels of each frame are under the feet, for the shadow. */
  skirt: number;
  /** The drawn part of the standing frames, from the front and from the side. */
  front: Area;
  side: Area;
  scaleFor(tileWidth: number): number;
}

/** `flash` picks the all-white copy of the frame. */
export const frameOf = (facing: Pose["facing"], column: number, flash = false) =>
  (ROWS[facing] + (flash ? 4 : 0)) * COLUMNS + column;

const blankCanvas = (width: number, height: number) =>
  Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { willReadFrequently: true })!;

function drawnPart(context: CanvasRenderingContext2D, left: number, top: number, width: number, height: number): Area {
  const { data } = context.getImageData(left, top, width, height);
  let [x, y, right, bottom] = [width - 1, height - 1, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (!data[pixel * 4 + 3]) continue;
    const [column, row] = [pixel % width, Math.floor(pixel / width)];
    [x, y, right, bottom] = [Math.min(x, column), Math.min(y, row), Math.max(right, column), Math.max(bottom, row)];
  }
  return { x, y, width: Math.max(1, right - x + 1), height: Math.max(1, bottom - y + 1) };
}

/** Loads each picture once, when it is first wanted. */
export class Sheets {
  private readonly sheets = new Map<string, Promise<Sheet | undefined>>();
  private readonly icons = new Map<string, Promise<Phaser.Textures.Texture | undefined>>();

  constructor(private readonly textures: Phaser.Textures.TextureManager) {}

  async creature(look: Look): Promise<Sheet> {
    const own = look.sprite ? await this.sheet(sheetUrl(look), false) : undefined;
    return own ?? (await this.sheet(standInUrl(look.name), true))!;
  }

  icon(url: string): Promise<Phaser.Textures.Texture | undefined> {
    const load = async () => {
      const image = await loadImage(url);
      return (image && this.textures.addImage(`icon ${url}`, image)) ?? undefined;
    };
    if (!this.icons.has(url)) this.icons.set(url, load());
    return this.icons.get(url)!;
  }

  /** Frees the pictures that a reload has replaced. Nothing may still be showing them. */
  dropStale(): void {
    for (const [url, sheet] of this.sheets) {
      if (isStale(url) && this.sheets.delete(url)) void sheet.then((old) => old && this.textures.remove(old.texture));
    }
    for (const [url, icon] of this.icons) {
      if (isStale(url) && this.icons.delete(url)) void icon.then((old) => old && this.textures.remove(old));
    }
  }

  private sheet(url: string, isBuiltIn: boolean): Promise<Sheet | undefined> {
    if (!this.sheets.has(url)) this.sheets.set(url, this.cut(url, isBuiltIn));
    return this.sheets.get(url)!;
  }

  private async cut(url: string, isBuiltIn: boolean): Promise<Sheet | undefined> {
    const image = await loadImage(url);
    if (!image || image.width < COLUMNS || image.height < 4) return undefined;
    const [width, height] = [Math.floor(image.width / COLUMNS), Math.floor(image.height / 4)];
    const source = blankCanvas(image.width, image.height);
    source.drawImage(image, 0, 0);
    const front = drawnPart(source, width, ROWS.south * height, width, height);
    const side = drawnPart(source, width, ROWS.west * height, width, height);
    const shadowWidth = Math.max(front.width, side.width) * SHADOW.share;
    const rowHeight = Math.max(1, Math.round(shadowWidth / SHADOW.flatness));
    const skirt = SHADOW.rowsBelow * rowHeight;

    // A shadow that is part of the frame halves what a crowd takes to draw.
    const context = blankCanvas(image.width, (height + skirt) * 9);
    const cornerOf = (frame: number) =>
      [(frame % COLUMNS) * width, Math.floor(frame / COLUMNS) * (height + skirt)] as const;
    const copy = (from: number, to: number) =>
      context.drawImage(
        source.canvas,
        (from % COLUMNS) * width,
        Math.floor(from / COLUMNS) * height,
        width,
        height,
        ...cornerOf(to),
        width,
        height,
      );
    context.fillStyle = SHADOW.color;
    for (let frame = 0; frame < LYING; frame++) {
      const [left, top] = cornerOf(frame);
      for (const [row, share] of SHADOW.rows.entries()) {
        const half = Math.round((shadowWidth * share) / 2);
        context.fillRect(left + (width >> 1) - half, top + height + skirt - (row + 1) * rowHeight, 2 * half, rowHeight);
      }
    }
    for (let frame = 0; frame < LYING / 2; frame++) copy(frame, frame);
    copy(frameOf("west", STANDING), LYING);
    // The white copy is painted here because tints need WebGL.
    source.globalCompositeOperation = "source-in";
    source.fillStyle = "white";
    source.fillRect(0, 0, image.width, image.height);
    for (let frame = 0; frame < LYING / 2; frame++) copy(frame, frame + LYING / 2);

    // An image is quicker to draw from than a canvas.
    const texture = this.textures.addImage(`sheet ${url}`, (await loadImage(context.canvas.toDataURL()))!)!;
    for (let frame = 0; frame <= LYING; frame++) texture.add(frame, 0, ...cornerOf(frame), width, height + skirt);
    return {
      texture,
      skirt,
      front,
      side,
      scaleFor: (tileWidth) => (isBuiltIn ? tileWidth / BUILT_IN_TILE : Math.max(1, Math.round(tileWidth / width))),
    };
  }
}
