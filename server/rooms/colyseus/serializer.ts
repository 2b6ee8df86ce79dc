import { type Client, ClientState, Protocol, SchemaSerializer } from "@colyseus/core";
import { $changes, MapSchema, Metadata, OPERATION, type Schema, type StateView, TypeContext } from "@colyseus/schema";
import { ZoneState } from "../../protocol/state.js";
import { STATE_BUFFER_BYTES } from "./room.js";
import { ClientView } from "./views.js";

type Tree = Parameters<StateView["isVisible"]>[0];
type Node = NonNullable<Tree["changesNode"]>;

/** Rooms encode one at a time, so they share their two large buffers. */
let scratch: [Buffer, Buffer] | undefined;

/** `StateView.add` tells a client of a new entry of a filtered map, so the map's own news of it concerns nobody. */
function onlyGainedEntries(tree: Tree): boolean {
  if (tree.isNew || tree.isVisibilitySharedWithParent || tree.subscribedViews || !(tree.ref instanceof MapSchema))
    return false;
  let onlyGained = true;
  tree.forEach((index, operation) => {
    onlyGained &&= operation === OPERATION.ADD && typeof tree.getValue(index) === "object";
  });
  return onlyGained;
}

/** A subclass's views may have tags, subscriptions and arrays, of which the short cuts below know nothing. */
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
function audienceOf(tree: Tree): readonly number[] {
  const own = tree.visibleViews ?? [];
  if (!tree.isVisibilitySharedWithParent) return own;
  const inherited = audienceOf(tree.parent![$changes]!);
  return Array.from({ length: Math.max(own.length, inherited.length) }, (_, at) => own[at]! | inherited[at]!);
}

/**
 * Colyseus goes through every change for every client, so a zone of ten times the size would cost a hundred times as
 * much. This sorts the changes by who sees them, and lets Colyseus encode each client's own. Every view must be a `ClientView`.
 */
export class PerViewSerializer extends SchemaSerializer<Schema> {
  /** The part of the first state that is the same for every client. */
  private forEveryone?: Buffer;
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
    const concerned = ClientView.takeAltered(root);
    // A joining client is about to get its whole view, and would then be sent it again.
    for (const view of concerned) if (view.client.state !== ClientState.JOINED) view.changes.clear();
    const isUsual = this.canOptimise && !timing && root.pendingFilterRefresh.length + root.streamTrees.size === 0;
    const byView = isUsual && this.changesByView();
    if (!byView) {
      this.forEveryone = undefined;
      return super.applyPatches(clients, state, timing);
    }

    for (const id of byView.keys()) {
      const view = root.activeViews.get(id)?.deref();
      if (view instanceof ClientView) concerned.add(view);
    }
    const all = root.changes.next;
    try {
      for (const view of concerned) {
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
    if (!(view instanceof ClientView)) return this.encodeAfresh(client, timing);
    if (!this.canOptimise || timing || encoder.hasChanges) view.initial = undefined;
    if (!view.stageFullState(encoder.state)) return this.encodeAfresh(client, timing);
    this.forEveryone ??= this.encodeAfresh();
    return Buffer.concat([this.forEveryone, encoder.encodeView(view, 0, { offset: 0 })]);
  }

  /** What Colyseus has kept is in a buffer that other rooms use too. */
  private encodeAfresh(client?: Client, timing?: never): Buffer {
    this.needFullEncode = true;
    return Buffer.from(super.getFullState(client, timing));
  }

  /** A list like the encoder's own for each view's id, or nothing if some change is for everyone. */
  private changesByView(): Map<number, Node> | undefined {
    const lists = new Map<number, Node>();
    for (let node = this.encoder.root.changes.tail; node; node = node.prev) {
      const { changeTree, position } = node;
      if (!changeTree.isFiltered) return undefined;
      if (onlyGainedEntries(changeTree)) continue;
      const audience = audienceOf(changeTree);
      for (let word = 0; word < audience.length; word++) {
        for (let bits = audience[word]!; bits !== 0; bits &= bits - 1) {
          const id = word * 32 + 31 - Math.clz32(bits & -bits);
          lists.set(id, { changeTree, position, next: lists.get(id) });
        }
      }
    }
    return lists;
  }
}
