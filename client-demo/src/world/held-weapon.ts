import type Phaser from "phaser";
import { iconUrl } from "../pictures.js";
import type { Pose } from "../protocol.js";
import type { Point } from "./geometry.js";
import type { Stage } from "./stage.js";

/** In tiles. */
const SIZE = 0.85;
const HAND = { out: 0.22, up: 0.32 };
const SWING_RADIANS = 1.2;

/** The icon of a wielded weapon, in a creature's hand. An icon's grip is at its bottom left. */
export class HeldWeapon {
  private icon?: string;
  private image?: Phaser.GameObjects.Image;

  constructor(
    private readonly stage: Stage,
    private readonly size: number,
    private readonly baseDepth: number,
  ) {}

  /** `swing` is from 0 to 1. */
  show(icon: string | undefined, feet: Point, facing: Pose["facing"], swing: number, alpha: number): void {
    if (icon !== this.icon) void this.change(icon);
    const { image } = this;
    if (!image) return;
    const { tile } = this.stage.viewport;
    const [width, height] = [tile.width * this.size, tile.height * this.size];
    const side = facing === "east" || facing === "north" ? 1 : -1;
    const scale = (width * SIZE) / image.width;
    const depth = this.baseDepth + feet.y + (facing === "north" ? -0.01 : 0.01);
    image.setPosition(feet.x + side * HAND.out * width, feet.y - HAND.up * height).setAlpha(alpha);
    image.setScale(side * scale, scale).setRotation(side * swing * SWING_RADIANS);
    if (image.depth !== depth) image.setDepth(depth);
  }

  destroy(): void {
    this.image?.destroy();
    this.image = this.icon = undefined;
  }

  private async change(icon: string | undefined): Promise<void> {
    this.destroy();
    this.icon = icon;
    const texture = icon && (await this.stage.sheets.icon(iconUrl({ name: icon, icon })));
    if (!texture || icon !== this.icon) return;
    this.image ??= this.stage.scene.add.image(0, 0, texture).setOrigin(0.25, 0.75).setAlpha(0);
  }
}
