import type { MapSchema, Schema, StateView } from "@colyseus/schema";
import type { Creature } from "../../sim/core/creatures/creature.js";
import type { Box } from "../../sim/core/space/geometry.js";

/** What one client is sent. A spectator has no `player`. */
export interface Viewer {
  readonly player?: Creature;
  readonly view: StateView;
  /** Their tile and next steps. The view holds every NPC in sight of it. Absent until it is first worked out. */
  box?: Box;
}

export interface InterestArea extends Viewer {
  readonly player: Creature;
}

interface Entry<Thing, State> {
  thing: Thing;
  readonly state: State;
  viewers: readonly Viewer[];
}

/** Keeps one map of the room's state, and each player's view of it. A thing is written only while someone sees it. */
export class ReplicatedMap<Thing extends { readonly id: string }, State extends Schema> {
  /**
   * By id. An entry that nobody sees is kept for a while, because it usually comes back into view. A new thing with the
   * same id reuses the schema: if that were replaced, a view that lost the old one would not be told.
   */
  private readonly entries = new Map<string, Entry<Thing, State>>();
  private readonly seenBy = new Map<Viewer, Set<Entry<Thing, State>>>();

  constructor(
    private readonly map: MapSchema<State>,
    private readonly create: () => State,
    private readonly write: (state: State, thing: Thing) => void,
    /** Writes what only one player is told of a thing. It has no `state` once the thing has left their view. */
    private readonly writeFor?: (viewer: Viewer, thing: Thing, state?: State) => void,
  ) {}

  /** Sets who sees a thing, and writes it for them. If it was already seen, only `update` is run. */
  show(thing: Thing, viewers: readonly Viewer[], update: (state: State, thing: Thing) => void = this.write): void {
    const entry = viewers.length > 0 ? this.entryOf(thing) : this.entries.get(thing.id);
    if (!entry) return;
    const before = entry.viewers;
    entry.thing = thing;
    if (before.length > 0 && viewers.length > 0) {
      update(entry.state, thing);
      if (this.writeFor && update === this.write)
        for (const viewer of before) this.writeFor(viewer, thing, entry.state);
    }
    if (viewers.length === before.length && viewers.every((viewer, index) => viewer === before[index])) return;
    for (const viewer of viewers) this.reveal(entry, viewer);
    if (entry.viewers.length > viewers.length) {
      const staying = new Set(viewers);
      for (const viewer of before) if (!staying.has(viewer)) this.hide(entry, viewer);
    }
    entry.viewers = viewers;
  }

  /** Adds to one player's view, after they moved. */
  revealTo(viewer: Viewer, things: readonly Thing[]): void {
    for (const thing of things) this.reveal(this.entryOf(thing), viewer);
  }

  hideFrom(viewer: Viewer, isOutOfSight: (thing: Thing) => boolean): void {
    for (const entry of this.seenBy.get(viewer) ?? []) if (isOutOfSight(entry.thing)) this.hide(entry, viewer);
  }

  /** Call when a player has changed in a way that bears on what only they are told. */
  rewriteFor(viewer: Viewer): void {
    for (const { thing, state } of this.seenBy.get(viewer) ?? []) this.writeFor?.(viewer, thing, state);
  }

  remove(id: string): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    for (const viewer of entry.viewers) {
      this.seenBy.get(viewer)!.delete(entry);
      this.writeFor?.(viewer, entry.thing);
    }
    this.entries.delete(id);
    this.map.delete(id);
  }

  forget(viewer: Viewer): void {
    this.hideFrom(viewer, () => true);
    this.seenBy.delete(viewer);
  }

  /** Rewrites what is seen, and drops the rest. */
  tidy(): void {
    for (const { thing, state, viewers } of this.entries.values()) {
      if (viewers.length > 0) this.write(state, thing);
      else this.remove(thing.id);
    }
  }

  private entryOf(thing: Thing): Entry<Thing, State> {
    let entry = this.entries.get(thing.id);
    if (!entry) {
      entry = { thing, state: this.create(), viewers: [] };
      this.entries.set(thing.id, entry);
      this.map.set(thing.id, entry.state);
    }
    return entry;
  }

  private reveal(entry: Entry<Thing, State>, viewer: Viewer): void {
    const seen = this.seenBy.get(viewer) ?? new Set();
    if (seen.has(entry)) return;
    this.seenBy.set(viewer, seen.add(entry));
    if (entry.viewers.length === 0) this.write(entry.state, entry.thing);
    entry.viewers = [...entry.viewers, viewer];
    viewer.view.add(entry.state);
    this.writeFor?.(viewer, entry.thing, entry.state);
  }

  private hide(entry: Entry<Thing, State>, viewer: Viewer): void {
    this.seenBy.get(viewer)!.delete(entry);
    entry.viewers = entry.viewers.filter((other) => other !== viewer);
    viewer.view.remove(entry.state);
    this.writeFor?.(viewer, entry.thing);
  }
}
