import { EventEmitter } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { isDeepStrictEqual } from "node:util";
import { type Client, matchMaker, Protocol, Room } from "@colyseus/core";
import { Decoder } from "@colyseus/schema";
import { WebSocketClient } from "@colyseus/ws-transport";
import { UserError } from "../../formats/user-error.js";
import { BagState, ZoneState } from "../../protocol/state.js";
import { aroundEachPatch, captureInterval, countFallbackHandlers, enlargeStateBuffers, lifecycleOf } from "./room.js";
import { RoomLoop } from "./room-loop.js";
import { RoomTimers } from "./room-timers.js";
import { exemptNextFrame, interceptFrames, onErrorReply, socketOf } from "./socket.js";
import { type Copy, isPartOfState, type Entry as MapEntry, StateEncoder } from "./state-encoder.js";

// This folder relies on parts of Colyseus that any release may change. Each check here tries some of them on a
// throwaway room, so that a server refuses to start rather than send wrong state.

/** The versions that the tests run on. */
export const TESTED_VERSIONS = {
  "@colyseus/core": "0.18.17",
  "@colyseus/schema": "5.0.34",
  "@colyseus/ws-transport": "0.18.4",
  "@colyseus/redis-presence": "0.18.5",
};
type Package = keyof typeof TESTED_VERSIONS;
type Entry = "ZoneRoom" | "attachNpcs";

/** The private methods with which the matchmaker and the transport drive a room. */
type Driven = { __init(): void; _onMessage(client: Client, frame: Buffer): void };

/** A real client on a fake socket. It decodes its state as an SDK does. */
class Peer {
  readonly state = new ZoneState();
  readonly frames: Uint8Array[] = [];
  private readonly decoder = new Decoder(this.state);
  readonly socket = Object.assign(new EventEmitter(), { send: (frame: Uint8Array) => this.receive(frame) });
  readonly client: Client = new WebSocketClient("peer", this.socket as never);

  constructor(private readonly room: Room) {
    room.clients.push(this.client);
  }

  send(...bytes: number[]): void {
    (this.room as unknown as Driven)._onMessage(this.client, Buffer.from(bytes));
  }

  /** Whether it has exactly these bags, as they are on the server. */
  has(...keys: string[]): boolean {
    const { bags } = this.room.state as ZoneState;
    const expected = Object.fromEntries(keys.map((key) => [key, bags.get(key)!.toJSON()]));
    return isDeepStrictEqual(this.state.bags.toJSON(), expected);
  }

  private receive(frame: Uint8Array): void {
    this.frames.push(Buffer.from(frame));
    if (frame[0] === Protocol.ROOM_STATE || frame[0] === Protocol.ROOM_STATE_PATCH)
      this.decoder.decode(frame, { offset: 1 });
  }
}

function sendsEachClientItsOwn(room: Room): boolean {
  const state = new ZoneState({ zone: "before" });
  room.state = state;
  enlargeStateBuffers(room);
  const encoder = new StateEncoder(room, state);
  const [first, second, secret] = ["first", "second", "secret"].map((key) => {
    const entry: MapEntry<BagState> = { map: state.bags, key, state: new BagState(), copies: [] };
    entry.state.coins.set(key, 1);
    encoder.create(entry);
    return entry;
  }) as [MapEntry<BagState>, MapEntry<BagState>, MapEntry<BagState>];
  const peer = new Peer(room);
  const copy = (): Copy => ({ outbox: encoder.outboxOf(peer.client), slot: 0 });
  encoder.show(first, copy());
  peer.send(Protocol.JOIN_ROOM);
  if (!peer.has("first")) return false;

  encoder.show(second, copy());
  encoder.delete(first);
  for (const entry of [second, secret]) entry.state.coins.set(`more ${entry.key}`, 2);
  encoder.encodeChanges();
  state.zone = "after";
  room.broadcastPatch();
  const knowsItsState = isPartOfState(room, state) && !isPartOfState(room, new ZoneState());
  return (
    peer.has("second") && peer.state.zone === "after" && !Buffer.concat(peer.frames).includes("secret") && knowsItsState
  );
}

function holdsEveryFrame(room: Room): boolean {
  const state = new ZoneState({ zone: "before" });
  room.state = state;
  const peer = new Peer(room);
  const held: Buffer[] = [];
  let errors = 0;
  const send = interceptFrames(peer.client, (frame) => held.push(frame) > 0);
  onErrorReply(peer.client, () => errors++);
  peer.send(Protocol.JOIN_ROOM);
  state.zone = "after";
  room.broadcastPatch();
  peer.client.send("message");
  // Request 1, of the type 2, which has no handler.
  peer.send(Protocol.ROOM_REQUEST, 1, 2);
  if (peer.frames.length > 0 || held.length !== 4) return false;
  for (const frame of held) send(frame);
  return errors === 1 && peer.state.zone === "after" && socketOf(peer.client) === (peer.socket as unknown);
}

