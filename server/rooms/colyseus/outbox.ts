import { type Client, ClientState, Protocol, ProtocolModifier } from "@colyseus/core";
import { encode, OPERATION } from "@colyseus/schema";

// A patch is a run of operations. This byte and a reference id say which schema or map the next ones are for.
const SWITCH_TO_STRUCTURE = 255;
/** No number takes more, and no operation's own bytes. */
const SHORT = 16;
const USUAL_BYTES = 256;
const EMPTY_PATCH = Uint8Array.of(Protocol.ROOM_STATE_PATCH);

export type FieldEncoder = (bytes: Uint8Array, value: never, at: { offset: number }) => unknown;

/** Bytes being written, in the form that Colyseus's encoding functions take. */
export class Writer {
  bytes = new Uint8Array(USUAL_BYTES);
  offset = 0;
  private structure = -1;

  reserve(more: number): void {
    if (this.offset + more <= this.bytes.length) return;
    const { bytes } = this;
    this.bytes = new Uint8Array(2 * (this.offset + more));
    this.bytes.set(bytes);
  }

  switchTo(refId: number): void {
    this.reserve(SHORT);
    if (refId === this.structure) return;
    this.structure = refId;
    this.bytes[this.offset++] = SWITCH_TO_STRUCTURE;
    encode.number(this.bytes, refId, this);
  }

  /** An operation on the current structure, with its first number. */
  operation(code: number, number: number): void {
    this.reserve(SHORT);
    this.bytes[this.offset++] = code;
    encode.number(this.bytes, number, this);
  }

  /** Sets a field of the current structure to a number, a flag or text. */
  field(index: number, value: unknown, encoder: FieldEncoder): void {
    this.reserve(typeof value === "string" ? 3 * value.length + SHORT : SHORT);
    this.bytes[this.offset++] = OPERATION.ADD | index;
    encoder(this.bytes, value as never, this);
  }

  append(other: Writer): void {
    this.reserve(other.offset);
    this.offset = other.copyTo(this.bytes, this.offset);
    if (other.structure >= 0) this.structure = other.structure;
  }

  /** Returns where the copy ends. For so few bytes, a loop is faster than `set`. */
  copyTo(target: Uint8Array, at: number): number {
    const { bytes, offset } = this;
    for (let index = 0; index < offset; index++) target[at + index] = bytes[index]!;
    return at + offset;
  }

  clear(): void {
    this.offset = 0;
    this.structure = -1;
    if (this.bytes.length > 32 * USUAL_BYTES) this.bytes = new Uint8Array(USUAL_BYTES);
  }
}

/**
 * Reference ids for the entries that clients hold. Each client numbers its own from the start, since small ids take
 * fewer bytes.
 */
export class IdPool {
  private readonly ids: number[] = [];

  constructor(private readonly nextId: () => number) {}

  at(slot: number): number {
    while (this.ids.length <= slot) this.ids.push(this.nextId());
    return this.ids[slot]!;
  }
}

/**
 * What one client has yet to be sent of a zone's state. It goes when it is flushed, or with any frame that the client
 * is sent before then, so no message arrives ahead of the state that it speaks of.
 */
export class Outbox {
  /** Whether anything has been written since this was last cleared. */
  hasNews = false;
  /** Called after each flush. */
  onFlush: (() => void) | undefined = undefined;
  /** Entries come and go before any is written to, which saves switching back to their map for each. */
  private readonly entries = new Writer();
  private readonly fields = new Writer();
  /** How many times `fields` has been emptied, and for each slot what that count was when it was last written to. */
  private emptied = 0;
  private readonly writtenAt: number[] = [];
  /** The entry in each slot. */
  private readonly held: (object | undefined)[] = [];
  private firstFree = 0;
  /** A client forgets an id only at the end of the patch that removes its entry. */
  private readonly retired: number[] = [];
  /** Patches that have been ended, and not yet sent. */
  private readonly ended: Uint8Array[] = [];
  private readonly raw: Client["raw"];

