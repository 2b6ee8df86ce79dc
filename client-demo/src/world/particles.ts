import type Phaser from "phaser";
import { BUILT_IN_TILE } from "../pictures.js";
import { distance, holds, type Point } from "./geometry.js";
import { DEPTH, type Stage } from "./stage.js";

const SPARKS = 8;
const MOTES = 12;
const TRAIL = 5;
const FLIGHT_MS_PER_TILE = 45;

type Shape = Phaser.GameObjects.Shape;

/** Short-lived shapes. Points are in the map's pixels, and sizes in tiles. */
export class Particles {
  private readonly tile: number;
  /** One pixel of the art. */
  private readonly pixel: number;

  constructor(private readonly stage: Stage) {
    this.tile = stage.viewport.tile.width;
    this.pixel = this.tile / BUILT_IN_TILE;
  }

  sparks(at: Point, color: number, tiles: number, delay = 0): void {
    if (!this.isSeen(at)) return;
    for (let index = 0; index < SPARKS; index++) {
      const angle = ((index + Math.random()) / SPARKS) * 2 * Math.PI;
      const [x, y] = [at.x + Math.cos(angle) * this.tile * tiles, at.y + Math.sin(angle) * this.tile * tiles];
      this.play(this.square(at, 3 * tiles, color), { x, y, scale: 0.2, ease: "Quad.easeOut" }, 450 * tiles, delay);
    }
  }

  /** A disc that spreads to a radius and fades. */
  blast(at: Point, color: number, tiles: number, delay = 0): void {
    if (!this.isSeen(at)) return;
    const disc = this.stage.scene.add.circle(at.x, at.y, tiles * this.tile, color, 0.4);
    disc.setStrokeStyle(this.pixel * 2, color).setScale(0.2);
    this.play(
      disc,
      { scale: { value: 1, ease: "Expo.easeOut" }, alpha: { value: 0, ease: "Quad.easeIn" } },
      650,
      delay,
    );
  }

  /** Motes that rise round a creature. */
  fountain(at: Point, color: number, tiles: number): void {
    if (!this.isSeen(at)) return;
    for (let index = 0; index < MOTES * tiles; index++) {
      const from = { x: at.x + (Math.random() - 0.5) * this.tile * 1.3, y: at.y + Math.random() * this.tile * 0.6 };
      this.play(this.square(from, 2, color), { y: from.y - this.tile * tiles, scale: 0.4 }, 600, index * 30);
    }
  }

  /** A glowing ball with a tail. Returns how long it flies, in milliseconds. */
  bolt(from: Point, to: Point, color: number): number {
    const duration = this.flightMs(from, to);
    if (!this.isSeen(from) && !this.isSeen(to)) return duration;
    for (let index = TRAIL; index >= 0; index--) {
      const ball = this.stage.scene.add.circle(from.x, from.y, this.pixel * (4 - index * 0.55), color, 1 - index * 0.1);
      this.play(ball, to, duration, index * 22);
    }
    this.play(this.square(from, 3, 0xffffff), to, duration);
    return duration;
  }

  /** Returns how long it flies, in milliseconds. */
  arrow(from: Point, to: Point): number {
    const duration = this.flightMs(from, to);
    if (!this.isSeen(from) && !this.isSeen(to)) return duration;
    const shaft = this.stage.scene.add.rectangle(from.x, from.y, this.pixel * 10, this.pixel * 1.5, 0xf0e4c6);
    shaft.setStrokeStyle(this.pixel / 2, 0x432b2b).setRotation(Math.atan2(to.y - from.y, to.x - from.x));
    this.play(shaft, to, duration);
    return duration;
  }

  private flightMs(from: Point, to: Point): number {
    return (distance(from, to) / this.tile) * FLIGHT_MS_PER_TILE;
  }

  /** Nothing moves in a hidden tab, so shapes would pile up there. */
  private isSeen(point: Point): boolean {
    return !document.hidden && holds(this.stage.viewport.shown, point, this.tile * 3);
  }

  private square({ x, y }: Point, pixels: number, color: number): Shape {
    return this.stage.scene.add.rectangle(x, y, pixels * this.pixel, pixels * this.pixel, color);
  }

  private play(shape: Shape, changes: object, duration: number, delay = 0): void {
    this.stage.scene.tweens.add({
      targets: shape.setDepth(DEPTH.effects).setVisible(false),
      ...changes,
      duration,
      delay,
      onStart: () => shape.setVisible(true),
      onComplete: () => shape.destroy(),
    });
  }
}
