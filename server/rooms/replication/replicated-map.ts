import type { MapSchema, Schema } from "@colyseus/schema";
import type { Creature } from "../../sim/core/creatures/creature.js";
import type { Spot } from "../../sim/core/space/geometry.js";
import type { Outbox } from "../colyseus/outbox.js";
import type { Copy, Entry, StateEncoder } from "../colyseus/state-encoder.js";
import type { Delivery, Recipient } from "./delivery.js";
import { NEVER } from "./sight.js";

/** Someone who is shown the zone. A spectator has no `player`. */
export interface Viewer {
  readonly player: Creature | undefined;
  readonly recipient: Recipient;
  spot: Spot;
}

interface Thing extends Spot {
  readonly id: string;
}

interface Shown<T, State extends Schema> extends Entry<State, Sighting<T, State>> {
  readonly thing: T;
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

export interface Replica<T, State> {
  create(): State;
  readonly write: (state: State, thing: T) => void;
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
  private tidying = this.entries.values();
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
   * Shows a thing to those of `candidates` who will see it, and to no others. Those who held it already get what
   * `update` writes, in time for `showsAt`. Those who have lost sight of it are told at leisure, unless it `hasVanished`.
   */
  reviewThing(
    thing: T,
    candidates: readonly Viewer[],
    update: Replica<T, State>["write"] | undefined,
    showsAt: number,
    hasVanished: boolean,
  ): void {
    const review = ++this.reviews;
    const entry = this.entries.get(thing);
    const copies = entry?.copies ?? [];
    let newcomers: [Viewer, number][] | undefined;
    for (const viewer of candidates) {
      const from = this.replica.firstInView(viewer, thing);
      if (from === NEVER) continue;
      const known = copies.length > FEW ? this.seenBy.get(viewer)!.get(thing) : heldBy(viewer, copies);
      if (known) {
        // The client still draws it by its old walk, which may bring it into view sooner.
        known.from = Math.min(from, known.from);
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
    if (entry && update) this.rewrite(entry, update, showsAt);
    if (!newcomers) return;
    for (const [viewer, from] of newcomers) {
      this.reveal(viewer, thing, from);
      this.send(viewer, from);
    }
  }

  /** Shows a viewer those of `candidates` that they will see, and no others. */
  reviewViewer(viewer: Viewer, candidates: readonly T[]): void {
    const review = ++this.reviews;
    const seen = this.seenBy.get(viewer)!;
    let [kept, neededAt] = [0, NEVER];
    for (const thing of candidates) {
      const from = this.replica.firstInView(viewer, thing);
      if (from === NEVER) continue;
      const known = seen.get(thing);
      const sighting = known ?? this.reveal(viewer, thing, from);
      if (!known || from < known.from) neededAt = Math.min(neededAt, from);
      sighting.from = Math.min(from, sighting.from);
      sighting.review = review;
      kept++;
    }
    if (seen.size > kept) for (const sighting of seen.values()) if (sighting.review !== review) this.hide(sighting);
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

  /** Takes the next `share` of the entries in turn. It rewrites those that are seen, and drops the rest. */
  tidy(share: number): void {
    const { entries } = this;
    for (this.toTidy += Math.min(1, share) * entries.size; this.toTidy >= 1 && entries.size > 0; this.toTidy--) {
      let entry = this.tidying.next().value;
      if (!entry) {
        this.tidying = entries.values();
        entry = this.tidying.next().value!;
      }
      if (entry.copies.length > 0) this.rewrite(entry, this.replica.write, share < 1 ? NEVER : 0);
      else this.remove(entry.thing);
    }
  }

  /** Has whatever has just been written for a viewer sent in time for a moment. */
  private send({ recipient }: Viewer, showsAt: number): void {
    this.encoder.encodeChanges();
    if (recipient.outbox.hasNews) this.delivery.inTimeFor(recipient, showsAt);
    recipient.outbox.hasNews = false;
  }

  private rewrite(
    { state, thing, copies }: Shown<T, State>,
    update: Replica<T, State>["write"],
    showsAt: number,
  ): void {
    if (copies.length === 0) return;
    update(state, thing);
    for (const { viewer, from } of copies) {
      if (update === this.replica.write) this.replica.writeFor?.(viewer, thing, state);
      this.send(viewer, Math.max(from, showsAt));
    }
  }

  private reveal(viewer: Viewer, thing: T, from: number): Sighting<T, State> {
    const entry = this.entries.get(thing) ?? this.create(thing);
    if (entry.copies.length === 0) this.replica.write(entry.state, thing);
    const sighting = { outbox: viewer.recipient.outbox, slot: 0, viewer, entry, from, review: 0 };
    this.encoder.show(entry, sighting);
    this.seenBy.get(viewer)!.set(thing, sighting);
    this.replica.writeFor?.(viewer, thing, entry.state);
    return sighting;
  }

  private create(thing: T): Shown<T, State> {
    const entry = { map: this.map, key: thing.id, state: this.replica.create(), copies: [], thing };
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
