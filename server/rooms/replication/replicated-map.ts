import type { MapSchema, Schema } from "@colyseus/schema";
import type { Creature } from "../../sim/core/creatures/creature.js";
import { NONE } from "../../sim/core/lists.js";
import type { Spot } from "../../sim/core/space/geometry.js";
import type { Outbox } from "../colyseus/outbox.js";
import type { Copy, Entry, StateEncoder } from "../colyseus/state-encoder.js";
import type { Delivery, Recipient } from "./delivery.js";
import { LOOKAHEAD_MS, NEVER, Track } from "./sight.js";

/** Someone who is shown the zone. A spectator has no `player`. */
export class Viewer extends Track {
  /** How far ahead their walk is followed, and when it began. */
  lookahead = LOOKAHEAD_MS;
  walkedAt = 0;
  /** How far beyond their view they are shown things. */
  margin = 0;

  constructor(
    readonly player: Creature | undefined,
    readonly recipient: Recipient,
    public spot: Spot,
  ) {
    super();
  }
}

interface Thing extends Spot {
  readonly id: string;
}

interface Shown<T, State extends Schema> extends Entry<State, Sighting<T, State>> {
  readonly thing: T;
  /** More than its walk has changed while nobody held it. */
  isStale: boolean;
}

interface Sighting<T, State extends Schema> extends Copy {
  readonly outbox: Outbox;
  readonly viewer: Viewer;
  readonly entry: Shown<T, State>;
  /** When it comes, or came, into view. */
  from: number;
  /** The last review that found it in view. */
  review: number;
}

/** What has changed of a thing. */
export type Change = "nothing" | "walk" | "anything";

export interface Replica<T, State extends Schema> {
  create(): State;
  write(state: State, thing: T): void;
  writeWalk?(entry: Entry<State>, thing: T): void;
  /** Writes what only one player is told of a thing. It has no `state` once the thing has left their view. */
  writeFor?(viewer: Viewer, thing: T, state?: State): void;
  /** When a viewer will first see a thing, if ever. */
  firstInView(viewer: Viewer, thing: T): number;
}

/** Up to this many copies are searched faster than a map. */
const FEW = 8;

function heldBy<Held extends { viewer: Viewer }>(viewer: Viewer, copies: readonly Held[]): Held | undefined {
  for (const copy of copies) if (copy.viewer === viewer) return copy;
  return undefined;
}

/** Keeps one map of the room's state, and which of its entries each viewer holds. Only those are kept up to date. */
export class ReplicatedMap<T extends Thing, State extends Schema> {
  /** An entry that nobody sees is kept for a while, because it usually comes back into view. */
  private readonly entries = new Map<T, Shown<T, State>>();
  private readonly seenBy = new Map<Viewer, Map<T, Sighting<T, State>>>();
  private reviews = 0;
  /** What is left of this round of tidying, and how many it began with. Newer entries wait, or it might never end. */
  private round: T[] = [];
  private roundSize = 0;
  private toTidy = 0;

  constructor(
    private readonly map: MapSchema<State>,
    private readonly encoder: StateEncoder,
    private readonly delivery: Delivery,
    private readonly replica: Replica<T, State>,
  ) {}

  addViewer(viewer: Viewer): void {
    this.seenBy.set(viewer, new Map());
  }

  removeViewer(viewer: Viewer): void {
    this.reviewViewer(viewer, []);
    this.seenBy.delete(viewer);
    if (this.seenBy.size === 0) for (const thing of this.entries.keys()) this.remove(thing);
  }

  /**
   * Shows a thing to those of `candidates` who will see it, and to no others. Those who held it already hear of
   * the `change` in time for `showsAt`. Those who have lost sight of it are told at leisure, unless it `hasVanished`.
   */
  reviewThing(thing: T, candidates: readonly Viewer[], change: Change, showsAt: number, hasVanished: boolean): void {
    const review = ++this.reviews;
    const entry = this.entries.get(thing);
    const copies = entry ? entry.copies : NONE;
    let newcomers: [Viewer, number][] | undefined;
    for (const viewer of candidates) {
      const from = this.replica.firstInView(viewer, thing);
      if (from === NEVER) continue;
      const known = copies.length > FEW ? this.seenBy.get(viewer)!.get(thing) : heldBy(viewer, copies);
      if (known) {
        // The client still draws it by its old walk, which may bring it into view sooner.
        const drawnAt = Math.max(known.from, showsAt);
        if (change !== "nothing" && from > drawnAt) this.delivery.inTimeFor(viewer.recipient, drawnAt);
        known.from = from;
        known.review = review;
      } else if (!newcomers?.push([viewer, from])) newcomers = [[viewer, from]];
    }
    // This comes first, so that nobody learns where it went.
    for (let index = copies.length - 1; index >= 0; index--) {
      const sighting = copies[index]!;
      if (sighting.review === review) continue;
      this.hide(sighting);
      this.send(sighting.viewer, hasVanished || sighting.from > showsAt ? sighting.from : NEVER);
    }
    if (entry && change !== "nothing") this.rewrite(entry, change, showsAt);
    if (!newcomers) return;
    for (const [viewer, from] of newcomers) {
      this.reveal(viewer, thing, from);
      this.send(viewer, from);
    }
  }