  constructor(
    readonly client: Client,
    private readonly ids: IdPool,
  ) {
    this.raw = client.raw.bind(client);
    client.raw = (frame, options, callback) => {
      const code = frame[0]! & ~ProtocolModifier.TIMED;
      if (code === Protocol.ROOM_STATE_PATCH) return this.flush(frame);
      if (code !== Protocol.ROOM_STATE) this.flush();
      this.raw(frame, options, callback);
      if (code === Protocol.ROOM_STATE) this.flush();
    };
  }

  /** Whether the entry has been removed in the patch that is being written. */
  hasRemoved(entry: object): boolean {
    return this.retired.some((slot) => this.held[slot] === entry);
  }

  /** Gives the client an empty map as a field of a schema. */
  addMap(schema: number, field: number, map: number): void {
    this.entries.switchTo(schema);
    this.entries.operation(OPERATION.ADD | field, map);
  }

  /** Gives the client an entry of a map. Returns its slot, for `write` and `remove`. */
  add(map: number, key: string, entry: object, fields: Writer): number {
    const { entries, held } = this;
    while (held[this.firstFree]) this.firstFree++;
    const slot = this.firstFree;
    held[slot] = entry;
    const id = this.ids.at(slot);
    entries.switchTo(map);
    entries.operation(OPERATION.ADD, id);
    entries.reserve(3 * key.length + SHORT);
    encode.string(entries.bytes, key, entries);
    encode.number(entries.bytes, id, entries);
    this.write(slot, fields);
    return slot;
  }

  /** Those that are for a part of the entry must begin by saying which. */
  write(slot: number, fields: Writer, areForPart = false): void {
    if (!areForPart) this.fields.switchTo(this.ids.at(slot));
    this.fields.append(fields);
    this.writtenAt[slot] = this.emptied;
    this.hasNews = true;
  }

  remove(map: number, slot: number): void {
    // A client calls its listeners in this order, and must call none of an entry's after its removal.
    if (this.writtenAt[slot] === this.emptied) {
      this.entries.append(this.fields);
      this.emptyFields();
    }
    this.entries.switchTo(map);
    this.entries.operation(OPERATION.DELETE, this.ids.at(slot));
    this.retired.push(slot);
    this.hasNews = true;
  }

  /** What is written from now on goes in a patch of its own. */
  endPatch(): void {
    this.ended.push(this.drainAfter(EMPTY_PATCH));
  }

  /** Joins the outbox to the client's first state. Any later patches wait for a flush. */
  completeState(frame: Uint8Array): Uint8Array {
    const first = this.ended.shift();
    return first ? Buffer.concat([frame, first.subarray(1)]) : this.drainAfter(frame);
  }

  private emptyFields(): void {
    this.fields.clear();
    this.emptied++;
  }

  private drainAfter(frame: Uint8Array): Uint8Array {
    const { entries, fields, retired } = this;
    if (entries.offset + fields.offset === 0) return frame;
    const whole = Buffer.allocUnsafe(frame.length + entries.offset + fields.offset);
    whole.set(frame);
    fields.copyTo(whole, entries.copyTo(whole, frame.length));
    entries.clear();
    this.emptyFields();
    for (const slot of retired) {
      this.held[slot] = undefined;
      this.firstFree = Math.min(this.firstFree, slot);
    }
    retired.length = 0;
    return whole;
  }

  /** `patch` is the room's own. Colyseus sends an empty one to each client that saw none of the changes. */
  flush(patch: Uint8Array = EMPTY_PATCH): void {
    if (this.client.state !== ClientState.JOINED) return;
    while (this.ended.length > 0) this.raw(this.ended.shift()!);
    const frame = this.drainAfter(patch);
    if (frame.length > 1) this.raw(frame);
    this.onFlush?.();
  }
}
