import type { MapSchema, Schema, StateView } from "@colyseus/schema";
import type { Creature } from "../sim/core/creatures/creature.js";
import type { Box } from "../sim/core/space/geometry.js";

export interface Viewer {
  readonly player: Creature;
  readonly view: StateView;
  /** They hold every NPC within view of this. It is absent until they next look round. */
  gaze?: Box;
}

interface Sighting<Thing, State> {
  thing: Thing;
  readonly state: State;
  viewers: readonly Viewer[];
}

/** Keeps one map of the room's state, and each player's view of it. A thing is written only while someone sees it. */
export class Sightings<Thing extends { readonly id: string }, State extends Schema> {
  /**
   * By id. What has left every view stays for a while, because it usually comes back. A thing that replaces another
   * of its id takes over its schema: were the schema replaced, a view that lost the old one would not be told.
   */
  private readonly sightings = new Map<string, Sighting<Thing, State>>();
  private readonly seenBy = new Map<Viewer, Set<Sighting<Thing, State>>>();

  constructor(
    private readonly map: MapSchema<State>,
    private readonly create: () => State,
    private readonly write: (state: State, thing: Thing) => void,
  ) {}

  /** Sets who sees a thing, and brings it up to date for them. `update` will do if it was in sight already. */
  show(thing: Thing, viewers: readonly Viewer[], update: (state: State, thing: Thing) => void = this.write): void {
    const sighting = viewers.length > 0 ? this.sightingOf(thing) : this.sightings.get(thing.id);
    if (!sighting) return;
    const before = sighting.viewers;
    sighting.thing = thing;
    if (before.length > 0 && viewers.length > 0) update(sighting.state, thing);
    if (viewers.length === before.length && viewers.every((viewer, index) => viewer === before[index])) return;
    for (const viewer of viewers) this.reveal(sighting, viewer);
    if (sighting.viewers.length > viewers.length) {
      const staying = new Set(viewers);
      for (const viewer of before) if (!staying.has(viewer)) this.hide(sighting, viewer);
    }
    sighting.viewers = viewers;
  }

  /** Adds to one player's view, after they moved. */
  revealTo(viewer: Viewer, things: readonly Thing[]): void {
    for (const thing of things) this.reveal(this.sightingOf(thing), viewer);
  }

  hideFrom(viewer: Viewer, isOutOfSight: (thing: Thing) => boolean): void {
    for (const sighting of this.seenBy.get(viewer) ?? []) if (isOutOfSight(sighting.thing)) this.hide(sighting, viewer);
  }

  remove(id: string): void {
    const sighting = this.sightings.get(id);
    if (!sighting) return;
    for (const viewer of sighting.viewers) this.seenBy.get(viewer)!.delete(sighting);
    this.sightings.delete(id);
    this.map.delete(id);
  }

  forget(viewer: Viewer): void {
    this.hideFrom(viewer, () => true);
    this.seenBy.delete(viewer);
  }

  /** Rewrites what is seen, and drops the rest. */
  tidy(): void {
    for (const { thing, state, viewers } of this.sightings.values()) {
      if (viewers.length > 0) this.write(state, thing);
      else this.remove(thing.id);
    }
  }

  private sightingOf(thing: Thing): Sighting<Thing, State> {
    let sighting = this.sightings.get(thing.id);
    if (!sighting) {
      sighting = { thing, state: this.create(), viewers: [] };
      this.sightings.set(thing.id, sighting);
      this.map.set(thing.id, sighting.state);
    }
    return sighting;
  }

  private reveal(sighting: Sighting<Thing, State>, viewer: Viewer): void {
    const seen = this.seenBy.get(viewer) ?? new Set();
    if (seen.has(sighting)) return;
    this.seenBy.set(viewer, seen.add(sighting));
    if (sighting.viewers.length === 0) this.write(sighting.state, sighting.thing);
    sighting.viewers = [...sighting.viewers, viewer];
    viewer.view.add(sighting.state);
  }

  private hide(sighting: Sighting<Thing, State>, viewer: Viewer): void {
    this.seenBy.get(viewer)!.delete(sighting);
    sighting.viewers = sighting.viewers.filter((other) => other !== viewer);
    viewer.view.remove(sighting.state);
  }
}
