import type Phaser from "phaser";
import { BUILT_IN_TILE } from "../pictures.js";
import type { Scenery } from "../protocol.js";
import { type Area, eachCell, holds, type Point } from "./geometry.js";
import { DEPTH, type Stage } from "./stage.js";

export const MARK_COLORS = { walk: 0xfffaea, talk: 0x93cd62, attack: 0xee6a55, take: 0xeec95c, look: 0x9fd4ee };

const RIPPLE_MS = 400;
const MOTE_MS = 1600;

/** What is drawn on the ground: doors, the tile under the pointer, the last click and the player's opponent. */
export class Marks {
  private readonly graphics: Phaser.GameObjects.Graphics;
  private ripple?: { tile: Point; color: number; start: number };

  constructor(
    private readonly stage: Stage,
    private readonly doors: Scenery["doors"],
  ) {
    this.graphics = stage.scene.add.graphics().setDepth(DEPTH.marks);
  }

  click(tile: Point, color: number): void {
    this.ripple = { tile: { ...tile }, color, start: this.stage.session.game.now() };
  }

  /** Crosses out a tile for a moment. */
  refuse(tile: Point): void {
    const { width, height } = this.stage.viewport.tile;
    this.stage.overlay.float("cross", "×", { x: (tile.x + 0.5) * width, y: (tile.y + 0.5) * height });
  }

  /** Starts a frame's marks. */
  redraw(now: number): void {
    const { ripple } = this;
    this.graphics.clear();
    for (const door of this.doors) this.shimmer(door, now);
    const progress = ripple ? (now - ripple.start) / RIPPLE_MS : 1;
    if (ripple && progress < 1) this.ring(ripple.tile, ripple.color, 0.4 + progress * 1.2, 1 - progress);
  }

  /** `width` is in the thing's own sides. */
  encircle({ footing, size }: { footing: Point; size: number }, color: number, width = 1.15): void {
    this.ring({ x: footing.x, y: footing.y - (size - 1) / 4 }, color, width * size);
  }

  private ring(tile: Point, color: number, size: number, alpha = 0.9): void {
    const { viewport } = this.stage;
    const { width, height } = viewport.tile;
    const { x, y } = viewport.feetOf(tile);
    this.graphics.lineStyle(width / BUILT_IN_TILE, color, alpha);
    this.graphics.strokeEllipse(x, y - height * 0.12, width * size, height * size * 0.55);
  }

  /** The four corners of a tile. */
  brackets(tile: Point, color: number): void {
    const { width, height } = this.stage.viewport.tile;
    const [line, arm] = [width / BUILT_IN_TILE, width / 4];
    this.graphics.fillStyle(color, 0.85);
    for (const right of [0, 1]) {
      for (const bottom of [0, 1]) {
        const [x, y] = [(tile.x + right) * width, (tile.y + bottom) * height];
        this.graphics.fillRect(x - right * arm, y - bottom * line, arm, line);
        this.graphics.fillRect(x - right * line, y - bottom * arm, line, arm);
      }
    }
  }

  /** Motes of light that rise from each tile of a door. */
  private shimmer(door: Area, now: number): void {
    const { tile, shown } = this.stage.viewport;
    const size = tile.width / BUILT_IN_TILE;
    eachCell(door, (x, y) => {
      const rise = (now / MOTE_MS + x * 0.37 + y * 0.61) % 1;
      const mote = { x: (x + 0.2 + ((x + y * 2) % 3) * 0.25) * tile.width, y: (y + 1 - rise) * tile.height };
      if (!holds(shown, mote, tile.width)) return;
      this.graphics.fillStyle(MARK_COLORS.walk, Math.sin(rise * Math.PI));
      this.graphics.fillRect(mote.x - size, mote.y, size * 3, size).fillRect(mote.x, mote.y - size, size, size * 3);
    });
  }
}
