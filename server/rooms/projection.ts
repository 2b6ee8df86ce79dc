import type { StateView } from "@colyseus/schema";
import { LootState, NpcState, PlayerState, type ZoneState } from "../protocol/state.js";
import { REWRITE_WALKS_MS } from "../protocol/walk.js";
import type { Creature } from "../sim/body/creature.js";
import type { Body } from "../sim/items/bodies.js";
import { MINUTES_PER_DAY } from "../sim/kernel/day.js";
import { contains, isAround, isWithin } from "../sim/space/geometry.js";
import type { Zone } from "../sim/zone.js";
import { gazeOf, isInGaze, lastsUntil, spanOf } from "./gaze.js";
import { OwnState } from "./own-state.js";
import { nextBatchAfter } from "./pacer.js";
import { Sightings, type Viewer } from "./sightings.js";
import { writeCreature, writeLoot, writeWalk } from "./write-state.js";

/** Copies what players can see of a zone into the room's state. It notes what changes, and writes it at `update`. */
export class Projection {
  private readonly viewers = new Map<Creature, Viewer>();
  private readonly npcs: Sightings<Creature, NpcState>;
  private readonly players: Sightings<Creature, PlayerState>;
  private readonly loot: Sightings<Body, LootState>;
  private readonly own: OwnState;

  private readonly changed = new Set<Creature>();
  private readonly moved = new Set<Creature>();
  private walked: Creature[] = [];
  /** Held back for the next batch, so that one busy corner does not make every client hear more often. */
  private planned: Creature[] = [];
  private readonly changedBodies = new Set<Body>();
  private readonly healing = new Set<Creature>();
  /** Those whose gaze is wider than their tile, and the widest. */
  private readonly roaming = new Set<Viewer>();
  private widestGaze = 0;
  private nextBatchAt = 0;
  private nextTidyAt = 0;

  constructor(
    private readonly zone: Zone,
    state: ZoneState,
    viewOf: (name: string) => StateView | undefined,
  ) {
    const write = (into: NpcState | PlayerState, creature: Creature) => writeCreature(into, creature, zone);
    this.npcs = new Sightings(state.npcs, () => new NpcState(), write);
    this.players = new Sightings(state.players, () => new PlayerState(), write);
    this.loot = new Sightings(state.loot, () => new LootState(), writeLoot);
    this.own = new OwnState(zone, state);

    const { population, walks, space, bodies } = zone;
    for (const signal of [population.arrived, population.changed, population.gone]) {
      signal.on((creature) => this.changed.add(creature));
    }
    population.arrived.on((player) => {
      const view = player.isPlayer && viewOf(player.id);
      if (view) this.addViewer({ player, view });
    });
    population.gone.on((player) => player.present || this.removeViewer(player));
    const writeDay = () => {
      const { dayLength, startDay, startTime } = zone.day;
      Object.assign(state, { dayLength, firstMinute: startDay * MINUTES_PER_DAY + startTime });
    };
    writeDay();
    zone.minds.urged.on((npc) => this.changed.add(npc));
    // The view, the map or what is drawn may all have changed.
    zone.reloaded.on(() => {
      writeDay();
      for (const viewer of this.viewers.values()) this.addViewer(viewer);
      for (const body of bodies.byId.values()) this.changedBodies.add(body);
    });
    walks.changed.on((creature) => this.walked.push(creature));
    walks.planned.on((creature) => this.planned.push(creature));
    // Those who see any of a stroll are told all of it at once, so its steps change nothing.
    space.moved.on((creature) => creature.walk?.claims || this.moved.add(creature));
    bodies.changed.on((body) => this.changedBodies.add(body));
  }

  private addViewer(viewer: Viewer): void {
    viewer.gaze = undefined;
    this.viewers.set(viewer.player, viewer);
    this.moved.add(viewer.player);
  }

  private removeViewer(player: Creature): void {
    const viewer = this.viewers.get(player);
    if (!viewer) return;
    this.viewers.delete(player);
    this.roaming.delete(viewer);
    for (const sightings of [this.npcs, this.players, this.loot]) sightings.forget(viewer);
    if (this.viewers.size === 0) this.nextTidyAt = 0;
  }

