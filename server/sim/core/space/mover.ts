import { Timer } from "../scheduler.js";
import type { Spot } from "./geometry.js";
import { NPCS, ONE_NPC, ONE_PLAYER, PLAYERS } from "./occupancy.js";
import type { Shape } from "./shape.js";

/** Whatever started a walk. */
export interface WalkOwner {
  /** After a jump of the clock its walk goes on from where it was. Any other catches up. */
  readonly isPausable?: boolean;
  /** Its quiet walks still wake the host at multiples of this, so that it learns in time that they have ended. */
  readonly wakePeriod?: number | undefined;
  /** Clients need not be told when a player's walk comes to its end. */
  readonly endsQuietly?: boolean | undefined;
  /** The next tile is taken. Returns true if the walker may step there after all. */
  makeWay?(tile: number): boolean;
  /** The walk is over, and not because it was told to stop. */
  walkEnded(arrived: boolean): void;
}

/** One path being walked. Its timer is the moment of the next step. */
export class Walk extends Timer {
  /** How many steps have begun. */
  taken = 0;
  /** Holds the path against other wanderers, so that it can be announced early and seldom needs correcting. */
  claims = false;
  /** Its steps are no reason for the host to wake. */
  quiet = false;
  /** The host has been asked to wake for whatever a player's steps meet before this time. */
  foreseenUntil = 0;
  /** Its owner's, kept here so that a step need not fetch the owner from memory. */
  readonly wakePeriod: number | undefined;

  constructor(
    private readonly walks: { step(walk: Walk): void },
    readonly mover: Mover,
    readonly path: readonly number[],
    readonly owner: WalkOwner,
    public nextStepAt: number,
  ) {
    super();
    this.wakePeriod = owner.wakePeriod;
  }

  override sitsOut(jump: number): boolean {
    // A jump ends the wake-ups that were asked for.
    this.quiet = false;
    this.foreseenUntil = 0;
    if (!this.owner.isPausable) return false;
    this.nextStepAt += jump;
    return true;
  }

  fire(): void {
    this.walks.step(this);
  }
}

/** Anything that walks. It holds a tile from the moment that it starts to step there. */
export abstract class Mover implements Spot, Shape {
  x = 0;
  y = 0;
  tile = -1;
  /** The side of its body, whose top left tile is `tile`, and what that passes over. Set them only off the map. */
  size = 1;
  moves: Shape["moves"] = "walk";
  /** Before its latest step or jump. It is -1 for one who has just come into the zone. */
  previousTile = -1;
  /** Which way it was told to turn, until it next moves. */
  facing: string | undefined = undefined;
  /** Whether it is on the map. */
  present = false;
  walk: Walk | undefined = undefined;
  /** The latest step: where and when it began, and when it ends. */
  cameFrom = 0;
  steppedAt = 0;
  readyAt = 0;
  /** What it adds to its tile's occupancy, and what there stops it. Both are 0 unless it is solid. */
  footprint = 0;
  stoppedBy = 0;

  constructor(
    readonly id: string,
    readonly isPlayer: boolean,
    /** Tiles a second. */
    public speed: number,
  ) {}

  /** Only while it is off the map. */
  setSolid(solid: boolean): void {
    this.footprint = !solid ? 0 : this.isPlayer ? ONE_PLAYER : ONE_NPC;
    this.stoppedBy = !solid ? 0 : this.isPlayer ? NPCS : NPCS | PLAYERS;
  }

  abstract home: Spot;
  /** Set if a game says where it stands, which may be in a wall. */
  abstract hosting: object | undefined;

  /** Whether `walker` may move it out of the way. `isStuck` if they have long found no other way. */
  abstract givesWayTo(walker: Mover, isStuck: boolean): boolean;
}
