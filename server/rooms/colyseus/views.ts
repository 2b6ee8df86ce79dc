import type { Client, Room } from "@colyseus/core";
import { $changes, type Encoder, OPERATION, type Ref, type Schema, StateView } from "@colyseus/schema";

type Root = Encoder["root"];

/** The reference id of a state itself. */
const ROOT = 0;
const DEFAULT_TAG = -1;

const alteredIn = new WeakMap<Root, Set<ClientView>>();

/** A view that records when it changes, so that a patch need not check every client of a room. */
export class ClientView extends StateView {
  private isAltered = false;
  /** What was added before the client got its first state. Absent if anything was added with a tag. */
  initial: Set<Ref> | undefined = new Set();
  private sentMaps?: number[];

  constructor(readonly client: Client) {
    super();
  }

  /** Makes it an error to give the client another kind of view, with which it would be sent nothing of the zone. */
  static reserve(client: Client): void {
    let current: ClientView | undefined;
    const set = (view: unknown) => {
      if (view !== undefined && !(view instanceof ClientView))
        throw new Error("A ZoneRoom gives each client its view. Add to client.view after awaiting super.onJoin.");
      current = view;
    };
    set(client.view);
    Object.defineProperty(client, "view", { get: () => current, set });
  }

  /** The views of one state that have gained or lost something since the last call. */
  static takeAltered(root: Root): Set<ClientView> {
    const altered = alteredIn.get(root) ?? new Set();
    alteredIn.delete(root);
    for (const view of altered) view.isAltered = false;
    return altered;
  }

  override add(thing: Ref, tag?: number, includesParent?: boolean): boolean {
    this.noteAltered(thing);
    if (includesParent !== false && tag !== undefined) this.initial = undefined;
    else if (includesParent !== false) this.initial?.add(thing);
    const isAdded = super.add(thing, tag, includesParent);
    // Colyseus sends the map's own field again with each entry, which makes the client copy the whole map.
    const rootChanges = this.sentMaps && this.changes.get(ROOT);
    if (rootChanges) for (const field of this.sentMaps!) rootChanges.delete(field);
    return isAdded;
  }

  override remove(thing: Ref, tag?: number, isClearing?: boolean): this {
    this.noteAltered(thing);
    return super.remove(thing, tag, isClearing);
  }

  /** Fills `changes` with everything in the view. This works only once, and returns whether it did. */
  stageFullState(state: Schema): boolean {
    const { initial } = this;
    if (!initial) return false;
    this.initial = undefined;
    // A client gets each map at once, even an empty one, so that it can listen to it.
    const maps = new Map<number, OPERATION>();
    state[$changes]!.forEachChild(({ isFiltered }, field) => isFiltered && maps.set(field, OPERATION.ADD));
    this.changes = new Map([[ROOT, maps]]);
    for (const thing of initial) if (thing[$changes]!.root && this.has(thing)) super.add(thing);
    this.sentMaps = [...maps.keys()];
    return true;
  }

  private noteAltered(thing: Ref): void {
    const root = !this.isAltered && thing?.[$changes]?.root;
    if (!root) return;
    this.isAltered = true;
    alteredIn.set(root, (alteredIn.get(root) ?? new Set()).add(this));
  }
}

/** A disposed view's id passes to another view, so removing an entry from it would remove it from that one. */
export const isDisposed = (view: StateView) => view.id < 0;

/** Shows a client a map, but nothing in it. `view.add` would show all its entries too. */
export function showWithoutEntries(view: StateView, map: Ref): void {
  const tree = map[$changes]!;
  view.markVisible(tree);
  (view as unknown as { addParentOf(child: typeof tree, tag: number): void }).addParentOf(tree, DEFAULT_TAG);
}

/** The public way would be to search the room's whole state, at every patch. */
export function isPartOfState(room: Room, part: Schema): boolean {
  const root = part[$changes]?.root;
  return root !== undefined && root === (room.state as Schema | undefined)?.[$changes]?.root;
}
