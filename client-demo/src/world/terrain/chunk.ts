import type Phaser from "phaser";
import type { Area } from "../geometry.js";
import { DEPTH, type Stage } from "../stage.js";
import type { Animated, Painter } from "./painter.js";

let chunksMade = 0;

/** All the layers under the creatures, or all those over them, for one area, painted into a single picture. */
export class Chunk {
  private readonly texture: Phaser.Textures.CanvasTexture;
  private readonly image: Phaser.GameObjects.Image;
  /** Keyed by position, since one repaint serves every layer there. */
  private readonly animated = new Map<string, Animated>();

  constructor(
    private readonly stage: Stage,
    private readonly painter: Painter,
    area: Area,
    private readonly overhead: boolean,
    time: number,
  ) {
    const [left, top, width, height] = this.inPixels(area);
    this.texture = stage.scene.textures.createCanvas(`chunk ${chunksMade++}`, width, height)!;
    this.texture.context.imageSmoothingEnabled = false;
    this.texture.context.translate(-left, -top);
    this.paint(area, time);
    this.texture.refresh();
    this.image = stage.scene.add.image(left, top, this.texture).setOrigin(0);
    this.image.setDepth(overhead ? DEPTH.overhead : DEPTH.ground);
  }

  animate(time: number): void {
    let hasChanged = false;
    for (const [key, { area, due }] of this.animated) {
      if (due > time) continue;
      this.animated.delete(key);
      this.paint(area, time);
      hasChanged = true;
    }
    if (hasChanged) this.texture.refresh();
  }

  destroy(): void {
    this.image.destroy();
    this.stage.scene.textures.remove(this.texture);
  }

  private paint(area: Area, time: number): void {
    const { context } = this.texture;
    context.save();
    context.beginPath();
    context.rect(...this.inPixels(area));
    context.clip();
    context.clearRect(...this.inPixels(area));
    for (const next of this.painter.paint(context, area, this.overhead, time)) {
      const key = `${next.area.x},${next.area.y}`;
      const known = this.animated.get(key);
      if (!known || next.due < known.due) this.animated.set(key, next);
    }
    context.restore();
  }

  private inPixels({ x, y, width, height }: Area): [number, number, number, number] {
    const { tile } = this.stage.viewport;
    return [x * tile.width, y * tile.height, width * tile.width, height * tile.height];
  }
}
