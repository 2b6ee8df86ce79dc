import Phaser from "phaser";
import { calendarAt, type Scenery } from "../protocol.js";
import { middleOf, type Point } from "./geometry.js";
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
const BLACK: Light = [0, 0, 16];
const LAMP = { color: "255 232 190", playerTiles: 6, doorTiles: 2.5 };
/** The light is worked out for a grid of this many squares each way, which is stretched over the screen. */
const GRID = 192;
const TEXTURE = "light";

const blend = (from: Light, to: Light, share: number) =>
  from.map((level, index) => Math.round(level + (to[index]! - level) * share)) as Light;

function lightAt(hour: number): Light {
  const next = Math.max(
    1,
    SKY.findIndex(([time]) => time > hour),
  );
  const [[from, before], [until, after]] = [SKY[next - 1]!, SKY[next]!];
  return blend(before, after, (hour - from) / (until - from));
}

/** Night and gloom: one picture that darkens the world, except round the player and the doors. By day it is not drawn. */
export class Daylight {
  private readonly texture: Phaser.Textures.CanvasTexture;
  private readonly shade: Phaser.GameObjects.Image;
  private painted = "";

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
  ) {
    const { textures, add } = stage.scene;
    if (textures.exists(TEXTURE)) textures.remove(TEXTURE);
    this.texture = textures.createCanvas(TEXTURE, GRID, GRID)!;
    this.shade = add.image(0, 0, this.texture).setOrigin(0).setDepth(DEPTH.daylight);
    this.shade.setBlendMode(Phaser.BlendModes.MULTIPLY);
  }

  update(now: number, player: Point): void {
    const { indoors, gloom, doors } = this.scenery;
    const { session, viewport } = this.stage;
    const { state } = session.game.room;
    const sky = state.dayLength && !indoors ? lightAt(calendarAt(state, now).minute / 60) : DAY;
    const light = blend(sky, BLACK, gloom / 100);
    this.shade.setVisible(light[1] < 255);
    const { x, y, width, height } = viewport.shown;
    const square = Math.ceil(Math.max(width, height) / (GRID - 1));
    const [left, top] = [Math.floor(x / square) * square, Math.floor(y / square) * square];
    const painted = `${light} ${left} ${top} ${square} ${player.x} ${player.y}`;
    if (!this.shade.visible || painted === this.painted) return;
    this.painted = painted;
    this.shade.setPosition(left, top).setScale(square);

    const { context } = this.texture;
    context.globalAlpha = 1;
    context.fillStyle = `rgb(${light.join(" ")})`;
    context.resetTransform();
    context.fillRect(0, 0, GRID, GRID);
    context.setTransform(1 / square, 0, 0, 1 / square, -left / square, -top / square);
    // Lamps come up as the light goes down.
    context.globalAlpha = Math.min(1, (255 - light[0]) / (255 - NIGHT[0]));
    this.glow(player, LAMP.playerTiles);
    for (const door of doors) this.glow(viewport.feetOf(middleOf(door)), LAMP.doorTiles);
    this.texture.refresh();
  }

  private glow({ x, y }: Point, tiles: number): void {
    const { context } = this.texture;
    const radius = tiles * this.stage.viewport.tile.width;
    const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
    gradient.addColorStop(0.15, `rgb(${LAMP.color} / 0.9)`);
    gradient.addColorStop(0.55, `rgb(${LAMP.color} / 0.4)`);
    gradient.addColorStop(1, `rgb(${LAMP.color} / 0)`);
    context.fillStyle = gradient;
    context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}
