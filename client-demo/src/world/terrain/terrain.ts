import type { Scenery } from "../../protocol.js";
import { type Area, clip, eachCell, holds, type Point } from "../geometry.js";
import type { Stage } from "../stage.js";
import { Chunk } from "./chunk.js";
import type { Painter } from "./painter.js";

const CHUNK_TILES = 8;

/** Keeps only the chunks near the camera, so a map of any size costs the same. */
export class Terrain {
  private readonly cells = new Map<number, Point & { chunks: Chunk[] }>();

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
    private readonly painter: Painter,
  ) {}

  update(time: number): void {
    const shown = this.shownCells();
    eachCell(shown, (x, y) => {
      const key = y * this.scenery.width + x;
      if (!this.cells.has(key)) this.cells.set(key, { x, y, chunks: this.build(x, y, time) });
      for (const chunk of this.cells.get(key)!.chunks) chunk.animate(time);
    });
    for (const [key, cell] of this.cells) if (!holds(shown, cell, 1)) this.drop(key);
  }

  destroy(): void {
    for (const key of this.cells.keys()) this.drop(key);
  }

  private shownCells(): Area {
    const { viewport } = this.stage;
    const { x, y, width, height } = viewport.shown;
    const cellAt = (point: Point) => {
      const tile = viewport.tileAt(point);
      return { x: Math.floor(tile.x / CHUNK_TILES), y: Math.floor(tile.y / CHUNK_TILES) };
    };
    const [first, last] = [cellAt({ x, y }), cellAt({ x: x + width, y: y + height })];
    return clip(
      { ...first, width: last.x - first.x + 1, height: last.y - first.y + 1 },
      { width: Math.ceil(this.scenery.width / CHUNK_TILES), height: Math.ceil(this.scenery.height / CHUNK_TILES) },
    );
  }

  private build(x: number, y: number, time: number): Chunk[] {
    const area = clip(
      { x: x * CHUNK_TILES, y: y * CHUNK_TILES, width: CHUNK_TILES, height: CHUNK_TILES },
      this.scenery,
    );
    const levels = this.painter.hasOverhead ? [false, true] : [false];
    return levels.map((overhead) => new Chunk(this.stage, this.painter, area, overhead, time));
  }

  private drop(key: number): void {
    for (const chunk of this.cells.get(key)!.chunks) chunk.destroy();
    this.cells.delete(key);
  }
}
