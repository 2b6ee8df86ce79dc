import { Client, type Room } from "@colyseus/sdk";
import {
  type Hello,
  type JoinReply,
  type JoinRequest,
  MAX_COMMAND_LENGTH,
  type Outcome,
  SEAT_REPLACED,
  type ZoneEvent,
} from "./messages.js";
import {
  type BagState,
  type DialogState,
  type JournalState,
  type PlayerState,
  type SheetState,
  type ShopState,
  ZoneState,
} from "./state.js";

const CLOCK_CHECK_MS = 60_000;
const JOIN_RETRY_DELAYS_MS = [250, 1000, 2000, 4000, 8000];

export type GameRoom = Room<unknown, ZoneState>;

/** `replaced`: the player signed in elsewhere. `lost`: every attempt to resume failed. */
export type ConnectionStatus = "connected" | "reconnecting" | "replaced" | "lost" | "left";

export interface GameSignals {
  /** Something happened to the player or in their sight. */
  event: ZoneEvent;
  /** `room` is a new room, after a door or a long drop. Its state is complete. */
  room: GameRoom;
  status: ConnectionStatus;
}

/** The server answered, and said no. */
export class JoinError extends Error {}

/** Closes a room. A retry that the SDK has already scheduled cannot be stopped, so that is closed if it gets through. */
async function abandon(room: GameRoom, forGood: boolean): Promise<void> {
  Object.assign(room.reconnection, { enabled: false, maxRetries: 0 });
  room.onReconnect(() => queueMicrotask(() => room.leave(forGood)));
  if (room.connection.isOpen) await room.leave(forGood);
}

/** One player's connection, which follows them through doors and dropped sockets. */
export class Game {
  /** The joined Colyseus room of the zone that the player is in now. */
  room!: GameRoom;
  /** The player's name, which the server numbers if it is taken. */
  id = "";
  /** A secret. `connect(url, { token })` resumes this player. */
  token = "";
  status: ConnectionStatus = "reconnecting";

  private readonly sdk: Client;
  private readonly listeners: { [Signal in keyof GameSignals]: Set<(value: GameSignals[Signal]) => void> } = {
    event: new Set(),
    room: new Set(),
    status: new Set(),
  };
  private clockOffset = 0;
  private clockCheck?: ReturnType<typeof setInterval>;
  private moving?: Promise<void>;

  private constructor(private readonly url: string) {
    this.sdk = new Client(url);
  }

  static async open(url: string, request: JoinRequest): Promise<Game> {
    const game = new Game(url.replace(/^ws/, "http").replace(/\/+$/, ""));
    await game.takeSeat(request);
    game.clockCheck = setInterval(game.sync, CLOCK_CHECK_MS);
    return game;
  }

  get me(): PlayerState | undefined {
    return this.room.state.players.get(this.id);
  }

  get bag(): BagState | undefined {
    return this.room.state.bags.get(this.id);
  }

  get sheet(): SheetState | undefined {
    return this.room.state.sheets.get(this.id);
  }

  get dialog(): DialogState | undefined {
    return this.room.state.dialogs.get(this.id);
  }

  get shop(): ShopState | undefined {
    return this.room.state.shops.get(this.id);
  }

  get journal(): JournalState | undefined {
    return this.room.state.journals.get(this.id);
  }

  /** The server's clock in milliseconds, for `positionAt`. */
  now = (): number => performance.now() + this.clockOffset;

  /** Runs a line such as `goto 12 9`. By the time it resolves, the state shows what it did. Rejects while offline. */
  command = async (line: string): Promise<Outcome> => {
    await this.moving;
    // One character too many still gets the server's refusal, where a very long line would close the connection.
    return this.room.request<string, Outcome>("command", line.slice(0, MAX_COMMAND_LENGTH + 1));
  };

  /** Resolves when all that the server has sent so far has arrived, and any door that it announced has been taken. */
  sync = async (): Promise<void> => {
    // A failure means a dropped socket or a door, and either ends in another greeting.
    await this.greet(this.room).catch(() => {});
    await this.moving;
  };

