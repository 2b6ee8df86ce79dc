import { TICK_MS } from "../scheduler.js";
import type { Area } from "./area.js";
import { Forecast, lengthOf } from "./forecast.js";
import { type Box, boxOf, boxOfTiles, grow, intersects } from "./geometry.js";
import type { Mover, Walk } from "./mover.js";
import { CLAIMED, DOOR } from "./occupancy.js";
import type { Space } from "./space.js";

/** What clients must hear of is known at least this long before. A host never sleeps for as long. */
export const NOTICE_MS = 3000;
/** Clients draw steps without being told, so the room wakes only this often for steps that are unlikely to matter. */
const PLAIN_STEPS_MS = 200;

/** The walks that are under way in a space. */
interface Traffic<M extends Mover> {
  readonly space: Space<M>;
  readonly ofPlayers: ReadonlySet<Walk>;
  readonly widestReservedWalk: number;
  crossesPlayersPath(path: readonly number[]): boolean;
}

/** Says when the host must wake for a walk. It decides only when clients hear of a thing, and never what happens. */
export class WakeUps<M extends Mover> {
  /** Each says whether a step onto a tile may set off something that clients must hear of at once. */
  readonly urgencyChecks: ((mover: M, tile: number) => boolean)[] = [];
  /** Each says whether any step of a player may be noticed. When that becomes so, call `endQuiet`. */
  readonly noticeChecks: ((player: M) => boolean)[] = [];

  constructor(
    private readonly walks: Traffic<M>,
    private readonly places: () => Iterable<Area>,
  ) {}

  /** Call when a walk's timer has been set. */
  forNextStep(walk: Walk): void {
    const { scheduler } = this.walks.space.kernel;
    const { mover } = walk;
    if (mover.isPlayer && walk.foreseenUntil < walk.nextStepAt + NOTICE_MS) this.foresee(walk);
    if (!walk.quiet) scheduler.wakeHostFor(walk, this.isPlain(walk) ? PLAIN_STEPS_MS : undefined);
    else if (!mover.isPlayer) scheduler.wakeHostFor(walk, walk.wakePeriod);
  }

  /** Call when someone's place, walk or speed is no longer what was foreseen. */
  forChange(mover: M): void {
    const { walk } = mover;
    if (!mover.present) return;
    if (walk && mover.isPlayer) {
      walk.foreseenUntil = 0;
      this.forNextStep(walk);
    } else this.endQuiet(mover);
    this.forBody(mover);
    if (walk?.claims) this.forPlayersBoundFor(walk.path);
  }

  /** For the walks that may run into someone where they now are. */
  forBody(mover: M): void {
    const { space, widestReservedWalk } = this.walks;
    if (!mover.footprint) return;
    const tiles = mover.size === 1 ? [mover.tile] : space.terrain.spotsUnder(mover).map(({ tile }) => tile);
    if (!mover.isPlayer) this.forPlayersBoundFor(tiles);
    if (!space.of(mover).occupancy.has(mover.tile, CLAIMED)) return;
    const forecast = this.forecastFor(grow(boxOf(mover), widestReservedWalk));
    const { walk } = mover;
    const leavesAt = walk && walk.taken < walk.path.length && this.isForeseen(mover) ? walk.nextStepAt : Infinity;
    for (const tile of tiles) {
      const time = forecast.claimedFrom(tile);
      if (time !== undefined && time <= leavesAt + TICK_MS) space.kernel.scheduler.wakeHostAt(time);
    }
  }

  /** From now on, the steps of someone's walk wake the host. */
  endQuiet({ walk }: Mover): void {
    if (!walk?.quiet) return;
    walk.quiet = false;
    this.walks.space.kernel.scheduler.wakeHostFor(walk);
  }

  endQuietOfPlayers(): void {
    for (const { mover } of this.walks.ofPlayers) this.endQuiet(mover);
  }

  /** Whether its meetings with NPCs are worked out ahead of its steps. */
  isForeseen({ isPlayer, size }: Mover): boolean {
    return isPlayer && size === 1;
  }

  private forPlayersBoundFor(tiles: readonly number[]): void {
    if (!this.walks.crossesPlayersPath(tiles)) return;
    for (const walk of this.walks.ofPlayers) {
      if (!tiles.some((tile) => walk.path.includes(tile, walk.taken))) continue;
      walk.foreseenUntil = 0;
      this.forNextStep(walk);
    }
  }

  /** Finds those of a player's next steps that meet an NPC, reach a door or cross the edge of a place. */
  private foresee(walk: Walk): void {
    const { kernel, terrain, occupancy } = this.walks.space;
    const player = walk.mover as M;
    const { path } = walk;
    walk.foreseenUntil = walk.nextStepAt + 2 * NOTICE_MS;
    walk.quiet =
      walk.owner.endsQuietly === true &&
      this.isForeseen(player) &&
      !this.noticeChecks.some((isNoticed) => isNoticed(player)) &&
      !this.isUrgent(player, player.tile);
    const tiles = path.slice(walk.taken, walk.taken + Math.ceil((2 * NOTICE_MS * player.speed) / 1000) + 1);
    if (tiles.length === 0) return;
    const box = boxOfTiles(tiles, terrain.width);
    const places = walk.quiet ? [...this.places()].filter((place) => intersects(place.box, grow(box, 1))) : [];
    const mayMeet = player.footprint && tiles.some((tile) => occupancy.has(tile, player.stoppedBy | CLAIMED));
    const forecast = mayMeet ? this.forecastFor(grow(box, this.walks.widestReservedWalk)) : undefined;
    let [last, from] = [player.tile, walk.nextStepAt];
    for (const tile of tiles) {
      const until = from + (1000 * lengthOf(last, tile, terrain.width)) / player.speed;
      const meetingAt = forecast?.meetingAt(tile, from, tile === path.at(-1) ? Infinity : until);
      if (meetingAt !== undefined) kernel.scheduler.wakeHostAt(meetingAt);
      const isEdge = places.some((place) => place.has(terrain.spot(last)) !== place.has(terrain.spot(tile)));
      if (isEdge || occupancy.has(tile, DOOR)) kernel.scheduler.wakeHostAt(from);
      last = tile;
      from = until;
    }
  }

  private forecastFor(box: Box): Forecast {
    const { occupancy, npcs, terrain } = this.walks.space;
    return new Forecast(occupancy.cells, npcs.within(box), terrain.width);
  }

  private isUrgent(mover: M, tile: number): boolean {
    return this.urgencyChecks.some((isUrgent) => isUrgent(mover, tile));
  }

  private isPlain({ mover, path, taken, claims }: Walk): boolean {
    const tile = path[taken];
    const trouble = this.isForeseen(mover) ? 0 : mover.stoppedBy | DOOR | (claims ? 0 : CLAIMED);
    if (tile !== undefined && this.walks.space.of(mover).occupancy.has(tile, trouble)) return false;
    if (tile !== undefined && !mover.isPlayer && this.walks.crossesPlayersPath([tile])) return false;
    return !this.isUrgent(mover as M, tile ?? mover.tile);
  }
}
