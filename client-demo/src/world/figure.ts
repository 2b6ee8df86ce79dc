import type Phaser from "phaser";
import type { Area, Point } from "./geometry.js";
import { HeldWeapon } from "./held-weapon.js";
import type { Sheet } from "./sheets.js";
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

/** A creature's picture, its shadow and its weapon. */
export class Figure {
  /** What a click must land in, in the map's pixels. */
  readonly bounds: Area;
  readonly weapon: HeldWeapon;
  private readonly image: Phaser.GameObjects.Image;
  private readonly shadow: Phaser.GameObjects.Image;

  constructor(stage: Stage, sheet: Sheet) {
    const { scene, viewport } = stage;
    this.weapon = new HeldWeapon(stage);
    const scale = sheet.scaleFor(viewport.tile.width);
    this.image = scene.add.image(0, 0, sheet.texture, 0).setOrigin(0.5, 1).setScale(scale);
    this.shadow = scene.add.image(0, 0, shadowTexture(scene)).setOrigin(0.5, 0.7).setDepth(DEPTH.shadows);
    this.shadow.setScale((Math.max(sheet.front.width, sheet.side.width) * scale * 0.85) / this.shadow.width);
    const height = (this.image.height - Math.min(sheet.front.y, sheet.side.y)) * scale;
    this.bounds = { x: 0, y: 0, width: Math.max(viewport.tile.width, sheet.side.width * scale), height };
  }

  show({ x, y }: Point, frame: number, alpha: number): void {
    this.image.setPosition(x, y).setAlpha(alpha);
    this.shadow.setPosition(x, y).setAlpha(alpha);
    // Each change of depth sorts the whole scene again.
    if (this.image.depth !== y) this.image.setDepth(y);
    if (Number(this.image.frame.name) !== frame) this.image.setFrame(frame);
    this.bounds.x = x - this.bounds.width / 2;
    this.bounds.y = y - this.bounds.height;
  }

  destroy(): void {
    this.weapon.destroy();
    this.image.destroy();
    this.shadow.destroy();
  }
}
