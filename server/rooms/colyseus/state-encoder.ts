import { type Client, ClientState, type Room } from "@colyseus/core";
import {
  $changes,
  $refId,
  $values,
  type ChangeTree,
  type Encoder,
  encode,
  type MapSchema,
  Metadata,
  OPERATION,
  Root,
  type Schema,
} from "@colyseus/schema";
import { ZoneState } from "../../protocol/state.js";
import { type FieldEncoder, IdPool, Outbox, Writer } from "./outbox.js";
import { lifecycleOf, serializerOf } from "./room.js";

/** The ids that take one byte or two. They are set aside before the room's own state can use them up. */
const SMALL_IDS = 240;

/** One client's copy of an entry. */
export interface Copy {
  readonly outbox: Outbox;
  slot: number;
}

/** An entry of one of the zone's maps, and the clients that hold it. */
export interface Entry<State extends Schema = Schema, Held extends Copy = Copy> {
  readonly map: MapSchema;
  readonly key: string;
  readonly state: State;
  readonly copies: Held[];
}

const valuesOf = (state: Schema) => (state as unknown as { [$values]: unknown[] })[$values];

/** The number by which a field is sent. */
export const fieldOf = (Type: object, name: string) => Object.keys(Metadata.getFields(Type)).indexOf(name);

type Counting = { nextUniqueId: number };
/** It is kept on the tree because a lookup for each change would cost as much as encoding it. */
type EntryTree = ChangeTree & { entry?: Entry };

const treeOf = (part: object) => part[$changes] as EntryTree;
const refIdOf = (part: object) => (part as Schema)[$refId]!;

const takeId = (root: Root) => (root as unknown as Counting).nextUniqueId++;

/** A second record of changes, which gives out ids from the same count as the room's. */
function rootBeside({ root, context }: Encoder): Root {
  const counter = root as unknown as Counting;
  const set = (id: number) => {
    counter.nextUniqueId = id;
  };
  return Object.defineProperty(new Root(context), "nextUniqueId", { get: () => counter.nextUniqueId, set });
}

/**
 * Sends each client its own part of the maps of a `ZoneState`, in Colyseus's format and with its encoders. Its own
 * `StateView` tests every change against every client, and cannot hold one client's changes back. Here a change is
 * encoded once, and copied to the outboxes of those who hold its entry. Colyseus still sends the rest of the state.
 */
export class StateEncoder {
  /** It records the changes inside the maps, so that the room's serializer never meets them. */
  private readonly root: Root;
  private readonly maps: [field: number, map: MapSchema][];
  private readonly outboxes = new WeakMap<Client, Outbox>();
  /** The sessions that have had an outbox. */
  private readonly sessions = new Set<string>();
  private readonly encoders = new Map<MapSchema, FieldEncoder[]>();
  private readonly sharedIds: IdPool;
  private readonly scratch = new Writer();
  private readonly encoder: Encoder;

  constructor(
    room: Room,
    private readonly state: ZoneState,
  ) {
    const serializer = serializerOf(room);
    this.encoder = serializer.encoder;
    this.root = rootBeside(this.encoder);
    this.sharedIds = new IdPool(() => takeId(this.root));
    this.sharedIds.at(SMALL_IDS);
    this.maps = Object.keys(Metadata.getFields(ZoneState)).flatMap((name, field) =>
      Metadata.hasViewTagAtIndex(treeOf(state).metadata, field) ? [[field, Reflect.get(state, name)]] : [],
    );

    const fullStateOf = serializer.getFullState.bind(serializer);
    serializer.getFullState = (client, timing) => {
      const frame = fullStateOf(client, timing);
      return client && isPartOfState(room, state) ? this.outboxOf(client).completeState(frame) : frame;
    };
    lifecycleOf(room).on("leave", ({ sessionId }) => this.sessions.delete(sessionId));
  }

  /** From the first call, whatever the client is sent goes through it. */
  outboxOf(client: Client): Outbox {
    let outbox = this.outboxes.get(client);
    if (outbox) return outbox;
    // One who reconnects keeps their state, in which the shared ids already stand for other entries.
    outbox = new Outbox(
      client,
      this.sessions.has(client.sessionId) ? new IdPool(() => takeId(this.root)) : this.sharedIds,
    );
    if (client.state !== ClientState.LEAVING) this.sessions.add(client.sessionId);
    this.outboxes.set(client, outbox);
    // A client gets each map at once, even an empty one, so that it can listen to it.
    for (const [field, map] of this.maps) outbox.addMap(refIdOf(this.state), field, refIdOf(map));
    return outbox;
  }

  /** Puts an entry that nobody holds yet into its map. */
  create(entry: Entry): void {
    treeOf(entry.map).root = this.root;
    treeOf(entry.state).entry = entry;
    entry.map.set(entry.key, entry.state);
  }

