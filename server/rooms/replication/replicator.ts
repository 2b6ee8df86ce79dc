import type { StateView } from "@colyseus/schema";
import { nextBatchAfter } from "../../core/clock.js";
import { LootState, NpcState, PlayerState, type ZoneState } from "../../protocol/state.js";
import { REWRITE_WALKS_MS } from "../../protocol/walk.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import { MINUTES_PER_DAY } from "../../sim/core/day.js";
import { boxAround, isWithin, type Spot } from "../../sim/core/space/geometry.js";
import type { Body } from "../../sim/features/items/bodies.js";
import { LEAST_NOTICE_MS } from "../../sim/features/wandering/wander.js";
import type { Zone } from "../../sim/zone.js";
import { InterestManager, type Spectator } from "./interest.js";
import { PrivateState } from "./private-state.js";
import { ReplicatedMap, type Viewer } from "./replicated-map.js";
import { writeCreature, writeLoot, writeOwnStance, writeWalk } from "./write-state.js";
import { writeWarrants } from "./write-talk.js";

/** Writes more of an NPC, whenever the rest is written. */
export type NpcWriter = (state: NpcState, npc: Creature) => void;

/** Copies what players can see of a zone into the room's state. It notes changes, and writes them in `update`. */
export class Replicator {
  private readonly interest: InterestManager;
  private readonly npcs: ReplicatedMap<Creature, NpcState>;
  private readonly players: ReplicatedMap<Creature, PlayerState>;
  private readonly loot: ReplicatedMap<Body, LootState>;
  private readonly own: PrivateState;

  private readonly changed = new Set<Creature>();
  private readonly moved = new Set<Creature>();
  private readonly movedSpectators = new Set<Spectator>();
  private walked: Creature[] = [];
  /** Planned walks wait for the next batch, so that they cause no patches of their own. */
  private planned: Creature[] = [];
  private readonly changedBodies = new Set<Body>();
  private readonly healing = new Set<Creature>();
  /** Players of whom NPCs may now think differently. */
  private readonly rejudged = new Set<Creature>();
  private nextBatchAt = 0;
  private nextTidyAt = 0;

  constructor(
    private readonly zone: Zone,
    private readonly state: ZoneState,
    private readonly viewOf: (name: string) => StateView | undefined,
    writeMore?: NpcWriter,
  ) {
    const write = (into: NpcState | PlayerState, creature: Creature) => writeCreature(into, creature, zone);
    this.npcs = new ReplicatedMap(
      state.npcs,
      () => new NpcState(),
      (into, npc) => {
        write(into, npc);
        writeMore?.(into, npc);
      },
      ({ player }, npc, shown) => {
        const journal = player && state.journals.get(player.id);
        if (journal) writeOwnStance(journal, player, npc, shown);
      },
    );
    this.players = new ReplicatedMap(state.players, () => new PlayerState(), write);
    this.loot = new ReplicatedMap(state.loot, () => new LootState(), writeLoot);
    this.interest = new InterestManager(zone, this.npcs);
    this.own = new PrivateState(zone, state);

    const { population, walks, space, bodies } = zone;
    for (const signal of [population.arrived, population.changed, population.gone]) {
      signal.on((creature) => this.changed.add(creature));
    }
    population.arrived.on((player) => player.isPlayer && this.addViewer(player));
    population.gone.on((player) => player.present || this.removeViewer(player));
    const writeDay = () => {
      const { dayLength, startDay, startTime } = zone.day;
      Object.assign(state, { dayLength, firstMinute: startDay * MINUTES_PER_DAY + startTime });
    };
    writeDay();
    zone.charges?.changed.on((player) => this.rejudged.add(player));
    zone.standings.changed.on(({ player, band, was }) => band !== was && this.rejudged.add(player));
    zone.minds.reacted.on((npc) => this.changed.add(npc));
    // The view, the map or what is drawn may all have changed.
    zone.reloaded.on(() => {
      writeDay();
      for (const viewer of this.interest.byPlayer.values()) {
        viewer.box = undefined;
        this.moved.add(viewer.player);
        this.rejudged.add(viewer.player);
      }
      for (const spectator of this.interest.spectators.values()) {
        spectator.box = undefined;
        this.movedSpectators.add(spectator);
      }
      for (const body of bodies.byId.values()) this.changedBodies.add(body);
    });
    walks.changed.on((creature) => this.walked.push(creature));
    walks.planned.on((creature) => this.planned.push(creature));
    // Clients are sent a reserved walk whole, so its steps change nothing for them.
    space.moved.on((creature) => creature.walk?.claims || this.moved.add(creature));
    bodies.changed.on((body) => this.changedBodies.add(body));
  }

  /** Starts to show a player the zone, if they have a client. */
  addViewer(player: Creature): void {
    const view = this.viewOf(player.id);
    if (!view || this.interest.of(player)) return;
    this.interest.add(player, view);
    this.own.note(player);
    this.moved.add(player);
    this.rejudged.add(player);
  }

