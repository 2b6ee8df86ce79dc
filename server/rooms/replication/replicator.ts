import { LootState, NpcState, PlayerState, type ZoneState } from "../../protocol/state.js";
import { REWRITE_WALKS_MS } from "../../protocol/walk.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import { MINUTES_PER_DAY } from "../../sim/core/day.js";
import { NONE } from "../../sim/core/lists.js";
import { isWithin, type Spot, tilesApart } from "../../sim/core/space/geometry.js";
import { SpatialIndex } from "../../sim/core/space/spatial-index.js";
import type { Body } from "../../sim/features/items/bodies.js";
import type { Zone } from "../../sim/zone.js";
import { type Entry, fieldOf, type StateEncoder } from "../colyseus/state-encoder.js";
import { type Delivery, noticeOf, type Recipient } from "./delivery.js";
import { PrivateState } from "./private-state.js";
import { type Change, ReplicatedMap, Viewer } from "./replicated-map.js";
import { LOOKAHEAD_MS, NEVER, stepsAhead, Track } from "./sight.js";
import { walkOf, writeCreature, writeLoot, writeOwnStance, writePace } from "./write-state.js";
import { writeWarrants } from "./write-talk.js";

/** How often what changes with time alone is written, such as health that is coming back. */
const REFRESH_MS = 1350;
/** How long after a walk a client may still hold what it has left behind. */
const LINGER_MS = 1500;
/** One who keeps changing course is shown less far ahead, down to this. */
const SHORTEST_LOOKAHEAD_MS = 1500;
/** Nobody knows where a game will move its player next, so while it does they are shown this many tiles more. */
const HOSTED_MARGIN = 5;
/** A player's fields are the first of an NPC's. */
const WALK_FIELD = fieldOf(PlayerState, "walk");

type CreatureState = NpcState | PlayerState;
/** Writes more of an NPC, whenever the rest is written. */
export type NpcWriter = (state: NpcState, npc: Creature) => void;

export interface ReplicatorOptions {
  hidesOtherPlayers?: boolean;
  writeMore?: NpcWriter;
}

/**
 * Works out what each viewer sees of a zone, and copies that into the room's state. It notes changes, and writes them in
 * `update`. Whatever a walk will bring into view is worked out when the walk begins, so steps are not listened to.
 */
export class Replicator {
  private readonly npcs: ReplicatedMap<Creature, NpcState>;
  private readonly players: ReplicatedMap<Creature, PlayerState>;
  private readonly loot: ReplicatedMap<Body, LootState>;
  private readonly own: PrivateState;

  private readonly viewers = new Map<Creature, Viewer>();
  /** By session. */
  private readonly spectators = new Map<string, Viewer>();
  private index: SpatialIndex<Viewer>;
  private readonly track = new Track();
  /** The most tiles that any has had ahead of it, which is how far to look for those who may come into view. */
  private readonly reach = { npcs: 0, players: 0 };

  private readonly changed = new Set<Creature>();
  private readonly walked = new Set<Creature>();
  private readonly planned: Creature[] = [];
  private readonly movedViewers = new Set<Viewer>();
  private readonly changedBodies = new Set<Body>();
  private readonly healing = new Set<Creature>();
  /** Players of whom NPCs may now think differently. */
  private readonly rejudged = new Set<Creature>();
  /** When to look ahead again for each who is on a walk that is not reserved. */
  private readonly walkers = new Map<Creature, number>();
  /** The widest of any viewer so far. */
  private margin = 0;
  private nextReviewAt = NEVER;
  private refreshedAt = 0;

