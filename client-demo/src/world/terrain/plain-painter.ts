import { BUILT_IN_TILE } from "../../pictures.js";
import type { Scenery } from "../../protocol.js";
import { type Area, eachCell } from "../geometry.js";
import { tileSizeOf } from "../viewport.js";
import type { Animated, Painter } from "./painter.js";

const [WALL_TOP, WALL_FACE, FIRST_FLOOR, FLOORS] = [0, 1, 2, 8];
const OUTLINE = "#2b2136";
const SHADOW = "#1c1a3a48";

/** Draws a map as walls on grass, from nothing but its blocked tiles. */
export class PlainPainter implements Painter {
  readonly hasOverhead = false;

  constructor(
    private readonly scenery: Scenery,
    private readonly tiles: HTMLImageElement,
  ) {}

  paint(context: CanvasRenderingContext2D, area: Area): Animated[] {
    eachCell(area, (x, y) => this.paintCell(context, x, y));
    return [];
  }

  isWall(x: number, y: number): boolean {
    const { width, blocked } = this.scenery;
    return x < 0 || x >= width || blocked[y * width + x] !== "0";
  }

  paintCell(context: CanvasRenderingContext2D, x: number, y: number): void {
    const { width, height } = tileSizeOf(this.scenery);
    const [left, top, line] = [x * width, y * height, Math.ceil(width / BUILT_IN_TILE)];
    const draw = (tile: number) =>
      context.drawImage(this.tiles, tile * BUILT_IN_TILE, 0, BUILT_IN_TILE, BUILT_IN_TILE, left, top, width, height);
    if (!this.isWall(x, y)) {
      draw(FIRST_FLOOR + ((Math.imul(x * 31 + y, y * 17 + x + 0x9e3779b1) >>> 8) % FLOORS));
      context.fillStyle = SHADOW;
      if (this.isWall(x, y - 1)) context.fillRect(left, top, width, line * 3);
      return;
    }
    draw(this.isWall(x, y + 1) ? WALL_TOP : WALL_FACE);
    context.fillStyle = OUTLINE;
    if (!this.isWall(x, y - 1)) context.fillRect(left, top, width, line);
    if (!this.isWall(x, y + 1)) context.fillRect(left, top + height - line, width, line);
    if (!this.isWall(x - 1, y)) context.fillRect(left, top, line, height);
    if (!this.isWall(x + 1, y)) context.fillRect(left + width - line, top, line, height);
  }
}
