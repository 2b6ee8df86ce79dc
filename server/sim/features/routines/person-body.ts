import type { Creature } from "../../core/creatures/creature.js";
import { type Day, dayNumber } from "../../core/day.js";
import type { Needs } from "../../core/needs.js";
import { Random } from "../../core/random.js";
import type { Saved } from "../../core/saving.js";
import { TICK_MS } from "../../core/scheduler.js";
import { tilesApart } from "../../core/space/geometry.js";
import type { WalkOwner } from "../../core/space/mover.js";
import { DOOR } from "../../core/space/occupancy.js";
import { HURRY } from "./detours.js";
import { type Person, spotOf } from "./person.js";
import { workNamed } from "./routine.js";
import { isWalk, type Leg, markOf } from "./timetables/legs.js";
import { type Stride, strideAt, type Way, wayOf } from "./timetables/stride.js";

/** This near to a tile is as good as on it. */
const BESIDE = 2;
const DIRECTED: WalkOwner = { walkEnded() {} };

/** What a person does during a leg. `work` picks one of their type's jobs, the same for the whole day. */
export function activityOn({ id, traits }: Person, { phase, entry, start }: Leg, day: Day): string | undefined {
  if (phase !== "act" && phase !== "pass") return undefined;
  const known = Object.keys(traits.work);
  const isAny = entry.do === "work" && known.length > 0 && !known.includes("work");
  return isAny ? new Random(`${id} ${dayNumber(start + 1, day)} ${entry.from}`).pick(known) : entry.do;
}

/**
 * A person as a creature of one zone, kept to the legs that they are given. On a walk they are not solid, so nobody can
 * make them late, and a zone that was watched agrees with one that slept.
 */
export class PersonBody {
  /** The leg that they are keeping to, if nothing has got in the way. */
  leg?: Leg;
  /** What they last began, and when it was due. Coming back to it is no new beginning. */
  private begun?: string;
  /** The post that they have got to, though a crowd may have left them no room near it. */
  private reached?: number;
  /** Where they last stayed, unless they have set off since. */
  private post?: number;

  constructor(
    private readonly zone: Needs<"routines">,
    readonly npc: Creature,
  ) {}

  /** Makes a person where a leg has them now. `way` is that of the leg, if it has been worked out already. */
  static arrive(
    zone: Needs<"routines">,
    person: Person,
    leg: Leg,
    way: Way | undefined,
    beforeArrival: (body: PersonBody) => void,
  ): void {
    const { population, space, kernel, npcMemory } = zone;
    const stride = isWalk(leg)
      ? strideAt(kernel.now, way ?? wayOf(person, leg, space.terrain), leg.start, leg.end, space.terrain)
      : undefined;
    const tile = stride?.tile ?? spotOf(person, leg.to).tile;
    const npc = population.create(person.id, false, person.traits, space.terrain.spot(tile), new Random(person.id));
    const body = new PersonBody(zone, npc);
    npc.lastingId = person.id;
    body.dress(person, leg);
    if (stride || space.occupancy.has(tile, DOOR)) npc.setSolid(false);
    npcMemory.recall(npc);
    beforeArrival(body);
    population.add(npc);
    if (npc.tile !== tile) {
      body.reached = tile;
      npc.home = space.terrain.spot(npc.tile);
      zone.minds.of(npc)?.finish();
    }
    if (!body.leg) return;
    if (stride) body.stride(stride, true);
    body.begin(leg);
  }

  save() {
    const { npc, leg, begun, reached, post } = this;
    return { npc, leg: leg && markOf(leg), begun, reached, post, walk: this.zone.walks.save(npc, DIRECTED) };
  }

  /** `leg` is the one that they kept to, if the map and their routine still have it. */
  restore({ begun, reached, post, walk }: Saved<PersonBody>, leg: Leg | undefined): void {
    const { walks, kernel } = this.zone;
    Object.assign(this, { begun, leg }, kernel.restoring!.isMapSame && { reached, post });
    if (leg) walks.resume(this.npc, DIRECTED, walk);
  }

  /** Whether they are where a stay would have them, give or take their wandering. */
  isAt(person: Person, { to }: Leg): boolean {
    const post = spotOf(person, to);
    return (
      this.post === post.tile || tilesApart(this.npc, post) <= BESIDE + (person.traits.randomMovement?.maxTiles ?? 0)
    );
  }

  /** Whether they stand still short of the end of their walk. */
  isStranded(person: Person): boolean {
    const { leg, npc } = this;
    return leg !== undefined && isWalk(leg) && !npc.walk && npc.tile !== spotOf(person, leg.to).tile;
  }

  /** Whether a wall that the map does not have keeps them from the end of their walk. */
  isShutOut(person: Person): boolean {
    const { space } = this.zone;
    return (
      space.terrain !== space.map && this.isStranded(person) && !space.hasWay(this.npc, spotOf(person, this.leg!.to), 0)
    );
  }