function stopsOwnTimers(room: Room): boolean {
  const countTimers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
  const before = countTimers();
  new RoomLoop(room).start({ clock: { now: () => 0, at: () => () => {} }, wake() {}, run() {} });
  room.patchRate = null;
  room.setTimestep(() => {});
  return countTimers() === before;
}

function countsMessagesAndHandlers(room: Room): boolean {
  const peer = new Peer(room);
  room.maxMessagesPerSecond = 1;
  for (let ping = 0; ping < 4; ping++) {
    exemptNextFrame(peer.client);
    peer.send(Protocol.PING);
  }
  room.onMessage("*", () => {});
  return peer.frames.length === 4 && countFallbackHandlers(room) === 1;
}

function runsTimersOnHostClock(room: Room): boolean {
  let [now, wakeAt, calls] = [0, 0, 0];
  const at = (time: number) => {
    wakeAt = time;
    return () => {};
  };
  const timers = new RoomTimers(room.clock, { now: () => now, at }, () => {});
  room.clock.setTimeout(() => calls++, 60_000);
  now = wakeAt;
  timers.fire();
  return now === 60_000 && calls === 1;
}

function wrapsTimedPatches(room: Room): boolean {
  let patches = 0;
  const timer = captureInterval(() => {
    room.patchRate = 50;
  });
  aroundEachPatch(room, () => ++patches > 0);
  timer?.step();
  return patches === 1;
}

const [CORE, SCHEMA, TRANSPORT] = ["@colyseus/core", "@colyseus/schema", "@colyseus/ws-transport"] as const;

/** The packages that it tries, what is wrong if it fails, and the check. */
type Check = [Package[], string, (room: Room) => boolean];

const OWN_PART: Check = [
  [CORE, SCHEMA],
  "a client does not decode just its own part of the state",
  sendsEachClientItsOwn,
];

const CHECKS: Record<Entry, Check[]> = {
  ZoneRoom: [
    ...(["setup", "accept", "handleCreateRoom", "reserveSeatFor", "reconnect"] as const).map(
      (name): Check => [[CORE], `it has no matchMaker.${name}`, () => name in matchMaker],
    ),
    [[CORE], "a room keeps a timer that cannot be taken over", stopsOwnTimers],
    [[CORE], "a room counts its messages or keeps its handlers in another way", countsMessagesAndHandlers],
    [[CORE], "a room's timers do not follow clock.now", runsTimersOnHostClock],
    [[CORE, TRANSPORT], "frames do not all pass through client.raw and client.enqueueRaw", holdsEveryFrame],
    OWN_PART,
  ],
  attachNpcs: [
    [[CORE], "a room's patch timer does not call broadcastPatch", wrapsTimedPatches],
    [[CORE], "a room does not announce its end on _events", (room) => lifecycleOf(room).listenerCount("dispose") > 0],
    OWN_PART,
  ],
};

/** These packages do not export their package.json. A bundle has none, and in CommonJS no `import.meta.url` either. */
function installedVersion(name: Package): string {
  const folders = (import.meta.url ? createRequire(import.meta.url).resolve.paths(name) : null) ?? [];
  const file = folders.map((folder) => `${folder}/${name}/package.json`).find(existsSync);
  return file ? JSON.parse(readFileSync(file, "utf8")).version : "(version unknown)";
}

export function incompatible(packages: Package[], difference: string): UserError {
  const installed = packages.map((name) => `${name} ${installedVersion(name)}`).join(" and ");
  const tested = packages.map((name) => `${name}@${TESTED_VERSIONS[name]}`).join(" ");
  return new UserError(`Populace cannot run on ${installed}: ${difference}. Update Populace, or install ${tested}.`);
}

/** Throws if Colyseus differs in anything that this way of running NPCs relies on. */
export function runChecks(entry: Entry): void {
  for (const [packages, difference, passes] of CHECKS[entry]) {
    const room = Object.assign(new Room(), { autoDispose: false });
    let cause = "";
    try {
      // The throwaway room must leave no timer running.
      captureInterval(() => (room as unknown as Driven).__init());
      if (passes(room)) continue;
    } catch (error) {
      cause = ` (${(error as Error).message})`;
    }
    throw incompatible(packages, difference + cause);
  }
}

const passed = new Set<Entry>();

/** Runs the checks, unless they have passed in this process. */
export function checkColyseus(entry: Entry): void {
  if (!passed.has(entry)) runChecks(entry);
  passed.add(entry);
}
