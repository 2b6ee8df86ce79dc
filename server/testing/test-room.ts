import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { matchMaker, type Room, Server } from "@colyseus/core";
import type { Room as ClientRoom } from "@colyseus/sdk";
import type { ColyseusTestServer } from "@colyseus/testing";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { npcsOf } from "../attach/npcs.js";
import { withPort } from "../rooms/colyseus/matchmaker.js";
import { captureInterval, prepareProcess } from "../rooms/colyseus/room.js";
import { setTimeSource } from "../rooms/colyseus/room-timers.js";
import { type ManualClock, type TestClock, testClock } from "./clocks.js";
import { importTesting } from "./import-testing.js";

/** A request that is answered at once. Its reply follows all that the client was sent before. */
const ECHO = "populace:echo";

/** The same room, with its timestep, its `clock` and its patches on a test's clock. `live` holds each while it runs. */
function withManualClock(GameRoom: new () => Room, clock: ManualClock, live: Set<Room>): new () => Room {
  return class extends GameRoom {
    #stopStepping?: () => void;
    #stopPatching?: () => void;

    constructor() {
      super();
      const origin = Date.now() - clock.now();
      setTimeSource(this.clock, () => origin + clock.now());
      this.onMessage(ECHO, () => true);
      const { onCreate, onDispose } = this;
      this.onCreate = async (options) => {
        await onCreate?.call(this, options);
        // An hour's messages can come within one second.
        this.maxMessagesPerSecond = Number.POSITIVE_INFINITY;
        live.add(this);
        this.#stopPatching = clock.every(
          () => this.patchRate || 50,
          () => (this.patchRate ? this.broadcastPatch() : this.#stopStepping || this.clock.tick()),
        );
      };
      this.onDispose = () => {
        live.delete(this);
        this.#stopStepping?.();
        this.#stopPatching?.();
        return onDispose?.call(this);
      };
    }

    override setTimestep(...settings: Parameters<Room["setTimestep"]>): void {
      this.#step(() => super.setTimestep(...settings));
    }

    override setFixedTimestep(...settings: Parameters<Room["setFixedTimestep"]>): void {
      this.#step(() => super.setFixedTimestep(...settings));
    }

    #step(start: () => void): void {
      const interval = captureInterval(start);
      this.#stopStepping?.();
      this.#stopStepping = interval && clock.every(() => Math.max(1, interval.period), interval.step);
    }
  };
}

const ROOM_NAME = "room";

/** A client of the Colyseus SDK. `now()` is the NPCs' clock, and `messages` holds all that it has no handler for. */
export type TestClient<GameRoom extends Room> = ClientRoom<GameRoom, GameRoom["state"]> & {
  now(): number;
  messages: { type: string | number; message: unknown }[];
};

export interface TestRoomOptions {
  /** For the room's `onCreate`. */
  options?: object;
  /** For `attachNpcs`, unless the room gives one. */
  seed?: string | number;
  /** `console`, unless given. */
  logger?: Pick<Console, "debug" | "info" | "warn" | "error" | "trace">;
}

/** Not through `@colyseus/testing`: in a CommonJS game under tsx, importing that gives it another matchmaker. */
async function createRoom<GameRoom extends Room>(options: object = {}): Promise<GameRoom> {
  const { roomId } = await matchMaker.createRoom(ROOM_NAME, options);
  return matchMaker.getLocalRoomById(roomId) as GameRoom;
}

/** A game's own room on a real server on 127.0.0.1. Its NPCs, timestep and `clock` move only when they are told to. */
export class TestRoom<GameRoom extends Room> {
  private readonly clients: TestClient<GameRoom>[] = [];

  constructor(
    /** On the server. */
    readonly room: GameRoom,
    readonly clock: TestClock,
    /** The same server, as `@colyseus/testing` wraps it. */
    readonly colyseus: ColyseusTestServer,
    private readonly live: ReadonlySet<Room>,
  ) {}

  /** Another room of the same class, on the same clock. */
  createRoom(options?: object): Promise<GameRoom> {
    return createRoom(options);
  }

  /** `options` are for `onAuth` and `onJoin`. It resolves once the client has the NPCs around it. */
  async join(options?: object, room = this.room): Promise<TestClient<GameRoom>> {
    return this.admit(await this.colyseus.sdk.joinById(room.roomId, options));
  }

  /** Takes up the session of a client that has dropped, in a room that allows it. */
  async reconnect({ reconnectionToken }: TestClient<GameRoom>): Promise<TestClient<GameRoom>> {
    return this.admit(await this.colyseus.sdk.reconnect(reconnectionToken));
  }

  /** Lets the room handle what has been sent to it, moves the clock, and waits until every client has the outcome. */
  async advance(seconds: number): Promise<void> {
    await this.echo();
    await this.clock.pass(seconds);
    await this.settle();
  }

  /** The same, with no time passing. */
  async settle(): Promise<void> {
    await this.echo();
    for (const room of this.live) room.broadcastPatch();
    await this.echo();
  }

  async close(): Promise<void> {
    // A shutdown counts as a drop, at which a room's `allowReconnection` would reject.
    await Promise.all([...this.live].map((room) => room.disconnect()));
    await this.colyseus.shutdown();
    this.clock.release();
  }

  private async admit(joined: ClientRoom): Promise<TestClient<GameRoom>> {
    const room = matchMaker.getLocalRoomById(joined.roomId);
    const additions = { now: () => npcsOf(room)?.now() ?? this.clock.now(), messages: [] };
    const client = Object.assign(joined, additions) as unknown as TestClient<GameRoom>;
    joined.onMessage("*", (type, message) => client.messages.push({ type, message }));
    // It would do so on the real clock.
    joined.reconnection.enabled = false;
    this.clients.push(client);
    await this.settle();
    return client;
  }

  private async echo(): Promise<void> {
    const connected = this.clients.filter(({ connection }) => connection.isOpen);
    // A request fails if the room sends its client away meanwhile.
    await Promise.allSettled(connected.map((client) => (client as ClientRoom).request(ECHO)));
  }
}

/** It needs `@colyseus/testing`. Colyseus allows one running server in a process, so `close` each before the next. */
export async function testRoom<GameRoom extends Room>(
  RoomClass: new () => GameRoom,
  { options, seed, logger = console }: TestRoomOptions = {},
): Promise<TestRoom<GameRoom>> {
  prepareProcess();
  // Loaded here, because it is optional and patches Colyseus's classes.
  const { ColyseusTestServer } = await importTesting();
  const clock = testClock({ seed });
  const live = new Set<Room>();
  const http = createServer();
  const transport = new WebSocketTransport({ server: http, pingInterval: 0 });
  const server = new Server({ transport, logger, greet: false, gracefullyShutdown: false });
  server.define(ROOM_NAME, withManualClock(RoomClass, clock, live));
  try {
    await server.listen(0, "127.0.0.1");
    const colyseus = new ColyseusTestServer(withPort(server, (http.address() as AddressInfo).port));
    return new TestRoom(await createRoom<GameRoom>(options), clock, colyseus, live);
  } catch (error) {
    await server.gracefullyShutdown(false);
    clock.release();
    throw error;
  }
}
