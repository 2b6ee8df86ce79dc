import type { Look } from "../pictures.js";
import type { NpcState, PlayerState } from "../protocol.js";
import { definitionOf, isNpcId } from "../session/narrate.js";
import { isLying } from "../session/npc-menu.js";
import { bandOf } from "../session/standing.js";
import { type Build, Figure } from "./figure.js";
import { type Area, distance, holds, type Point } from "./geometry.js";
import { Motion } from "./motion.js";
import { type Kind, NameTag } from "./name-tag.js";
import { frameOf, type Sheet, STANDING } from "./sheets.js";
import type { Stage } from "./stage.js";

const WALK_CYCLE = [0, STANDING, 2, STANDING];
const FADE_IN_MS = 250;
const FLASH_MS = 130;
const LUNGE_MS = 220;
const LUNGE_TILES = 0.4;
/** How far it draws back by the end of a wind-up. */
const WIND_UP_TILES = 0.25;
const FAINT_ALPHA = 0.45;
/** How many tiles outside the screen a creature's feet can be while part of it still shows. */
const OVERHANG = 4;

const buildOf = ({ size = 1, moves }: Partial<Pick<NpcState, "name" | "size" | "moves">>): Build => ({
  size,
  flies: moves === "fly",
});

/** One creature in sight. It has a figure only while on screen, and a tag only while there is room for one. */
export class Actor {
  readonly motion = new Motion();
  /** Whom it is talking with. */
  partner?: string;
  isSpeaking = false;
  tag?: NameTag;
  /** Whom it is fighting. */
  target?: string;
  questMarker?: string;
  /** What each frame needs of the state, which is slow to read. */
  private pose = { stepMs: 0, isFaint: false, lies: false, weapon: undefined as string | undefined };
  private sheet?: Sheet;
  private figure?: Figure;
  private speech = { text: "", until: 0 };
  /** As last drawn, in the map's pixels. */
  private height = 0;
  private flashUntil = 0;
  private lunge = { x: 0, y: 0, until: 0 };
  private windup?: { x: number; y: number; start: number; ms: number };
  private readonly build: Build;
  private readonly seenAt: number;
  private readonly look: Look;

  constructor(
    private readonly stage: Stage,
    readonly id: string,
    public state: NpcState | PlayerState,
    public kind: Kind,
  ) {
    this.seenAt = this.now;
    this.build = buildOf(state);
    this.look = { name: state.name, sprite: state.sprite };
    void stage.sheets.creature(state).then((sheet) => {
      this.sheet = sheet;
    });
  }

  /** The middle of its body. */
  get tile(): Point {
    return this.motion.tile;
  }

  /** Its side in tiles. */
  get size(): number {
    return this.build.size;
  }

  /** The middle of its lowest row of tiles, on which it is drawn. */
  get footing(): Point {
    return { x: this.tile.x, y: this.tile.y + (this.size - 1) / 2 };
  }

  /** Absent while off screen. */
  get bounds(): Area | undefined {
    return this.figure?.bounds;
  }

  get head(): Point {
    const feet = this.stage.viewport.feetOf(this.footing);
    return { x: feet.x, y: feet.y - this.height };
  }

  get chest(): Point {
    const { x, y } = this.head;
    return { x, y: y + this.height / 2 };
  }

  get band(): string | undefined {
    return bandOf(this.stage.session.game, this.state);
  }

  /** A reload can rename a living creature, or give it another picture or body. */
  looksLike(state: NpcState | PlayerState): boolean {
    const { size, flies } = buildOf(state);
    return (
      state.name === this.look.name &&
      state.sprite === this.look.sprite &&
      size === this.size &&
      flies === this.build.flies
    );
  }

  /** Takes the latest from the server. */
  follow(state: NpcState | PlayerState, kind: Kind, now: number): void {
    const { speed, status, weapon, target } = state;
    Object.assign(this, { state, kind, target });
    this.pose = {
      stepMs: Math.max(100, 420 / speed),
      isFaint: status === "ghost" || status === "hidden",
      lies: isLying(state),
      weapon,
    };
    this.questMarker = isNpcId(this.id)
      ? this.stage.session.game.journal?.markers.get(definitionOf(this.id))
      : undefined;
    this.motion.follow(state, now);
  }

  say(text: string): void {
    this.speech = { text, until: this.now + Math.min(9000, 3500 + text.length * 50) };
  }

  hush(): void {
    this.speech.until = 0;
  }

  flash(): void {
    this.flashUntil = this.now + FLASH_MS;
  }

  /** Draws back from a blow's target until the blow falls. */
  windUp(other: Point, ms: number): void {
    const reach = WIND_UP_TILES / (distance(this.tile, other) || 1);
    this.windup = { x: (this.tile.x - other.x) * reach, y: (this.tile.y - other.y) * reach, start: this.now, ms };
  }

  endWindup(): void {
    this.windup = undefined;
  }

  /** How far along its wind-up is, from 0 to 1, or 0 with none. */
  private woundUp(now: number): number {
    const share = this.windup ? (now - this.windup.start) / this.windup.ms : 0;
    return share > 0 && share <= 1 ? share : 0;
  }

  strikeAt(other: Point): void {
    const reach = LUNGE_TILES / (distance(this.tile, other) || 1);
    this.lunge = { x: (other.x - this.tile.x) * reach, y: (other.y - this.tile.y) * reach, until: this.now + LUNGE_MS };
  }

  draw(now: number): void {
    const { viewport } = this.stage;
    const { tile, facing, moving } = this.motion;
    if (!this.sheet || !holds(viewport.shownTiles, tile, OVERHANG * this.size)) {
      if (this.figure) this.hide();
      return;
    }

    const thrust = Math.sin((Math.max(0, this.lunge.until - now) / LUNGE_MS) * Math.PI);
    const { footing, lunge, windup } = this;
    const drawnBack = this.woundUp(now);
    const feet = viewport.feetOf({
      x: footing.x + lunge.x * thrust + (windup?.x ?? 0) * drawnBack,
      y: footing.y + lunge.y * thrust + (windup?.y ?? 0) * drawnBack,
    });
    const { stepMs, isFaint, lies, weapon } = this.pose;
    const column = moving ? WALK_CYCLE[Math.floor(now / stepMs) % WALK_CYCLE.length]! : STANDING;
    const alpha = Math.min((now - this.seenAt) / FADE_IN_MS, isFaint ? FAINT_ALPHA : 1);
    if (this.figure?.isLying !== lies) {
      this.figure?.destroy();
      this.figure = new Figure(this.stage, this.sheet, lies, this.build);
    }
    this.height = this.figure.bounds.height;
    this.figure.show(feet, frameOf(facing, column, now < this.flashUntil), alpha);
    this.figure.weapon.show(lies ? undefined : weapon, feet, facing, thrust - drawnBack, alpha);
    this.isSpeaking = now < this.speech.until;
    this.tag?.moveTo(this.head);
    this.tag?.showWindup(drawnBack);
  }

  label(isWanted: boolean): void {
    if (isWanted) {
      this.tag ??= new NameTag(this.stage.overlay, this.id, this.state.name, this.head);
      this.tag.regard(this.kind, this.band, this.questMarker);
      this.tag.update(this.state, this.isSpeaking ? this.speech.text : undefined);
    } else {
      this.tag?.destroy();
      this.tag = undefined;
    }
  }

  hide(): void {
    this.label(false);
    this.figure?.destroy();
    this.figure = undefined;
  }

  private get now(): number {
    return this.stage.session.game.now();
  }
}