  /** Returns a function that stops the listening. */
  on = <Signal extends keyof GameSignals>(signal: Signal, listener: (value: GameSignals[Signal]) => void) => {
    this.listeners[signal].add(listener);
    return () => void this.listeners[signal].delete(listener);
  };

  leave = async (): Promise<void> => {
    this.end("left");
    await this.moving;
    await abandon(this.room, true);
  };

  private async takeSeat(request: JoinRequest): Promise<void> {
    const response = await fetch(`${this.url}/api/join`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(request),
    });
    if (!response.ok) throw new JoinError(await response.text());
    const { seat, token } = (await response.json()) as JoinReply;
    this.token = token;
    const room: GameRoom = await this.sdk.consumeSeatReservation(seat, ZoneState);
    // These few quick retries keep the same room. After them, the token finds the player a new seat.
    Object.assign(room.reconnection, { minUptime: 0, maxRetries: 6 });
    const early: ZoneEvent[] = [];
    let mustTravel = false;
    room.onMessage<ZoneEvent[]>("events", (events) => {
      if (room !== this.room) early.push(...events);
      else for (const event of events) this.tell("event", event);
    });
    room.onMessage("travel", () => {
      if (room === this.room) this.move();
      else mustTravel = true;
    });
    await this.greet(room).catch(async (error) => {
      await abandon(room, false);
      throw error;
    });
    if (mustTravel) return this.takeSeat({ name: this.id, token });

    this.room = room;
    this.watch(room);
    this.setStatus("connected");
    this.tell("room", room);
    for (const event of early) this.tell("event", event);
  }

  private watch(room: GameRoom): void {
    const isCurrent = () => room === this.room && !this.moving;
    room.onDrop(() => isCurrent() && this.setStatus("reconnecting"));
    room.onReconnect(async () => {
      await Promise.resolve(); // the SDK confirms the seat just after this callback
      await this.greet(room).then(
        () => this.setStatus("connected"),
        () => {}, // dropped again
      );
    });
    room.onLeave((code) => {
      if (!isCurrent()) return;
      if (code === SEAT_REPLACED) this.end("replaced");
      else if (this.status === "reconnecting") this.move();
      else this.end(code === 4000 ? "left" : "lost");
    });
  }

  /** The reply follows the full state, so this also waits for that. */
  private async greet(room: GameRoom): Promise<void> {
    const sent = performance.now();
    const { id, time } = await room.request<undefined, Hello>("hello");
    this.id = id;
    this.clockOffset = time - (sent + performance.now()) / 2;
  }

  private move(): void {
    this.moving ??= this.findSeat().finally(() => {
      this.moving = undefined;
    });
  }

  private async findSeat(): Promise<void> {
    for (const delay of JOIN_RETRY_DELAYS_MS) {
      if (this.hasEnded()) return;
      try {
        return await this.takeSeat({ name: this.id, token: this.token });
      } catch {
        this.setStatus("reconnecting");
        await new Promise((resolve) => setTimeout(resolve, delay));
      }
    }
    this.end("lost");
  }

  private hasEnded(): boolean {
    return this.status !== "connected" && this.status !== "reconnecting";
  }

  private end(status: ConnectionStatus): void {
    clearInterval(this.clockCheck);
    this.setStatus(status);
  }

  private setStatus(status: ConnectionStatus): void {
    if (status === this.status || this.hasEnded()) return;
    this.status = status;
    this.tell("status", status);
  }

  private tell<Signal extends keyof GameSignals>(signal: Signal, value: GameSignals[Signal]): void {
    for (const listener of this.listeners[signal]) listener(value);
  }
}

/** Joins the server at `url` (`http:` or `ws:`), and resolves once the first state has arrived. */
export const connect = (url: string, request: JoinRequest = {}): Promise<Game> => Game.open(url, request);
