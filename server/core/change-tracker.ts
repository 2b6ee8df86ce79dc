import { isWithin, type Spot } from "../sim/core/space/geometry.js";
import type { Difference } from "./types.js";

/** How a tracker reads one sort of thing. */
export interface Source<Thing, Data> {
  readonly byId: ReadonlyMap<string, Thing>;
  /** In tiles. */
  viewRadius(): number;
  near(centre: Spot, radius: number): Thing[];
  isSecret(thing: Thing): boolean;
  describe(thing: Thing): Data;
  isSame(a: Data, b: Data): boolean;
  /** Whether it may differ next time, though nothing will tell of that. */
  changesWithTime(thing: Thing, data: Data): boolean;
}

/** Where a view is from: a tile, or the whole zone, or with none nowhere. */
type Outlook = Spot | "zone" | undefined;

/** What one reader was last told. */
export class View<Data> {
  readonly shown = new Map<string, Data>();
  /** The ids to look at next time. */
  dirty = new Set<string>();
  /** Its player has moved, even if only to come back. */
  hasMoved = false;
  /** Anything may have changed. */
  isStale = true;
}

/** A reader who stops asking must not keep the id of everything that has ever died. */
const SPARE_IDS = 1000;

/** Works out how things differ from what each view was last told, by looking only at those that may have changed. */
export class ChangeTracker<Thing extends Spot & { readonly id: string }, Data extends object> {
  private readonly views = new Set<View<Data>>();
  private whole?: View<Data>;
  /** The ids that have changed, and that the views from a tile have yet to be told of. */
  private readonly noted = new Set<string>();
  /** By id, the views from a tile that show it. */
  private readonly showing = new Map<string, Set<View<Data>>>();

  constructor(
    private readonly source: Source<Thing, Data>,
    /** The views that may be from near a spot. */
    private readonly viewsNear: (spot: Spot) => Iterable<View<Data>>,
  ) {}

  note(id: string): void {
    if (this.whole) this.mark(this.whole, id);
    if (this.views.size > 0 && this.noted.add(id).size > this.source.byId.size + SPARE_IDS) this.noteAll();
  }

  noteAll(): void {
    this.noted.clear();
    for (const view of this.views) view.isStale = true;
    if (this.whole) this.whole.isStale = true;
  }

  ofZone(): Difference<Data> {
    this.whole ??= new View();
    return this.compare(this.whole, "zone");
  }

  seenFrom(spot: Spot | undefined, view: View<Data>): Difference<Data> {
    this.views.add(view);
    for (const id of this.noted) {
      const thing = this.source.byId.get(id);
      for (const other of this.showing.get(id) ?? []) this.mark(other, id);
      if (thing) for (const other of this.viewsNear(thing)) this.mark(other, id);
    }
    this.noted.clear();
    return this.compare(view, spot);
  }

  forget(view: View<Data>): void {
    this.views.delete(view);
    for (const id of view.shown.keys()) this.hide(view, id);
  }

  private mark(view: View<Data>, id: string): void {
    if (view.isStale || view.dirty.add(id).size <= this.source.byId.size + SPARE_IDS) return;
    view.isStale = true;
    view.dirty.clear();
  }

  private compare(view: View<Data>, outlook: Outlook): Difference<Data> {
    const { source } = this;
    const { shown, dirty } = view;
    const radius = source.viewRadius();
    const isInView = (thing: Thing | undefined): thing is Thing =>
      !!thing && !!outlook && (outlook === "zone" || isWithin(outlook, thing, radius)) && !source.isSecret(thing);
    if (view.isStale || view.hasMoved) {
      const around = outlook === "zone" ? source.byId.values() : outlook ? source.near(outlook, radius) : [];
      for (const id of shown.keys()) if (view.isStale || !isInView(source.byId.get(id))) dirty.add(id);
      for (const { id } of around) if (!shown.has(id)) dirty.add(id);
    }
    view.isStale = view.hasMoved = false;
    view.dirty = new Set();

    const difference: Difference<Data> = { appeared: [], changed: [], gone: [] };
    for (const id of dirty) {
      const [thing, before] = [source.byId.get(id), shown.get(id)];
      if (!isInView(thing)) {
        if (before) difference.gone.push(this.hide(view, id));
        continue;
      }
      const data = source.describe(thing);
      if (source.changesWithTime(thing, data)) view.dirty.add(id);
      if (before && source.isSame(before, data)) continue;
      // The game may write to the one that it is given.
      shown.set(id, { ...data });
      (before ? difference.changed : difference.appeared).push(data);
      if (!before && view !== this.whole) this.showing.set(id, (this.showing.get(id) ?? new Set()).add(view));
    }
    return difference;
  }

  private hide(view: View<Data>, id: string): string {
    const others = this.showing.get(id);
    view.shown.delete(id);
    if (others?.delete(view) && others.size === 0) this.showing.delete(id);
    return id;
  }
}
