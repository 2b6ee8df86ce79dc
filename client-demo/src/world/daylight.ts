import Phaser from "phaser";
import { calendarAt } from "../protocol.js";
import type { Point } from "./geometry.js";
import { DEPTH, type Stage } from "./stage.js";

type Light = [red: number, green: number, blue: number];

const DAY: Light = [255, 255, 255];
const NIGHT: Light = [118, 134, 200];
/** By the hour. The light between two is a blend. */
const SKY: [number, Light][] = [
  [0, NIGHT],
  [4.5, NIGHT],
  [6, [236, 188, 192]],
  [7.5, DAY],
  [17.5, DAY],
  [19, [255, 196, 150]],
  [20, [176, 140, 184]],
  [21, NIGHT],
  [24, NIGHT],
];
const GLOW = { texture: "glow", pixels: 128, tiles: 9 };

function lightAt(hour: number): Light {
  const next = Math.max(
    1,
    SKY.findIndex(([time]) => time > hour),
  );
  const [[from, before], [until, after]] = [SKY[next - 1]!, SKY[next]!];
  const share = (hour - from) / (until - from);
  return before.map((level, index) => Math.round(level + (after[index]! - level) * share)) as Light;
}

function glowTexture({ textures }: Phaser.Scene): string {
  if (textures.exists(GLOW.texture)) return GLOW.texture;
  const texture = textures.createCanvas(GLOW.texture, GLOW.pixels, GLOW.pixels)!;
  const radius = GLOW.pixels / 2;
  const gradient = texture.context.createRadialGradient(radius, radius, 0, radius, radius, radius);
  gradient.addColorStop(0, "#ffa83c38");
  gradient.addColorStop(0.5, "#ffa83c20");
  gradient.addColorStop(1, "#ffa83c00");
  texture.context.fillStyle = gradient;
  texture.context.fillRect(0, 0, GLOW.pixels, GLOW.pixels);
  texture.refresh();
  return GLOW.texture;
}

/** Day and night: one rectangle that tints the world, and a glow round the player. By day neither is drawn. */
export class Daylight {
  private readonly tint: Phaser.GameObjects.Rectangle;
  private readonly glow: Phaser.GameObjects.Image;

  constructor(private readonly stage: Stage) {
    const { scene, viewport } = stage;
    this.tint = scene.add.rectangle(0, 0, 1, 1).setOrigin(0).setDepth(DEPTH.daylight);
    this.tint.setBlendMode(Phaser.BlendModes.MULTIPLY);
    this.glow = scene.add.image(0, 0, glowTexture(scene)).setDepth(DEPTH.daylight);
    this.glow.setBlendMode(Phaser.BlendModes.ADD).setScale((GLOW.tiles * viewport.tile.width) / GLOW.pixels);
  }

  update(now: number, player: Point): void {
    const { session, viewport } = this.stage;
    const { state } = session.game.room;
    const [red, green, blue] = state.dayLength ? lightAt(calendarAt(state, now).minute / 60) : DAY;
    const { x, y, width, height } = viewport.shown;
    this.tint.setVisible(green < 255).setFillStyle((red << 16) | (green << 8) | blue);
    this.tint.setPosition(x - 1, y - 1).setScale(width + 2, height + 2);
    this.glow.setPosition(player.x, player.y).setAlpha((255 - red) / (255 - NIGHT[0]));
  }
}
