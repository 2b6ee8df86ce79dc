import type Phaser from "phaser";
import type { Area, Point, Size } from "./geometry.js";
import { HeldWeapon } from "./held-weapon.js";
import { frameOf, type Sheet, STANDING } from "./sheets.js";
import { DEPTH, type Stage } from "./stage.js";

const SHADOW = "shadow";
const SHADOW_ROWS = [8, 12, 14, 12, 8];

function shadowTexture({ textures }: Phaser.Scene): string {
  if (textures.exists(SHADOW)) return SHADOW;
  const width = Math.max(...SHADOW_ROWS);
  const texture = textures.createCanvas(SHADOW, width, SHADOW_ROWS.length)!;
  texture.context.fillStyle = "#1c1a3a50";
  for (const [y, row] of SHADOW_ROWS.entries()) texture.context.fillRect((width - row) / 2, y, row, 1);
  texture.refresh();
  return SHADOW;
}

/** Makes an image lie about its middle, and returns the size that it then has. */
export function layDown(image: Phaser.GameObjects.Image, { side }: Sheet, scale: number): Size {
  const { x, y, width, height } = side;
  image.setFrame(frameOf("west", STANDING)).setDisplayOrigin(x + width / 2, y + height / 2);
  // The upright fall on their backs, and the four-legged roll over.
  if (height > width) image.setScale(scale).setAngle(90);
  else image.setScale(scale, -scale);
  return { width: Math.max(width, height) * scale, height: Math.min(width, height) * scale };
}

/** A creature's picture, its shadow and its weapon. */
export class Figure {
  /** What a click must land in, in the map's pixels. */
  readonly bounds: Area;
  readonly weapon: HeldWeapon;
  private readonly image: Phaser.GameObjects.Image;
  private readonly shadow: Phaser.GameObjects.Image;
  /** How far above the feet the image's origin is. */
  private readonly lift: number = 0;

  constructor(
    stage: Stage,
    sheet: Sheet,
    readonly isLying: boolean,
  ) {
    const { scene, viewport } = stage;
    this.weapon = new HeldWeapon(stage);
    const scale = sheet.scaleFor(viewport.tile.width);
    this.image = scene.add.image(0, 0, sheet.texture, 0).setOrigin(0.5, 1).setScale(scale);
    this.shadow = scene.add.image(0, 0, shadowTexture(scene)).setOrigin(0.5, 0.7).setDepth(DEPTH.shadows);
    this.shadow.setScale((Math.max(sheet.front.width, sheet.side.width) * scale * 0.85) / this.shadow.width);
    const height = (this.image.height - Math.min(sheet.front.y, sheet.side.y)) * scale;
    this.bounds = { x: 0, y: 0, width: Math.max(viewport.tile.width, sheet.side.width * scale), height };
    if (!isLying) return;
    const lying = layDown(this.image, sheet, scale);
    this.lift = viewport.tile.height * 0.4;
    this.shadow.setVisible(false);
    Object.assign(this.bounds, { width: lying.width, height: this.lift + lying.height / 2 });
  }

  show({ x, y }: Point, frame: number, alpha: number): void {
    this.image.setPosition(x, y - this.lift).setAlpha(alpha);
    this.shadow.setPosition(x, y).setAlpha(alpha);
    // Each change of depth sorts the whole scene again.
    if (this.image.depth !== y) this.image.setDepth(y);
    if (!this.isLying && Number(this.image.frame.name) !== frame) this.image.setFrame(frame);
    this.bounds.x = x - this.bounds.width / 2;
    this.bounds.y = y - this.bounds.height;
  }

  destroy(): void {
    this.weapon.destroy();
    this.image.destroy();
    this.shadow.destroy();
  }
}
