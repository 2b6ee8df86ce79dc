import { Client, type Room } from "@colyseus/sdk";
import { Entrance, JoinError, NotYet } from "./entrance.js";
import {
  CLOSE_CODES,
  type Hello,
  type JoinRequest,
  MAX_COMMAND_LENGTH,
  type Outcome,
  type Session,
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
/** In a cluster, a process that is silent for this long is asked, and then given this long again to answer. */
const SILENCE_MS = 3000;
const FIRST_JOIN_MS = 15_000;
const REJOIN_MS = 60_000;

export type GameRoom = Room<unknown, ZoneState>;

/**
 * `paused`: the game's database is away, and play resumes when it is back. `replaced`: the player signed in elsewhere.
 * `lost`: every attempt to resume failed.
 */
export type ConnectionStatus = "connected" | "reconnecting" | "paused" | "replaced" | "lost" | "left";

export interface GameSignals {
  /** Something happened to the player or in their sight. */
  event: ZoneEvent;
  /** `room` is a new room, after a door or a long drop. Its state is complete. */
  room: GameRoom;
  status: ConnectionStatus;
}

function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new NotYet("server")), milliseconds);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Closes a room. A retry that the SDK has already scheduled cannot be stopped, so that is closed if it gets through. */
async function abandon(room: GameRoom, forGood: boolean): Promise<void> {
  Object.assign(room.reconnection, { enabled: false, maxRetries: 0 });
  room.onReconnect(() => queueMicrotask(() => room.leave(forGood)));
  room.onMessage("*", () => {});
  // A server that has frozen never answers.
  if (room.connection.isOpen) await within(SILENCE_MS, room.leave(forGood)).catch(() => {});
}

/** One player's connection, which follows them through doors and dropped sockets. */
export class Game {
  /** The joined Colyseus room of the zone that the player is in now. */
  room!: GameRoom;
  /** The player's name, which the server numbers if it is taken. */
  id = "";
  status: ConnectionStatus = "reconnecting";
  /** Where to fetch scenery and pictures: the process that has `room`, which is alive for as long as that is. */
  url = "";

  private readonly listeners: { [Signal in keyof GameSignals]: Set<(value: GameSignals[Signal]) => void> } = {
    event: new Set(),
    room: new Set(),
    status: new Set(),
  };
  private clockOffset = 0;
  private watchdog?: ReturnType<typeof setInterval>;
  private greetedAt = 0;
  private heardAt = 0;
  private moving?: Promise<void>;
  /** Joins in a row that were given up as too slow. */
  private slowJoins = 0;

  private constructor(private readonly entrance: Entrance) {}

  static async open(url: string, request: JoinRequest): Promise<Game> {
    const game = new Game(new Entrance(url, request));
    await game.keepTrying(FIRST_JOIN_MS);
    game.watchdog = setInterval(() => game.checkPulse(), SILENCE_MS / 3);
    return game;
  }

  /** A secret. `connect(url, { token })` resumes this player. */
  get token(): string {
    return this.account.token;
  }

