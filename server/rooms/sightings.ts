import type { MapSchema, Schema, StateView } from "@colyseus/schema";
import type { Creature } from "../sim/body/creature.js";

export interface Viewer {
  readonly player: Creature;
  readonly view: StateView;
}

interface Sighting<State> {
  readonly state: State;
  viewers: readonly Viewer[];
}

/** Keeps one map of the room's state, and each player's view of it. A thing is written only while someone sees it. */
export class Sightings<Thing extends { readonly id: string }, State extends Schema> {
  /** What has left every view stays for a while, because it usually comes back, and a new schema costs a new id. */
  private readonly sightings = new Map<Thing, Sighting<State>>();
  private readonly seenBy = new Map<Viewer, Set<Thing>>();

  constructor(
    private readonly map: MapSchema<State>,
    private readonly create: () => State,
    private readonly write: (state: State, thing: Thing) => void,
  ) {}

  /** Sets who sees a thing, and brings it up to date for them. `update` will do if it was in sight already. */
  show(thing: Thing, viewers: readonly Viewer[], update: (state: State, thing: Thing) => void = this.write): void {
    const sighting = this.sightings.get(thing);
    if (sighting && sighting.viewers.length > 0) {
      if (viewers.length > 0) update(sighting.state, thing);
      if (viewers.length === sighting.viewers.length && viewers.every((viewer, i) => viewer === sighting.viewers[i]))
        return;
      const staying = new Set(viewers);
      for (const viewer of sighting.viewers) if (!staying.has(viewer)) this.hide(thing, viewer);
    }
    for (const viewer of viewers) this.reveal(thing, viewer);
    if (sighting) sighting.viewers = viewers;
  }

  /** Brings one player's view up to date, after they moved. */
  look(viewer: Viewer, nearby: readonly Thing[], sees: (thing: Thing) => boolean): void {
    for (const thing of this.seenBy.get(viewer) ?? []) if (!sees(thing)) this.hide(thing, viewer);
    for (const thing of nearby) if (sees(thing)) this.reveal(thing, viewer);
  }

  remove(thing: Thing): void {
    const sighting = this.sightings.get(thing);
    if (!sighting) return;
    for (const viewer of sighting.viewers) this.seenBy.get(viewer)!.delete(thing);
    this.sightings.delete(thing);
    this.map.delete(thing.id);
  }

  forget(viewer: Viewer): void {
    for (const thing of this.seenBy.get(viewer) ?? []) this.hide(thing, viewer);
    this.seenBy.delete(viewer);
  }

  /** Rewrites what is seen, and drops the rest. */
  tidy(): void {
    for (const [thing, { state, viewers }] of this.sightings) {
      if (viewers.length > 0) this.write(state, thing);
      else this.remove(thing);
    }
  }

  private reveal(thing: Thing, viewer: Viewer): void {
    const seen = this.seenBy.get(viewer) ?? new Set();
    if (seen.has(thing)) return;
    this.seenBy.set(viewer, seen.add(thing));
    let sighting = this.sightings.get(thing);
    if (!sighting) {
      sighting = { state: this.create(), viewers: [] };
      this.sightings.set(thing, sighting);
      this.map.set(thing.id, sighting.state);
    }
    if (sighting.viewers.length === 0) this.write(sighting.state, thing);
    sighting.viewers = [...sighting.viewers, viewer];
    viewer.view.add(sighting.state);
  }

  private hide(thing: Thing, viewer: Viewer): void {
    this.seenBy.get(viewer)!.delete(thing);
    const sighting = this.sightings.get(thing)!;
    sighting.viewers = sighting.viewers.filter((other) => other !== viewer);
    viewer.view.remove(sighting.state);
  }
}