  /**
   * Shows a viewer those of `candidates` that they will see, and no others. If `mayTurnBack`, they keep what they saw
   * until now for one review more, or until it changes.
   */
  reviewViewer(viewer: Viewer, candidates: readonly T[], mayTurnBack = false): void {
    const review = ++this.reviews;
    const seen = this.seenBy.get(viewer)!;
    let [kept, neededAt] = [0, NEVER];
    for (const thing of candidates) {
      const from = this.replica.firstInView(viewer, thing);
      if (from === NEVER) continue;
      const known = seen.get(thing);
      const sighting = known ?? this.reveal(viewer, thing, from);
      if (!known || from < known.from) neededAt = Math.min(neededAt, from);
      sighting.from = from;
      sighting.review = review;
      kept++;
    }
    if (seen.size > kept) {
      for (const sighting of seen.values()) {
        if (sighting.review === review) continue;
        if (mayTurnBack && sighting.from !== NEVER) sighting.from = NEVER;
        else this.hide(sighting);
      }
    }
    // What they hold may be waiting in the outbox, for a later moment than this.
    viewer.recipient.outbox.hasNews ||= neededAt !== NEVER;
    this.send(viewer, neededAt);
  }

  /** Call when a player has changed in a way that bears on what only they are told. */
  rewriteFor(viewer: Viewer): void {
    for (const { entry } of this.seenBy.get(viewer)!.values())
      this.replica.writeFor?.(viewer, entry.thing, entry.state);
  }

  remove(thing: T): void {
    const entry = this.entries.get(thing);
    if (!entry) return;
    for (const sighting of [...entry.copies]) {
      this.hide(sighting);
      this.send(sighting.viewer, sighting.from);
    }
    this.entries.delete(thing);
    this.encoder.delete(entry);
  }

  /** Call when anything may have changed without notice. */
  distrustUnseen(): void {
    for (const entry of this.entries.values()) entry.isStale = true;
  }

  /** Takes the next `share` of the entries in turn. It rewrites those that are seen, and drops the rest. */
  tidy(share: number): void {
    if (this.round.length === 0 || share >= 1) {
      this.round = [...this.entries.keys()].reverse();
      this.roundSize = this.round.length;
      this.toTidy = 0;
    }
    for (this.toTidy += Math.min(1, share) * this.roundSize; this.toTidy >= 1 && this.round.length > 0; this.toTidy--) {
      const entry = this.entries.get(this.round.pop()!);
      if (entry?.copies.length) this.rewrite(entry, "anything", share < 1 ? NEVER : 0);
      else if (entry) this.remove(entry.thing);
    }
  }

  /** Has whatever has just been written for a viewer sent in time for a moment. */
  private send({ recipient }: Viewer, showsAt: number): void {
    if (this.encoder.takeNews(recipient.outbox)) this.delivery.inTimeFor(recipient, showsAt);
  }

  private rewrite(entry: Shown<T, State>, change: Change, showsAt: number): void {
    const { state, thing, copies } = entry;
    entry.isStale ||= change === "anything";
    if (copies.length === 0) return;
    this.write(entry);
    for (const { viewer, from } of copies) {
      if (change === "anything") this.replica.writeFor?.(viewer, thing, state);
      this.send(viewer, Math.max(from, showsAt));
    }
  }

  private write(entry: Shown<T, State>): void {
    if (entry.isStale) this.replica.write(entry.state, entry.thing);
    else this.replica.writeWalk?.(entry, entry.thing);
    entry.isStale = false;
  }

  private reveal(viewer: Viewer, thing: T, from: number): Sighting<T, State> {
    const entry = this.entries.get(thing) ?? this.create(thing);
    if (entry.copies.length === 0) this.write(entry);
    const sighting = { outbox: viewer.recipient.outbox, slot: 0, viewer, entry, from, review: 0 };
    this.encoder.show(entry, sighting);
    this.seenBy.get(viewer)!.set(thing, sighting);
    this.replica.writeFor?.(viewer, thing, entry.state);
    return sighting;
  }

  private create(thing: T): Shown<T, State> {
    const entry = { map: this.map, key: thing.id, state: this.replica.create(), copies: [], thing, isStale: true };
    this.entries.set(thing, entry);
    this.encoder.create(entry);
    return entry;
  }

  private hide(sighting: Sighting<T, State>): void {
    const { viewer, entry } = sighting;
    this.seenBy.get(viewer)!.delete(entry.thing);
    this.encoder.hide(entry, sighting);
    this.replica.writeFor?.(viewer, entry.thing);
  }
}
