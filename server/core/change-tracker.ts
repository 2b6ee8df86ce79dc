import { isWithin, type Spot } from "../sim/core/space/geometry.js";
import { MAX_SIZE } from "../sim/core/space/shape.js";
import type { Difference } from "./types.js";

/** How a tracker reads one sort of thing. */
export interface Source<Thing, Data> {
  readonly byId: ReadonlyMap<string, Thing>;
  /** In tiles. */
  viewRadius(): number;
  near(centre: Spot, radius: number): Thing[];
  isSecret(thing: Thing): boolean;
  describe(thing: Thing): Data;
  /** Brings what a view keeps up to date. */
  copy(from: Data, to: Data): void;
  isSame(a: Data, b: Data): boolean;
  /** Whether it may differ next time, though nothing will tell of that. */
  changesWithTime(thing: Thing, data: Data): boolean;
}

/** Where a view is from: a tile, or the whole zone, or with none nowhere. */
type Outlook = Spot | "zone" | undefined;

interface Shown<Thing, Data> {
  readonly id: string;
  /** Forgotten when it may have gone, or been replaced. */
  thing: Thing | undefined;
  readonly data: Data;
  isDue: boolean;
}

/** What one reader was last told. */
export class View<Thing, Data> {
  readonly shown = new Map<string, Shown<Thing, Data>>();
  /** Those of them to look at next time. */
  readonly due: Shown<Thing, Data>[] = [];
  /** The ids of others, which may have come into view. */
  readonly newcomers = new Set<string>();
  /** Where it was last from, and the square of that. */
  from: Spot | undefined = undefined;
  square: number | undefined = undefined;
  /** It is from elsewhere than last time. */
  hasMoved = false;
  /** Anything may have changed. */
  isStale = true;
}

/** A reader who stops asking must not keep the id of everything that has ever died. */
const SPARE_IDS = 1000;
const SQUARES_IN_ROW = 2 ** 14;

const squaresAround = (square: number | undefined) =>
  square === undefined ? [] : [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => square + dy * SQUARES_IN_ROW + dx));

/** Works out how things differ from what each view was last told, by looking only at those that may have changed. */
export class ChangeTracker<Thing extends Spot & { readonly id: string }, Data extends object> {
  private readonly views = new Set<View<Thing, Data>>();
  private whole?: View<Thing, Data>;
  /** By id, the views from a tile that show it. */
  private readonly showing = new Map<string, Set<View<Thing, Data>>>();

  /** By square of the map, the views that are from it or from one beside it. No view reaches further than a side. */
  private readonly squares = new Map<number, Set<View<Thing, Data>>>();

  constructor(private readonly source: Source<Thing, Data>) {}

  /** Call when it has come, gone, moved or changed. A view that has moved since it was asked for looks round afresh. */
  note(thing: Thing): void {
    if (this.whole) this.mark(this.whole, thing.id);
    if (this.views.size === 0) return;
    const showing = this.showing.get(thing.id);
    if (showing) for (const view of showing) this.mark(view, thing.id);
    const near = this.squares.get(this.squareAt(thing));
    if (!near) return;
    const radius = this.source.viewRadius();
    for (const view of near) if (isWithin(view.from!, thing, radius)) this.mark(view, thing.id);
  }

  /** As `note`, for one that has only moved, which is no news if it is to be looked at anyway. */
  noteMove(thing: Thing): void {
    if (this.views.size > 0 || !this.whole?.shown.get(thing.id)?.isDue) this.note(thing);
  }

  noteAll(): void {
    for (const view of this.views) view.isStale = true;
    if (this.whole) this.whole.isStale = true;
  }

  ofZone(): Difference<Data> {
    this.whole ??= new View();
    return this.compare(this.whole, "zone");
  }

  seenFrom(spot: Spot | undefined, view: View<Thing, Data>): Difference<Data> {
    this.views.add(view);
    if (spot?.x !== view.from?.x || spot?.y !== view.from?.y || spot?.size !== view.from?.size) view.hasMoved = true;
    if (view.hasMoved || view.isStale) this.place(view, spot);
    return this.compare(view, spot);
  }

