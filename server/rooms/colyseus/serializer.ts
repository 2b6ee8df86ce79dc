import { type Client, ClientState, Protocol, SchemaSerializer } from "@colyseus/core";
import { $changes, MapSchema, Metadata, OPERATION, type Schema, type StateView, TypeContext } from "@colyseus/schema";
import { ZoneState } from "../../protocol/state.js";
import { STATE_BUFFER_BYTES } from "./room.js";
import { ClientView } from "./views.js";

type Tree = Parameters<StateView["isVisible"]>[0];
type Node = NonNullable<Tree["changesNode"]>;

/** Rooms encode one at a time, so they share their two large buffers. */
let scratch: [Buffer, Buffer] | undefined;

/** `StateView.add` already tells a client of a new entry in a filtered map, so the map's own change can be skipped. */
function onlyGainedEntries(tree: Tree): boolean {
  if (tree.isNew || tree.isVisibilitySharedWithParent || tree.subscribedViews || !(tree.ref instanceof MapSchema))
    return false;
  let onlyGained = true;
  tree.forEach((index, operation) => {
    onlyGained &&= operation === OPERATION.ADD && typeof tree.getValue(index) === "object";
  });
  return onlyGained;
}

/** A subclass's views may use tags, subscriptions and arrays, which the fast path does not handle. */
function hasOtherViews({ constructor: Type }: Schema): boolean {
  const metadata = (Type as typeof Schema)[Symbol.metadata];
  const zoneFields = Metadata.getFields(ZoneState);
  return Object.entries<object>(Metadata.getFields(Type)).some(([name, type], index) => {
    if (name in zoneFields) return false;
    if (Metadata.hasViewTagAtIndex(metadata, index) || Metadata.hasStreamAtIndex(metadata, index)) return true;
    // A collection's type is such as `{ map: Entry }`.
    const held = typeof type === "object" ? Object.values(type)[0] : type;
    return typeof held === "function" && new TypeContext(held).hasFilters;
  });
}

/** The views that may see a tree, as a bit for each view's id. */
function viewBitsOf(tree: Tree): readonly number[] {
  const own = tree.visibleViews ?? [];
  if (!tree.isVisibilitySharedWithParent) return own;
  const inherited = viewBitsOf(tree.parent![$changes]!);
  return Array.from({ length: Math.max(own.length, inherited.length) }, (_, at) => own[at]! | inherited[at]!);
}

/**
 * Colyseus checks every change against every client, so a zone ten times the size costs a hundred times as much. This
 * groups the changes by view, and has Colyseus encode each view's own. Every view must be a `ClientView`.
 */
export class PerViewSerializer extends SchemaSerializer<Schema> {
  /** The part of the first state that is the same for every client. */
  private sharedState?: Buffer;
  private canOptimise = false;

  override reset(state: Schema): void {
    scratch ??= [Buffer.alloc(STATE_BUFFER_BYTES), Buffer.alloc(STATE_BUFFER_BYTES)];
    this.fullEncodeBuffer = scratch[0];
    super.reset(state);
    this.encoder.sharedBuffer = scratch[1];
    this.canOptimise = !hasOtherViews(state);
  }

  override applyPatches(clients: Client[], state?: unknown, timing?: never): boolean {
    const { encoder } = this;
    const { root } = encoder;
    const affected = ClientView.takeAltered(root);
    // A joining client is about to get its whole view, and would then be sent it again.
    for (const view of affected) if (view.client.state !== ClientState.JOINED) view.changes.clear();
    const isUsual = this.canOptimise && !timing && root.pendingFilterRefresh.length + root.streamTrees.size === 0;
    const byView = isUsual && this.changesByView();
    if (!byView) {
      this.sharedState = undefined;
      return super.applyPatches(clients, state, timing);
    }

    for (const id of byView.keys()) {
      const view = root.activeViews.get(id)?.deref();
      if (view instanceof ClientView) affected.add(view);
    }
    const all = root.changes.next;
    try {
      for (const view of affected) {
        const { client } = view;
        if (client.view !== view || client.state !== ClientState.JOINED) continue;
        root.changes.next = byView.get(view.id);
        encoder.sharedBuffer[0] = Protocol.ROOM_STATE_PATCH;
        client.raw(encoder.encodeView(view, 1, { offset: 1 }));
      }
    } finally {
      root.changes.next = all;
    }
    encoder.discardChanges();
    return all !== undefined;
  }

  /** Colyseus would search the whole state, twice, for what a joining client sees. */
  override getFullState(client?: Client, timing?: never): Uint8Array {
    const { encoder } = this;
    const view = client?.view;
    if (!(view instanceof ClientView)) return this.encodeUncached(client, timing);
    if (!this.canOptimise || timing || encoder.hasChanges) view.initial = undefined;
    if (!view.stageFullState(encoder.state)) return this.encodeUncached(client, timing);
    this.sharedState ??= this.encodeUncached();
    return Buffer.concat([this.sharedState, encoder.encodeView(view, 0, { offset: 0 })]);
  }

  /** Colyseus's cached state is in a buffer that other rooms overwrite. */
  private encodeUncached(client?: Client, timing?: never): Buffer {
    this.needFullEncode = true;
    return Buffer.from(super.getFullState(client, timing));
  }

  /** For each view's id, a list of changes in the encoder's own format. Nothing, if any change is for every client. */
  private changesByView(): Map<number, Node> | undefined {
    const lists = new Map<number, Node>();
    for (let node = this.encoder.root.changes.tail; node; node = node.prev) {
      const { changeTree, position } = node;
      if (!changeTree.isFiltered) return undefined;
      if (onlyGainedEntries(changeTree)) continue;
      const viewBits = viewBitsOf(changeTree);
      for (let word = 0; word < viewBits.length; word++) {
        for (let bits = viewBits[word]!; bits !== 0; bits &= bits - 1) {
          const id = word * 32 + 31 - Math.clz32(bits & -bits);
          lists.set(id, { changeTree, position, next: lists.get(id) });
        }
      }
    }
    return lists;
  }
}
