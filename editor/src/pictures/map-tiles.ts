import { clip, eachCell } from "../../../client-demo/src/world/geometry.js";
import { loadPainter } from "../../../client-demo/src/world/terrain/load-painter.js";
import type { Painter } from "../../../client-demo/src/world/terrain/painter.js";
import { tileSizeOf } from "../../../client-demo/src/world/viewport.js";
import type { Scenery } from "../../../server/protocol/messages.js";
import type { Area } from "./map-camera.js";

const CHUNK = 32;
const MAX_CHUNKS = 256;
/** With fewer pixels than this to a tile, only the blocked tiles are drawn. */
const DETAILED_FROM = 5;
const FRAME_BUDGET_MS = 24;
const [OPEN, BLOCKED] = [
  [118, 152, 96, 255],
  [52, 58, 68, 255],
];

const canvasOf = (width: number, height: number) =>
  Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")!;

/** A zone's tiles, painted by the game's own painter in chunks that are kept, so that cost follows what is on screen. */
export class MapTiles {
  private readonly chunks = new Map<string, HTMLCanvasElement>();
  private readonly outline: HTMLCanvasElement;

  static async load(zone: string): Promise<MapTiles> {
    const response = await fetch(`/api/zones/${encodeURIComponent(zone)}`);
    if (!response.ok) throw new Error(`The map of "${zone}" is not in the running game.`);
    const scenery: Scenery = await response.json();
    return new MapTiles(scenery, await loadPainter(scenery));
  }

  private constructor(
    readonly scenery: Scenery,
    private readonly painter: Painter,
  ) {
    const { width, height, blocked } = scenery;
    const pixels = new ImageData(width, height);
    for (let tile = 0; tile < blocked.length; tile++) pixels.data.set(blocked[tile] === "1" ? BLOCKED : OPEN, tile * 4);
    const context = canvasOf(width, height);
    context.putImageData(pixels, 0, 0);
    this.outline = context.canvas;
  }

  /** Fills the canvas with an area. It returns false if it ran out of time, and should be called again. */
  draw(context: CanvasRenderingContext2D, shown: Area, showsBlocked: boolean): boolean {
    const scale = context.canvas.width / shown.width;
    const place = (image: HTMLCanvasElement, { x, y, width, height }: Area) => {
      const [left, top] = [Math.round((x - shown.x) * scale), Math.round((y - shown.y) * scale)];
      const [right, bottom] = [Math.round((x + width - shown.x) * scale), Math.round((y + height - shown.y) * scale)];
      context.drawImage(image, left, top, right - left, bottom - top);
    };
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.imageSmoothingEnabled = false;
    place(this.outline, { x: 0, y: 0, width: this.scenery.width, height: this.scenery.height });
    if (scale < DETAILED_FROM * devicePixelRatio) return true;

    const resolution = Math.min(tileSizeOf(this.scenery).width, scale > 16 ? 64 : 16);
    context.imageSmoothingEnabled = scale < resolution;
    const deadline = performance.now() + FRAME_BUDGET_MS;
    const [x, y] = [Math.floor(shown.x / CHUNK), Math.floor(shown.y / CHUNK)];
    let isWhole = true;
    eachCell({ x, y, width: shown.width / CHUNK + 1, height: shown.height / CHUNK + 1 }, (column, row) => {
      const area = clip({ x: column * CHUNK, y: row * CHUNK, width: CHUNK, height: CHUNK }, this.scenery);
      if (area.width <= 0 || area.height <= 0) return;
      const key = `${column} ${row} ${resolution} ${showsBlocked}`;
      const chunk =
        this.chunks.get(key) ?? (performance.now() < deadline ? this.paint(area, resolution, showsBlocked) : undefined);
      if (chunk) place(this.keep(key, chunk), area);
      else isWhole = false;
    });
    return isWhole;
  }

  private keep(key: string, chunk: HTMLCanvasElement): HTMLCanvasElement {
    this.chunks.delete(key);
    this.chunks.set(key, chunk);
    if (this.chunks.size > MAX_CHUNKS) this.chunks.delete(this.chunks.keys().next().value!);
    return chunk;
  }

  private paint(area: Area, resolution: number, showsBlocked: boolean): HTMLCanvasElement {
    const { width, height } = tileSizeOf(this.scenery);
    const context = canvasOf(area.width * resolution, area.height * resolution);
    context.imageSmoothingEnabled = false;
    context.scale(resolution / width, resolution / height);
    context.translate(-area.x * width, -area.y * height);
    for (const overhead of [false, true]) this.painter.paint(context, area, overhead, 0);
    if (!showsBlocked) return context.canvas;
    context.fillStyle = "#d0203070";
    eachCell(area, (x, y) => {
      if (this.scenery.blocked[y * this.scenery.width + x] === "1")
        context.fillRect(x * width, y * height, width, height);
    });
    return context.canvas;
  }
}
