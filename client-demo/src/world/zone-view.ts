import type Phaser from "phaser";
import type { Scenery } from "../protocol.js";
import type { Session } from "../session/session.js";
import type { Intent } from "./controls/intent.js";
import { MenuOpener } from "./controls/menu-opener.js";
import { bindNearbyKeys } from "./controls/nearby-keys.js";
import { Pointer } from "./controls/pointer.js";
import { Steering } from "./controls/steering.js";
import { Crowd } from "./crowd.js";
import { Daylight } from "./daylight.js";
import { Effects } from "./effects.js";
import { Labels } from "./labels.js";
import { MARK_COLORS, Marks } from "./marks.js";
import { Overlay } from "./overlay.js";
import { Piles } from "./piles.js";
import type { Sheets } from "./sheets.js";
import type { Stage } from "./stage.js";
import type { Painter } from "./terrain/painter.js";
import { Terrain } from "./terrain/terrain.js";
import { Viewport } from "./viewport.js";

const SELECTED_COLOR = 0xfbe99a;

/** Puts together everything that draws and controls one zone. */
export class ZoneView {
  private readonly stage: Stage;
  private readonly terrain: Terrain;
  private readonly crowd: Crowd;
  private readonly labels: Labels;
  private readonly piles: Piles;
  private readonly marks: Marks;
  private readonly daylight: Daylight;
  private readonly pointer: Pointer;
  private readonly steering: Steering;
  private readonly lifetime = new AbortController();

  constructor(scene: Phaser.Scene, session: Session, sheets: Sheets, scenery: Scenery, painter: Painter) {
    const { signal } = this.lifetime;
    const viewport = new Viewport(scene.cameras.main, scenery);
    const overlay = new Overlay(scene.game.canvas.parentElement!, viewport);
    this.stage = { scene, session, sheets, viewport, overlay };
    this.terrain = new Terrain(this.stage, scenery, painter);
    this.crowd = new Crowd(this.stage, signal);
    this.labels = new Labels(this.stage, scenery.doors);
    this.piles = new Piles(this.stage);
    this.marks = new Marks(this.stage, scenery.doors);
    this.daylight = new Daylight(this.stage, scenery);

    const things = () => [...this.crowd.onScreen.filter(({ kind }) => kind !== "me"), ...this.piles.all];
    const act = async ({ verb, command, tile, target }: Intent) => {
      if (target) session.targeting.select(target);
      this.marks.click(tile, MARK_COLORS[verb]);
      if ((await session.intend(command))?.ok === false) this.marks.refuse(tile);
    };
    const playerTile = () => this.crowd.me?.tile;
    const opener = new MenuOpener(this.stage, things, playerTile, signal);
    this.pointer = new Pointer(this.stage, scenery, things, opener, act, signal);
    this.steering = new Steering(session, scenery, (tile) => this.marks.refuse(tile), signal);
    bindNearbyKeys(session, things, playerTile, act, signal);

    const effects = new Effects(this.stage, this.crowd);
    signal.addEventListener(
      "abort",
      session.game.on("event", (event) => effects.show(event)),
    );
  }

  update(frameMs: number): void {
    const { crowd, marks } = this;
    const now = this.stage.session.game.now();
    crowd.move(now);
    if (!crowd.me) return;
    this.stage.viewport.follow(crowd.me.tile, this.stage.session.game.dialog !== undefined, frameMs);
    this.terrain.update(now);
    this.piles.update(now, frameMs);
    crowd.draw(now);
    this.labels.update(crowd.onScreen, crowd.me, this.pointer.hovered);
    this.daylight.update(now, crowd.me.chest);
    marks.redraw(now);
    const target = crowd.actors.get(this.stage.session.targeting.id ?? "");
    if (target) marks.encircle(target, target.id === crowd.me.state.target ? MARK_COLORS.attack : SELECTED_COLOR, 1.4);
    this.pointer.update(marks);
    this.steering.update(frameMs);
    this.stage.overlay.update();
  }

  destroy(): void {
    const { scene, overlay } = this.stage;
    this.lifetime.abort();
    this.terrain.destroy();
    overlay.destroy();
    scene.tweens.killAll();
    for (const child of [...scene.children.list]) child.destroy();
  }
}