  constructor(
    private readonly zone: Zone,
    private readonly state: ZoneState,
    private readonly encoder: StateEncoder,
    private readonly delivery: Delivery,
    private readonly recipientOf: (id: string) => Recipient | undefined,
    private readonly options: ReplicatorOptions,
  ) {
    this.index = new SpatialIndex(zone.space.terrain, 5);
    this.npcs = new ReplicatedMap<Creature, NpcState>(state.npcs, encoder, delivery, {
      create: () => new NpcState(),
      write: (into, npc) => {
        this.writeCreature(into, npc);
        options.writeMore?.(into, npc);
      },
      writeWalk: this.writeWalk,
      writeFor({ player }, npc, shown) {
        const journal = player && state.journals.get(player.id);
        if (journal) writeOwnStance(journal, player, npc, shown);
      },
      firstInView: this.firstSeen,
    });
    this.players = new ReplicatedMap<Creature, PlayerState>(state.players, encoder, delivery, {
      create: () => new PlayerState(),
      write: this.writeCreature,
      writeWalk: this.writeWalk,
      firstInView: (viewer, player) => (viewer.player ? this.firstSeen(viewer, player) : NEVER),
    });
    this.loot = new ReplicatedMap<Body, LootState>(state.loot, encoder, delivery, {
      create: () => new LootState(),
      write: writeLoot,
      firstInView: this.firstInView,
    });
    this.own = new PrivateState(zone, state, encoder, delivery);

    const { population, walks, bodies, kernel } = zone;
    for (const signal of [population.arrived, population.changed, population.gone, zone.minds.reacted])
      signal.on((creature) => this.changed.add(creature));
    population.arrived.on((player) => player.isPlayer && this.addViewer(player));
    population.gone.on((player) => player.present || this.removePlayer(player));
    walks.changed.on((creature) => this.walked.add(creature));
    walks.planned.on((creature) => this.planned.push(creature));
    bodies.changed.on((body) => this.changedBodies.add(body));
    zone.charges?.changed.on((player) => this.rejudged.add(player));
    zone.standings.changed.on(({ player, band, was }) => band !== was && this.rejudged.add(player));
    const writeDay = () => {
      const { dayLength, startDay, startTime } = zone.day;
      Object.assign(state, { dayLength, firstMinute: startDay * MINUTES_PER_DAY + startTime });
    };
    writeDay();
    // The view, the map or what is drawn may all have changed.
    zone.reloaded.on(() => {
      writeDay();
      this.npcs.distrustUnseen();
      this.index = new SpatialIndex(zone.space.terrain, 5);
      for (const viewer of [...this.viewers.values(), ...this.spectators.values()]) this.place(viewer);
      for (const player of this.viewers.keys()) this.rejudged.add(player);
      for (const body of bodies.byId.values()) this.changedBodies.add(body);
    });
    // Walks may have been put off.
    kernel.scheduler.jumped.on(() => {
      this.refreshedAt = -NEVER;
    });
    // Those of a snapshot may be walking already.
    for (const creature of [...population.npcs.values(), ...population.players.values()]) this.lookAhead(creature);
  }

  /** When `update` must next be called, if nothing changes before. */
  get nextDueAt(): number {
    const isChanging = this.healing.size > 0 || this.own.isChanging;
    return Math.min(this.nextReviewAt, isChanging ? this.refreshedAt + REFRESH_MS : NEVER);
  }

  /** Starts to show a player the zone, if they have a client. */
  addViewer(player: Creature): void {
    const recipient = !this.viewers.has(player) && this.recipientOf(player.id);
    if (!recipient) return;
    this.viewers.set(player, this.open(new Viewer(player, recipient, player)));
    this.own.note(player);
    this.rejudged.add(player);
  }

  /** Shows a client with no player what is around a spot, or with none stops. */
  watchFrom(id: string, spot: Spot | undefined): void {
    const [known, recipient] = [this.spectators.get(id), this.recipientOf(id)];
    if (known && spot && known.recipient === recipient) this.move(Object.assign(known, { spot }));
    else {
      if (known && this.spectators.delete(id)) this.close(known);
      if (spot && recipient) this.spectators.set(id, this.open(new Viewer(undefined, recipient, spot)));
    }
  }

  /** The ids of the spectators who can see a place. */
  spectatorsOf(place: Spot): string[] {
    const ids: string[] = [];
    for (const [id, { spot }] of this.spectators) if (isWithin(spot, place, this.zone.view)) ids.push(id);
    return ids;
  }