  /** Shows a client with no player what is around a spot, or with none stops. */
  watchFrom(id: string, spot: Spot | undefined): void {
    const { spectators } = this.interest;
    const [known, view] = [spectators.get(id), this.viewOf(id)];
    if (spot && view) {
      const spectator = Object.assign(known ?? { view }, { spot });
      spectators.set(id, spectator);
      this.movedSpectators.add(spectator);
    } else if (known) {
      spectators.delete(id);
      this.movedSpectators.delete(known);
      this.forget(known);
    }
  }

  /** The ids of the spectators who can see a place. */
  spectatorsOf(place: Spot): string[] {
    const ids: string[] = [];
    for (const [id, { spot }] of this.interest.spectators) if (isWithin(spot, place, this.zone.view)) ids.push(id);
    return ids;
  }

  private removeViewer(player: Creature): void {
    const viewer = this.interest.of(player);
    if (!viewer) return;
    this.interest.remove(viewer);
    this.forget(viewer);
  }

  private forget(viewer: Viewer): void {
    for (const map of [this.npcs, this.players, this.loot]) map.forget(viewer);
    if (this.interest.byPlayer.size + this.interest.spectators.size === 0) this.nextTidyAt = 0;
  }

  update(): void {
    const { now } = this.zone.kernel;
    const isBatch = now >= this.nextBatchAt;
    if (isBatch) {
      for (const creature of this.healing) this.changed.add(creature);
      this.healing.clear();
      this.nextBatchAt = nextBatchAfter(now);
    }
    if (isBatch || this.planned.some(({ walk }) => walk && walk.nextStepAt - LEAST_NOTICE_MS < this.nextBatchAt)) {
      this.walked = this.walked.concat(this.planned);
      this.planned = [];
    }
    this.interest.follow(this.moved, this.walked, isBatch, this.nextBatchAt);
    for (const spectator of this.movedSpectators) {
      this.interest.setBox(spectator, boxAround(spectator.spot, spectator.spot, 0));
      this.lookForLoot(spectator, spectator.spot);
    }
    for (const creature of this.changed) {
      // A player who left may have come straight back.
      if (!this.zone.population.get(creature.id)) this.mapOf(creature).remove(creature.id);
      this.show(creature);
      if (creature.present && creature.health.isRising(now)) this.healing.add(creature);
    }
    for (const creature of this.walked) this.show(creature, this.writeWalk);
    for (const creature of this.moved) this.show(creature, writeNothing);
    for (const body of this.changedBodies) this.showBody(body);
    for (const creature of this.moved) this.lookForPlayersAndLoot(creature);
    this.own.update(isBatch, (player) => this.interest.of(player));
    for (const player of this.rejudged) {
      const [viewer, journal] = [this.interest.of(player), this.state.journals.get(player.id)];
      if (!viewer || !journal) continue;
      writeWarrants(journal, player, this.zone);
      this.npcs.rewriteFor(viewer);
    }
    this.walked = [];
    for (const noted of [this.changed, this.moved, this.movedSpectators, this.changedBodies, this.rejudged])
      noted.clear();

    if (now < this.nextTidyAt) return;
    for (const map of [this.npcs, this.players, this.loot]) map.tidy();
    this.nextTidyAt = now + REWRITE_WALKS_MS;
  }

  private readonly writeWalk = (into: NpcState | PlayerState, creature: Creature) =>
    writeWalk(into, creature, this.zone);

  private mapOf(creature: Creature): ReplicatedMap<Creature, NpcState | PlayerState> {
    return (creature.isPlayer ? this.players : this.npcs) as ReplicatedMap<Creature, NpcState | PlayerState>;
  }

  private show(creature: Creature, update?: (into: NpcState | PlayerState, creature: Creature) => void): void {
    if (creature.present) this.mapOf(creature).show(creature, this.interest.whoSee(creature), update);
  }

  private showBody(body: Body): void {
    const { bodies, space, view } = this.zone;
    if (!bodies.byId.has(body.id)) this.loot.remove(body.id);
    else
      this.loot.show(body, [
        ...space.players.near(body, view).flatMap((player) => this.interest.of(player) ?? []),
        ...this.spectatorsOf(body).map((id) => this.interest.spectators.get(id)!),
      ]);
  }

  private lookForPlayersAndLoot(player: Creature): void {
    const viewer = this.interest.of(player);
    if (!viewer) return;
    const { space, view } = this.zone;
    this.players.hideFrom(viewer, (other) => !isWithin(player, other, view));
    this.players.revealTo(
      viewer,
      space.players.near(player, view).filter((other) => this.interest.sees(viewer, other)),
    );
    this.lookForLoot(viewer, player);
  }

  private lookForLoot(viewer: Viewer, from: Spot): void {
    const { bodies, view } = this.zone;
    this.loot.hideFrom(viewer, (body) => !isWithin(from, body, view));
    this.loot.revealTo(viewer, bodies.index.near(from, view));
  }
}

function writeNothing(): void {}