  get account(): Readonly<Session> {
    return this.entrance.session!;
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

  /** Lets the player sign in elsewhere, and ends their other tokens. To change a password, give the `current` one. */
  setPassword = async (password: string, current?: string): Promise<void> => {
    await this.entrance.send("password", { password, current });
    this.entrance.session!.isGuest = false;
  };

  /** Ends the token, and leaves. A guest cannot come back. */
  signOut = async (): Promise<void> => {
    await this.entrance.send("sign-out");
    await this.leave();
  };

  private async takeSeat(): Promise<void> {
    const seat = await this.entrance.seat();
    // A process that is only busy would get busier if every join were cut short and tried again.
    const patience = Math.min(this.entrance.hasPeers ? SILENCE_MS * 2 ** this.slowJoins : Infinity, FIRST_JOIN_MS);
    const joining: Promise<GameRoom> = new Client(this.entrance.url).consumeSeatReservation(seat, ZoneState);
    const room = await within(patience, joining).catch((error) => {
      if (error instanceof NotYet) this.slowJoins++;
      void joining.then(
        (late) => abandon(late, false),
        () => {},
      );
      throw error;
    });
    // These two quick retries keep the same room. After them, the token finds the player a new seat.
    Object.assign(room.reconnection, { minUptime: 0, maxRetries: 2 });
    const early: ZoneEvent[] = [];
    let mustTravel = false;
    room.onMessage<ZoneEvent[]>("events", (events) => {
      if (room !== this.room) early.push(...events);
      else for (const event of events) this.tell("event", event);
    });
    // A builder has put the clock forward. Greeting corrects for the time that the news took.
    room.onMessage<number>("clock", (time) => {
      this.clockOffset = time - performance.now();
      this.greet(room).catch(() => {});
    });
    room.onMessage("travel", () => {
      if (room === this.room) this.move();
      else mustTravel = true;
    });
    await within(patience, this.greet(room)).catch((error) => {
      if (error instanceof NotYet) this.slowJoins++;
      void abandon(room, false);
      throw error;
    });
    this.slowJoins = 0;
    if (mustTravel) {
      void abandon(room, true);
      return this.takeSeat();
    }

    if (this.room) void abandon(this.room, true);
    this.room = room;
    this.url = seat.publicAddress ? this.entrance.urlOf(seat.publicAddress) : this.entrance.url;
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
    room.onStateChange(() => {
      this.heardAt = performance.now();
    });
    room.onLeave((code) => {
      if (!isCurrent()) return;
      if (code === CLOSE_CODES.replaced) return this.end("replaced");
      if (code === CLOSE_CODES.moved) this.setStatus("reconnecting");
      if (code === CLOSE_CODES.paused) this.setStatus("paused");
      if (this.status === "connected") this.end(code === 4000 ? "left" : "lost");
      else this.move();
    });
  }

  /** Keeps the clock right, and in a cluster notices a process that has frozen. */
  private checkPulse(): void {
    const { room } = this;
    const now = performance.now();
    const isSilent = this.entrance.hasPeers && now - this.heardAt >= SILENCE_MS;
    if (this.moving || this.status !== "connected" || !(isSilent || now - this.greetedAt >= CLOCK_CHECK_MS)) return;
    this.heardAt = this.greetedAt = now;
    within(SILENCE_MS, this.greet(room)).catch((error) => {
      if (!(error instanceof NotYet) || room !== this.room || !isSilent || this.heardAt > now) return;
      this.setStatus("reconnecting");
      this.move();
    });
  }

  /** The reply follows the full state, so this also waits for that. */
  private async greet(room: GameRoom): Promise<void> {
    const sent = performance.now();
    const { id, time, peers = [] } = await room.request<undefined, Hello>("hello");
    this.id = id;
    this.entrance.learnOf(peers);
    this.heardAt = this.greetedAt = performance.now();
    this.clockOffset = time - (sent + performance.now()) / 2;
  }

  private move(): void {
    this.moving ??= this.keepTrying(REJOIN_MS)
      .catch((error) => this.end(error.status === 409 ? "replaced" : "lost"))
      .finally(() => {
        this.moving = undefined;
      });
  }

  /** A player who is in the game waits for the database however long it takes. */
  private async keepTrying(patience: number): Promise<void> {
    let deadline = performance.now() + patience;
    for (let attempt = 1; !this.hasEnded(); attempt++) {
      try {
        return await this.takeSeat();
      } catch (error) {
        const isPaused = error instanceof NotYet && error.waitingFor === "database";
        const isRefused = error instanceof JoinError && !(error.status === 429 && this.entrance.session);
        // A first request that gets no answer has most likely gone to the wrong address.
        const isHopeless = isRefused || !(this.entrance.session || error instanceof NotYet);
        if (isPaused && this.room) deadline = performance.now() + patience;
        if (isHopeless || performance.now() > deadline) throw error;
        this.setStatus(isPaused ? "paused" : "reconnecting");
        // At a limit on connections, the old one is what keeps the new one out.
        if (this.room) void abandon(this.room, true);
        // At random, so that a whole zone's players do not all come back at once.
        await new Promise((resolve) => setTimeout(resolve, Math.min(attempt * 150, 700) * (0.5 + Math.random())));
      }
    }
  }

  private hasEnded(): boolean {
    return ["replaced", "lost", "left"].includes(this.status);
  }

  private end(status: ConnectionStatus): void {
    clearInterval(this.watchdog);
    this.setStatus(status);
  }

  private setStatus(status: ConnectionStatus): void {
    if (status === this.status || this.hasEnded()) return;
    this.status = status;
    this.tell("status", status);
  }

  private tell<Signal extends keyof GameSignals>(signal: Signal, value: GameSignals[Signal]): void {
    for (const listener of this.listeners[signal]) {
      try {
        listener(value);
      } catch (error) {
        // Reported as an EventTarget does. Thrown here, it would pass for a failed join and never be seen.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/** Joins the server at `url` (`http:` or `ws:`), and resolves once the first state has arrived. */
export const connect = (url: string, request: JoinRequest = {}): Promise<Game> => Game.open(url, request);