  update(): void {
    const { changed, walked, planned, movedViewers, changedBodies, rejudged } = this;
    const { now } = this.zone.kernel;
    const isRefresh = now >= this.refreshedAt + REFRESH_MS;
    if (isRefresh) for (const creature of drain(this.healing)) changed.add(creature);

    // What has gone goes first, since something new may have its id.
    for (const creature of changed) if (!creature.present) this.mapOf(creature).remove(creature);
    for (const body of changedBodies) if (this.zone.bodies.byId.get(body.id) !== body) this.loot.remove(body);
    for (const creature of walked) this.lookAhead(creature);
    for (const creature of drain(changed)) {
      this.review(creature, "anything", now, true);
      walked.delete(creature);
    }
    for (const creature of drain(walked)) this.review(creature, "walk", now, creature.cameFrom === creature.tile);
    for (const npc of planned) if (npc.walk) this.review(npc, "walk", npc.walk.nextStepAt, false);
    planned.length = 0;
    if (now >= this.nextReviewAt) this.reviewWalkers(now);
    for (const body of drain(changedBodies))
      if (this.zone.bodies.byId.get(body.id) === body)
        this.loot.reviewThing(body, this.index.near(body, this.zone.view + this.margin), "anything", now, true);
    for (const viewer of drain(movedViewers)) {
      this.lookAround(viewer, viewer.player?.walk !== undefined);
      this.delivery.atOnce(viewer.recipient);
    }

    this.own.update(isRefresh, this.viewerNamed);
    for (const player of drain(rejudged)) this.rejudge(player);
    if (!isRefresh) return;
    for (const map of [this.npcs, this.players, this.loot]) map.tidy((now - this.refreshedAt) / REWRITE_WALKS_MS);
    this.refreshedAt = now - (now % REFRESH_MS);
  }

  private open(viewer: Viewer): Viewer {
    for (const map of [this.npcs, this.players, this.loot]) map.addViewer(viewer);
    this.place(viewer);
    return viewer;
  }

  /** Files a viewer by where they are and will be. */
  private place(viewer: Viewer): void {
    this.index.add(viewer.follow(viewer.spot, this.zone.space.terrain.width, viewer.lookahead));
    this.movedViewers.add(viewer);
  }

  private move(viewer: Viewer): void {
    this.index.remove(viewer);
    this.place(viewer);
  }

  private close(viewer: Viewer): void {
    this.movedViewers.delete(viewer);
    this.index.remove(viewer);
    for (const map of [this.npcs, this.players, this.loot]) map.removeViewer(viewer);
    this.delivery.atOnce(viewer.recipient);
  }

  private removePlayer(player: Creature): void {
    const viewer = this.viewers.get(player);
    if (!viewer) return;
    this.viewers.delete(player);
    this.own.forget(player.id);
    this.close(viewer);
  }

  /** Notes that a creature is on another walk, or in another place. */
  private lookAhead(creature: Creature): void {
    const viewer = creature.isPlayer ? this.viewers.get(creature) : undefined;
    if (viewer && creature.hosting) this.followHosted(viewer, creature);
    else if (viewer) {
      const { now } = this.zone.kernel;
      if (creature.walk) {
        viewer.lookahead = Math.max(SHORTEST_LOOKAHEAD_MS, Math.min(LOOKAHEAD_MS, 2 * (now - viewer.walkedAt)));
        viewer.walkedAt = now;
      }
      this.move(viewer);
    }
    this.reviewWalkLater(creature, viewer);
  }

  private followHosted(viewer: Viewer, player: Creature): void {
    const { now } = this.zone.kernel;
    const isStep = tilesApart(this.zone.space.terrain.spot(player.cameFrom), player) === 1;
    const isWalking = isStep && now > viewer.walkedAt && now - viewer.walkedAt < LINGER_MS;
    viewer.walkedAt = now;
    if (isWalking) this.reviewAt(player, now + LINGER_MS);
    if (isWalking && isWithin(viewer, player, viewer.margin)) return;
    viewer.margin = isWalking ? HOSTED_MARGIN : 0;
    this.margin = Math.max(this.margin, viewer.margin);
    this.move(viewer);
  }

  /** The last review of a walk takes back what has been left behind, unless another walk follows it. */
  private reviewWalkLater(creature: Creature, viewer: Viewer | undefined): void {
    const { walk, speed } = creature;
    if (!walk || walk.claims) return;
    const steps = stepsAhead(creature, viewer?.lookahead);
    const end = Math.max(this.zone.kernel.now, walk.nextStepAt) + (1000 * steps) / speed;
    this.reviewAt(creature, walk.taken + steps < walk.path.length ? end : end + LINGER_MS);
    const kind = creature.isPlayer ? "players" : "npcs";
    const stepLength = this.zone.space.terrain.diagonals ? Math.SQRT2 : 1;
    this.reach[kind] = Math.max(this.reach[kind], Math.ceil(stepsAhead(creature) * stepLength));
  }