  forget(view: View<Thing, Data>): void {
    this.views.delete(view);
    this.place(view, undefined);
    for (const id of view.shown.keys()) this.hide(view, id);
  }

  private squareAt({ x, y }: Spot): number {
    const side = this.source.viewRadius() + MAX_SIZE;
    return Math.floor(y / side) * SQUARES_IN_ROW + Math.floor(x / side);
  }

  private place(view: View<Thing, Data>, spot: Spot | undefined): void {
    const { squares } = this;
    const square = spot && this.squareAt(spot);
    view.from = spot && { x: spot.x, y: spot.y, tile: spot.tile, size: spot.size };
    if (square === view.square) return;
    for (const key of squaresAround(view.square))
      if (squares.get(key)!.delete(view) && squares.get(key)!.size === 0) squares.delete(key);
    for (const key of squaresAround(square)) squares.set(key, (squares.get(key) ?? new Set()).add(view));
    view.square = square;
  }

  private mark(view: View<Thing, Data>, id: string): void {
    const entry = view.shown.get(id);
    if (entry) {
      entry.thing = undefined;
      this.lookAgain(view, entry);
    } else if (!view.isStale && view.newcomers.add(id).size > this.source.byId.size + SPARE_IDS) {
      view.isStale = true;
      view.newcomers.clear();
    }
  }

  private lookAgain(view: View<Thing, Data>, entry: Shown<Thing, Data>): void {
    if (!entry.isDue) view.due.push(entry);
    entry.isDue = true;
  }

  private isInView(thing: Thing | undefined, outlook: Outlook): thing is Thing {
    if (!thing || !outlook || this.source.isSecret(thing)) return false;
    return outlook === "zone" || isWithin(outlook, thing, this.source.viewRadius());
  }

  private lookRound(view: View<Thing, Data>, outlook: Outlook): void {
    const { source } = this;
    const around = outlook === "zone" ? source.byId.values() : outlook ? source.near(outlook, source.viewRadius()) : [];
    for (const { id, thing } of view.shown.values())
      if (view.isStale || !this.isInView(thing, outlook)) this.mark(view, id);
    for (const { id } of around) if (!view.shown.has(id)) view.newcomers.add(id);
    view.isStale = view.hasMoved = false;
  }

  private compare(view: View<Thing, Data>, outlook: Outlook): Difference<Data> {
    if (view.isStale || view.hasMoved) this.lookRound(view, outlook);
    const { source } = this;
    const { due, newcomers } = view;
    const difference: Difference<Data> = { appeared: [], changed: [], gone: [] };
    let stillDue = 0;
    for (const entry of due) {
      entry.thing ??= source.byId.get(entry.id);
      const { thing } = entry;
      if (!this.isInView(thing, outlook)) {
        difference.gone.push(this.hide(view, entry.id));
        continue;
      }
      const data = source.describe(thing);
      entry.isDue = source.changesWithTime(thing, data);
      if (entry.isDue) due[stillDue++] = entry;
      if (source.isSame(entry.data, data)) continue;
      source.copy(data, entry.data);
      difference.changed.push(data);
    }
    due.length = stillDue;
    if (newcomers.size === 0) return difference;
    for (const id of newcomers) {
      const thing = source.byId.get(id);
      if (this.isInView(thing, outlook)) difference.appeared.push(this.show(view, thing));
    }
    newcomers.clear();
    return difference;
  }

  private show(view: View<Thing, Data>, thing: Thing): Data {
    const { source, showing } = this;
    const { id } = thing;
    const data = source.describe(thing);
    // The game may write to the one that it is given, so the view keeps another.
    const entry = { id, thing, data: { ...data }, isDue: false };
    view.shown.set(id, entry);
    if (source.changesWithTime(thing, entry.data)) this.lookAgain(view, entry);
    if (view !== this.whole) showing.set(id, (showing.get(id) ?? new Set()).add(view));
    return data;
  }

  private hide(view: View<Thing, Data>, id: string): string {
    const others = this.showing.get(id);
    view.shown.delete(id);
    if (others?.delete(view) && others.size === 0) this.showing.delete(id);
    return id;
  }
}