  update(): void {
    const { now } = this.zone.kernel;
    const isBatch = now >= this.nextBatchAt;
    if (isBatch) {
      for (const creature of this.healing) this.changed.add(creature);
      this.healing.clear();
      this.walked = this.walked.concat(this.planned);
      this.planned = [];
      this.nextBatchAt = nextBatchAfter(now);
    }
    this.lookForNpcs(isBatch);
    for (const creature of this.changed) {
      // A player who left may have come straight back.
      if (!this.zone.population.get(creature.id)) this.sightingsOf(creature).remove(creature.id);
      this.show(creature);
      if (creature.present && creature.health.isRising(now)) this.healing.add(creature);
    }
    for (const creature of this.walked) this.show(creature, this.writeWalk);
    for (const creature of this.moved) this.show(creature, writeNothing);
    for (const body of this.changedBodies) this.showBody(body);
    for (const creature of this.moved) this.lookForPlayersAndLoot(creature);
    this.own.update(isBatch, (player) => this.viewers.get(player));
    this.walked = [];
    for (const noted of [this.changed, this.moved, this.changedBodies]) noted.clear();

    if (now < this.nextTidyAt) return;
    for (const sightings of [this.npcs, this.players, this.loot]) sightings.tidy();
    this.nextTidyAt = now + REWRITE_WALKS_MS;
  }

  private readonly writeWalk = (into: NpcState | PlayerState, creature: Creature) =>
    writeWalk(into, creature, this.zone);

  private sightingsOf(creature: Creature): Sightings<Creature, NpcState | PlayerState> {
    return (creature.isPlayer ? this.players : this.npcs) as Sightings<Creature, NpcState | PlayerState>;
  }

  private sees({ player, gaze }: Viewer, creature: Creature): boolean {
    const { view, space } = this.zone;
    const isNear = creature.isPlayer
      ? isWithin(player, creature, view)
      : isInGaze(gaze!, creature, view, space.terrain.width);
    return isNear && (!creature.isHidden || creature === player || creature.possessor === player.id);
  }

  private show(creature: Creature, update?: (into: NpcState | PlayerState, creature: Creature) => void): void {
    if (!creature.present) return;
    const { view, space, walks } = this.zone;
    const stroll = creature.walk?.claims ? walks.widestStroll : 0;
    const viewers: Viewer[] = [];
    for (const player of space.players.near(creature, view + stroll + this.widestGaze)) {
      const viewer = this.viewers.get(player);
      if (viewer && this.sees(viewer, creature)) viewers.push(viewer);
    }
    this.sightingsOf(creature).show(creature, viewers, update);
  }

  private showBody(body: Body): void {
    const { bodies, space, view } = this.zone;
    if (!bodies.byId.has(body.id)) this.loot.remove(body.id);
    else
      this.loot.show(
        body,
        space.players.near(body, view).flatMap((player) => this.viewers.get(player) ?? []),
      );
  }

  /** A gaze moves on when it will not last until the next batch: at a batch or a new walk, and at worst at a step. */
  private lookForNpcs(isBatch: boolean): void {
    const { width } = this.zone.space.terrain;
    const review = (viewer: Viewer) => {
      if (!lastsUntil(viewer.gaze!, viewer.player, this.nextBatchAt, width)) this.moveGaze(viewer);
    };
    for (const creature of this.moved) {
      const viewer = creature.isPlayer && this.viewers.get(creature);
      if (viewer && !(viewer.gaze && contains(viewer.gaze, creature.x, creature.y))) this.moveGaze(viewer);
    }
    for (const creature of this.walked) {
      const viewer = creature.isPlayer && creature.walk && this.viewers.get(creature);
      if (viewer) review(viewer);
    }
    if (!isBatch) return;
    for (const viewer of this.roaming) review(viewer);
    this.widestGaze = Math.max(0, ...Array.from(this.roaming, ({ gaze }) => spanOf(gaze!)));
  }

  private moveGaze(viewer: Viewer): void {
    const { space, view, walks } = this.zone;
    const { width } = space.terrain;
    const { player, gaze: before } = viewer;
    const gaze = gazeOf(player, width);
    const span = spanOf(gaze);
    viewer.gaze = gaze;
    this.widestGaze = Math.max(this.widestGaze, span);
    if (span > 0) this.roaming.add(viewer);
    else this.roaming.delete(viewer);
    this.npcs.hideFrom(viewer, (npc) => !isInGaze(gaze, npc, view, width));
    const middle = space.terrain.spotAt((gaze.left + gaze.right) >> 1, (gaze.top + gaze.bottom) >> 1);
    const nearby = space.npcs.near(middle, view + walks.widestStroll + Math.ceil(span / 2) + 1);
    const isNew = (npc: Creature) => !(before && isAround(before, npc, view)) && this.sees(viewer, npc);
    this.npcs.revealTo(viewer, nearby.filter(isNew));
  }

  private lookForPlayersAndLoot(player: Creature): void {
    const viewer = player.isPlayer && this.viewers.get(player);
    if (!viewer) return;
    const { space, bodies, view } = this.zone;
    const isFar = (thing: Creature | Body) => !isWithin(player, thing, view);
    for (const sightings of [this.players, this.loot]) sightings.hideFrom(viewer, isFar);
    this.players.revealTo(
      viewer,
      space.players.near(player, view).filter((other) => this.sees(viewer, other)),
    );
    this.loot.revealTo(viewer, bodies.index.near(player, view));
  }
}

function writeNothing(): void {}