  private reviewAt(creature: Creature, time: number): void {
    this.walkers.set(creature, noticeOf(time));
    this.nextReviewAt = Math.min(this.nextReviewAt, noticeOf(time));
  }

  private reviewWalkers(now: number): void {
    this.nextReviewAt = NEVER;
    for (const [creature, time] of this.walkers) {
      if (time > now) {
        this.nextReviewAt = Math.min(this.nextReviewAt, time);
        continue;
      }
      this.walkers.delete(creature);
      const viewer = this.viewers.get(creature);
      if (viewer) {
        viewer.lookahead = LOOKAHEAD_MS;
        viewer.margin = 0;
        this.move(viewer);
        this.movedViewers.delete(viewer);
        this.lookAround(viewer, creature.walk !== undefined);
      }
      this.reviewWalkLater(creature, viewer);
      this.review(creature, "nothing", now, false);
    }
  }

  /** Works out who sees a creature. */
  private review(creature: Creature, change: Change, showsAt: number, hasVanished: boolean): void {
    if (!creature.present) return;
    const { space, view } = this.zone;
    const self = creature.isPlayer ? this.viewers.get(creature) : undefined;
    const isPrivate = creature.isPlayer && this.options.hidesOtherPlayers;
    const track = this.track.follow(creature, space.terrain.width);
    const candidates = !isPrivate ? this.index.near(track, view + this.margin) : self ? [self] : NONE;
    this.mapOf(creature).reviewThing(creature, candidates, change, showsAt, hasVanished);
    if (self && change !== "nothing") this.delivery.atOnce(self.recipient);
  }

  /** Works out what a viewer sees. */
  private lookAround(viewer: Viewer, isWalking: boolean): void {
    const { space, bodies, walks } = this.zone;
    const { player } = viewer;
    const view = this.zone.view + viewer.margin;
    const npcs = space.npcs.near(viewer, view + Math.max(this.reach.npcs, walks.widestReservedWalk));
    this.npcs.reviewViewer(viewer, npcs, isWalking);
    this.loot.reviewViewer(viewer, bodies.byId.size > 0 ? bodies.index.near(viewer, view) : NONE);
    if (!player) return;
    const others = this.options.hidesOtherPlayers ? [player] : space.players.near(viewer, view + this.reach.players);
    this.players.reviewViewer(viewer, others);
  }

  private rejudge(player: Creature): void {
    const [viewer, journal] = [this.viewers.get(player), this.state.journals.get(player.id)];
    if (!viewer || !journal) return;
    writeWarrants(journal, player, this.zone);
    this.npcs.rewriteFor(viewer);
    this.own.send(viewer);
  }

  private mapOf(creature: Creature): ReplicatedMap<Creature, CreatureState> {
    return (creature.isPlayer ? this.players : this.npcs) as ReplicatedMap<Creature, CreatureState>;
  }

  private readonly viewerNamed = (name: string) => this.viewers.get(this.zone.population.players.get(name)!);

  private readonly firstInView = (viewer: Viewer, thing: Spot) => {
    const { view, kernel, space } = this.zone;
    if (isWithin(viewer.spot, thing, view)) return kernel.now;
    return viewer.firstSees(this.track.follow(thing, space.terrain.width), view + viewer.margin, kernel.now);
  };

  private readonly firstSeen = (viewer: Viewer, creature: Creature) => {
    const time = this.firstInView(viewer, creature);
    if (time === NEVER || !creature.isHidden) return time;
    const { player } = viewer;
    return player && (creature === player || creature.possessor === player.id) ? time : NEVER;
  };

  private readonly writeCreature = (into: CreatureState, creature: Creature) => {
    writeCreature(into, creature, this.zone);
    if (creature.health.isRising(this.zone.kernel.now)) this.healing.add(creature);
  };

  private readonly writeWalk = (entry: Entry<CreatureState>, creature: Creature) => {
    writePace(entry.state, creature);
    this.encoder.setText(entry, WALK_FIELD, walkOf(creature, this.zone));
  };
}

/** Empties a set. Clearing makes a new table, so an empty one is left alone. */
function drain<T>(set: Set<T>): readonly T[] {
  if (set.size === 0) return NONE;
  const all = [...set];
  set.clear();
  return all;
}