  /** Takes an entry from its map, and from every client. */
  delete(entry: Entry): void {
    for (const copy of [...entry.copies]) this.hide(entry, copy);
    entry.map.delete(entry.key);
    // Colyseus keeps the last schema that it attached, which must not keep the zone.
    treeOf(entry.state).entry = undefined;
  }

  /** Gives a client an entry as it is now. */
  show<Held extends Copy>({ map, key, state, copies }: Entry<Schema, Held>, copy: Held): void {
    const { scratch } = this;
    const values = valuesOf(state);
    const encoders = this.encodersOf(map, state);
    this.encodeChanges();
    scratch.clear();
    // Most entries have only numbers and text, which are read faster from the values alone.
    let isFlat = true;
    for (let field = 0; field < values.length && isFlat; field++) {
      const value = values[field];
      if (typeof value === "object") isFlat = false;
      else if (value !== undefined) scratch.field(field, value, encoders[field]!);
    }
    if (!isFlat) {
      scratch.clear();
      this.encodeFields(treeOf(state), true);
      treeOf(state).forEachChildWithCtx(this, encodeChild);
      // The maps inside it keep their ids, so the client must first have forgotten any earlier copy.
      if (copy.outbox.hasRemoved(state)) copy.outbox.endPatch();
    }
    copy.slot = copy.outbox.add(refIdOf(map), key, state, scratch);
    copies.push(copy);
  }

  hide<Held extends Copy>({ map, copies }: Entry<Schema, Held>, copy: Held): void {
    const last = copies.pop()!;
    if (last !== copy) copies[copies.indexOf(copy)] = last;
    copy.outbox.remove(refIdOf(map), copy.slot);
  }

  /** Sets a field of text, and tells those who hold its entry. It spares the commonest change Colyseus's bookkeeping. */
  setText({ state, copies }: Entry, field: number, text: string): void {
    const { scratch } = this;
    const values = valuesOf(state);
    if (values[field] === text) return;
    values[field] = text;
    if (copies.length === 0) return;
    scratch.clear();
    scratch.field(field, text, encode.string);
    for (const { outbox, slot } of copies) outbox.write(slot, scratch);
  }

  /** Copies every change so far to the outboxes of those who hold its entry. */
  encodeChanges(): void {
    const { scratch, root } = this;
    const { changes } = root;
    while (changes.next) {
      const tree: EntryTree = changes.next.changeTree;
      let owner = tree;
      while (!owner.entry && owner.parent) owner = treeOf(owner.parent);
      if (owner.entry?.copies.length && tree.has()) {
        scratch.clear();
        if (tree !== owner) scratch.switchTo(refIdOf(tree.ref));
        this.encodeFields(tree, false);
        for (const { outbox, slot } of owner.entry.copies) outbox.write(slot, scratch, tree !== owner);
      }
      root.removeFromQueue(tree);
      tree.endEncode();
    }
  }

  /** Whether anything has been written for a client since this was last asked. */
  takeNews(outbox: Outbox): boolean {
    this.encodeChanges();
    const { hasNews } = outbox;
    outbox.hasNews = false;
    return hasNews;
  }

  /** Adds a part of an entry to `scratch`, with all its own parts. */
  encodePart(tree: ChangeTree): void {
    const { scratch } = this;
    scratch.switchTo(refIdOf(tree.ref));
    this.encodeFields(tree, true);
    tree.forEachChildWithCtx(this, encodeChild);
  }

  private encodersOf(map: MapSchema, state: Schema): FieldEncoder[] {
    if (!this.encoders.has(map)) this.encoders.set(map, treeOf(state).encDescriptor.encoders as FieldEncoder[]);
    return this.encoders.get(map)!;
  }

  private encodeFields(tree: ChangeTree, isWhole: boolean): void {
    const { scratch, encoder } = this;
    const start = scratch.offset;
    const write = (index: number, operation = OPERATION.ADD) =>
      tree.encDescriptor.encoder(encoder, scratch.bytes, tree, index, operation, scratch, isWhole, false);
    if (isWhole) tree.forEachLive(write);
    else tree.forEach(write);
    // Colyseus's functions go on counting past the end of the bytes.
    if (scratch.offset <= scratch.bytes.length) return;
    scratch.reserve(0);
    scratch.offset = start;
    this.encodeFields(tree, isWhole);
  }
}

const encodeChild = (encoder: StateEncoder, child: ChangeTree) => encoder.encodePart(child);

/** The public way would be to search the room's whole state, at every patch. */
export function isPartOfState(room: Room, part: Schema): boolean {
  const root = part[$changes]?.root;
  return root !== undefined && root === (room.state as Schema | undefined)?.[$changes]?.root;
}

/** Whether Colyseus sends a part of the state only to the clients whose `StateView` has it. */
export const isBehindView = (part: Schema) => treeOf(part).isFiltered;
