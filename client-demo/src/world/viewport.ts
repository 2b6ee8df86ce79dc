import type Phaser from "phaser";
import type { Scenery } from "../protocol.js";
import type { Area, Point, Size } from "./geometry.js";

/** A square screen would show this many tiles each way. */
const TILES_ACROSS = 21;
/** A smaller tile is hard to see and to tap. In the screen's pixels. */
const SMALLEST_TILE = 24;
/** The panels lie along the screen's edges, so the player is kept this share of it away from them. */
const CLEARANCE = { sides: 0.16, ends: 0.26, upright: 0.37, top: 0.46, dialog: 0.5 };
/** On a wide screen the tracker and the map reach this far in from the sides, in the screen's pixels. */
const PANELS = { reach: 340, onScreensFrom: 860 };
const MAKE_WAY_MS = 150;
/** How far down its tile a creature's feet are. */
const FOOTING = 0.9;

/** An isometric map is played on its square grid. */
export const tileSizeOf = ({ orientation, tileWidth, tileHeight }: Scenery): Size => ({
  width: orientation === "isometric" ? tileHeight : tileWidth,
  height: tileHeight,
});

/** Moves the camera, and converts between tiles, the map's pixels and the screen's. */
export class Viewport {
  readonly tile: Size;
  /** What the camera shows, in the map's pixels. */
  readonly shown: Area = { x: 0, y: 0, width: 0, height: 0 };
  shownTiles: Area = this.shown;
  zoom = 1;
  private clearanceBelow = CLEARANCE.ends;

  constructor(
    private readonly camera: Phaser.Cameras.Scene2D.Camera,
    private readonly scenery: Scenery,
  ) {
    this.tile = tileSizeOf(scenery);
    camera.setOrigin(0, 0);
  }

  follow(tile: Point, isTalking: boolean, frameMs: number): void {
    const { camera, shown, scenery } = this;
    const ends = camera.height > camera.width ? CLEARANCE.upright : CLEARANCE.ends;
    const sides = camera.width < PANELS.onScreensFrom ? CLEARANCE.sides : PANELS.reach / camera.width;
    const wanted = isTalking ? CLEARANCE.dialog : ends;
    this.clearanceBelow = wanted + (this.clearanceBelow - wanted) * Math.exp(-frameMs / MAKE_WAY_MS);
    const fit = Math.sqrt((camera.width * camera.height) / (this.tile.width * this.tile.height)) / TILES_ACROSS;
    // Whole numbers and halves keep pixel art even.
    const even = (zoom: number, round: (size: number) => number) =>
      zoom > 0.75 ? round(zoom) : 2 ** round(Math.log2(zoom));
    this.zoom = Math.max(even(fit, Math.round), even(SMALLEST_TILE / this.tile.width, Math.ceil));
    const centre = this.feetOf(tile);
    shown.width = camera.width / this.zoom;
    shown.height = camera.height / this.zoom;
    shown.x = this.edge(centre.x, shown.width, scenery.width * this.tile.width, [sides, sides]);
    shown.y = this.edge(centre.y - this.tile.height / 2, shown.height, scenery.height * this.tile.height, [
      CLEARANCE.top,
      this.clearanceBelow,
    ]);
    const { width, height } = this.tile;
    this.shownTiles = {
      x: shown.x / width,
      y: shown.y / height,
      width: shown.width / width,
      height: shown.height / height,
    };
    camera.setZoom(this.zoom).setScroll(shown.x, shown.y);
  }

  feetOf({ x, y }: Point): Point {
    return { x: this.snap((x + 0.5) * this.tile.width), y: this.snap((y + FOOTING) * this.tile.height) };
  }

  tileAt({ x, y }: Point): Point {
    return { x: Math.floor(x / this.tile.width), y: Math.floor(y / this.tile.height) };
  }

  toScreen({ x, y }: Point): Point {
    return { x: Math.round((x - this.shown.x) * this.zoom), y: Math.round((y - this.shown.y) * this.zoom) };
  }

  fromScreen({ x, y }: Point): Point {
    return { x: x / this.zoom + this.shown.x, y: y / this.zoom + this.shown.y };
  }

  /** Stops at the sides of the map, and centres a map that is smaller than the screen, as far as the clearances allow. */
  private edge(centre: number, shown: number, whole: number, [before, after]: [number, number]): number {
    const tidy = whole < shown ? (whole - shown) / 2 : Math.max(0, Math.min(whole - shown, centre - shown / 2));
    return this.snap(Math.max(centre - shown * (1 - after), Math.min(centre - shown * before, tidy)));
  }

  private snap(length: number): number {
    return Math.round(length * this.zoom) / this.zoom;
  }
}
