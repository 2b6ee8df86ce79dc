import type Phaser from "phaser";
import type { Area, Point, Size } from "./geometry.js";
import { HeldWeapon } from "./held-weapon.js";
import { LYING, type Sheet } from "./sheets.js";
import { DEPTH, type Stage } from "./stage.js";

/** Makes an image lie about its middle, and returns the size that it then has. */
export function layDown(image: Phaser.GameObjects.Image, { side }: Sheet, scale: number): Size {
  const { x, y, width, height } = side;
  image.setFrame(LYING).setDisplayOrigin(x + width / 2, y + height / 2);
  // The upright fall on their backs, and the four-legged roll over.
  if (height > width) image.setScale(scale).setAngle(90);
  else image.setScale(scale, -scale);
  return { width: Math.max(width, height) * scale, height: Math.min(width, height) * scale };
}

/** A creature's side in tiles, and whether it is in the air. */
export interface Build {
  size: number;
  flies: boolean;
}

/** A creature's picture and its weapon. */
export class Figure {
  /** What a click must land in, in the map's pixels. */
  readonly bounds: Area;
  readonly weapon: HeldWeapon;
  private readonly image: Phaser.GameObjects.Image;
  private frame = 0;
  /** How far above the feet the image's origin is. */
  private readonly lift: number = 0;
  private readonly baseDepth: number;

  constructor(
    stage: Stage,
    sheet: Sheet,
    readonly isLying: boolean,
    { size, flies }: Build,
  ) {
    const { scene, viewport } = stage;
    const side = viewport.tile.width * size;
    this.baseDepth = flies && !isLying ? DEPTH.flying : 0;
    this.weapon = new HeldWeapon(stage, size, this.baseDepth);
    const scale = sheet.scaleFor(side);
    this.image = scene.add.image(0, 0, sheet.texture, 0).setScale(scale);
    const feet = this.image.height - sheet.skirt;
    this.image.setOrigin(0.5, feet / this.image.height);
    const height = (feet - Math.min(sheet.front.y, sheet.side.y)) * scale;
    this.bounds = { x: 0, y: 0, width: Math.max(side, sheet.side.width * scale), height };
    if (!isLying) return;
    const lying = layDown(this.image, sheet, scale);
    this.lift = viewport.tile.height * size * 0.4;
    Object.assign(this.bounds, { width: lying.width, height: this.lift + lying.height / 2 });
  }

  show({ x, y }: Point, frame: number, alpha: number): void {
    this.image.setPosition(x, y - this.lift).setAlpha(alpha);
    // Each change of depth sorts the whole scene again.
    if (this.image.depth !== this.baseDepth + y) this.image.setDepth(this.baseDepth + y);
    if (!this.isLying && this.frame !== frame) this.image.setFrame(frame);
    this.frame = frame;
    this.bounds.x = x - this.bounds.width / 2;
    this.bounds.y = y - this.bounds.height;
  }

  destroy(): void {
    this.weapon.destroy();
    this.image.destroy();
  }
}