  /** Whether they could go on to `next`, which may be their present leg, only by a dash or a jump. */
  hasStrayed(person: Person, next: Leg): boolean {
    const { leg, npc, zone } = this;
    if (!leg || leg.end > zone.kernel.now) return this.isStranded(person);
    const drift = tilesApart(npc, spotOf(person, leg.to));
    if (isWalk(leg)) return drift > 0;
    if (next.from.zone !== zone.id) return drift > BESIDE;
    return isWalk(next) && drift > ((HURRY - 1) * npc.traits.speed * (next.end - next.start)) / 1000;
  }

  /** Whether `next` begins beyond a door that leads to another part of this zone. */
  isDoorAwayFrom(person: Person, next: Leg): boolean {
    const { leg, npc, zone } = this;
    const { map, occupancy } = zone.space;
    const { tile } = spotOf(person, next.from);
    if (!map.areJoined(map.openNear(npc).tile, tile)) return true;
    const hasEndedElsewhere = leg !== undefined && leg.end <= zone.kernel.now && spotOf(person, leg.to).tile !== tile;
    return hasEndedElsewhere && npc.tile !== tile && occupancy.has(npc.tile, DOOR);
  }

  keepTo(person: Person, leg: Leg, way: Way | undefined): void {
    const { npc, zone } = this;
    const post = spotOf(person, leg.to);
    const hasBeenThere = this.reached === post.tile || tilesApart(npc, post) <= BESIDE;
    this.reached = hasBeenThere && !isWalk(leg) ? post.tile : undefined;
    this.halt(isWalk(leg));
    this.dress(person, leg);
    // Whoever finds their post taken makes do with where they are.
    if (!zone.space.occupancy.has(post.tile, npc.stoppedBy) || !hasBeenThere) npc.home = post;
    zone.population.changed.emit(npc);
    if (!this.leg) return;
    if (isWalk(leg)) this.setOff(person, leg, way);
    this.begin(leg);
  }

  private setOff(person: Person, leg: Leg, way: Way | undefined): void {
    const { npc, zone } = this;
    const { terrain } = zone.space;
    const { now } = zone.kernel;
    const from = terrain.spot(npc.tile);
    const start = Math.max(leg.start, npc.readyAt, now - 2 * TICK_MS);
    const actual = way?.from.tile === from.tile ? way : wayOf(person, leg, terrain, from);
    if (start < leg.end) this.stride(strideAt(start, actual, start, leg.end, terrain), false);
  }

  /** They leave their routine and act like any other NPC, but keep the name of their activity. */
  interrupt(): void {
    const { activity } = this.npc;
    this.halt(false);
    this.npc.activity = activity;
  }

  private halt(staysUnsolid: boolean): void {
    const { npc, zone } = this;
    const { walks, space, minds, population } = zone;
    const mind = minds.of(npc);
    this.leg = npc.activity = undefined;
    npc.isAsleep = false;
    if (mind) mind.isOnDuty = false;
    if (npc.walk?.owner === DIRECTED) walks.stop(npc);
    population.setSpeed(npc, npc.traits.speed);
    population.setSolid(npc, npc.traits.solid && !staysUnsolid && !space.occupancy.has(npc.tile, DOOR));
    // Becoming solid may have moved them.
    npc.home = space.terrain.spot(npc.tile);
  }

  private dress(person: Person, leg: Leg): void {
    const { npc, zone } = this;
    const activity = activityOn(person, leg, zone.day);
    this.leg = leg;
    this.post = isWalk(leg) ? undefined : spotOf(person, leg.to).tile;
    npc.activity = activity;
    npc.isAsleep = activity !== undefined && !isWalk(leg) && workNamed(activity, npc.traits.work).asleep;
    // Otherwise they wander round their post if they are given to that, and go back to it when nudged.
    zone.minds.of(npc)!.isOnDuty = isWalk(leg) || npc.isAsleep;
  }

  private begin({ start }: Leg): void {
    const { npc, zone } = this;
    const begun = `${npc.activity} ${start}`;
    if (npc.activity === undefined || begun === this.begun) return;
    this.begun = begun;
    zone.kernel.events.emit("began", npc, { activity: npc.activity });
  }

  private stride({ since, rest, speed }: Stride, isPlaced: boolean): void {
    const { npc, zone } = this;
    if (rest.length === 0) return;
    // The step in progress began before they were here to take it.
    if (isPlaced) npc.steppedAt = npc.readyAt = since;
    zone.walks.start(npc, rest, DIRECTED, since);
    // The way round a new wall makes them late, and not quick.
    const isMapChanged = zone.space.terrain !== zone.space.map;
    zone.population.setSpeed(npc, isMapChanged ? Math.min(speed, npc.traits.speed * HURRY) : speed);
  }
}
