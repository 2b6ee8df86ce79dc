import { CloseCode } from "@colyseus/sdk";
import { type JoinApi, JoinError, UnavailableError } from "./join-api.js";
import { CLOSE_CODES, END_MESSAGES, type EndReason, type ZoneEvent } from "./messages.js";
import { abandon, FIRST_JOIN_MS, type GameRoom, Handshake, RoomJoiner } from "./room-joiner.js";
import { watchFrames } from "./sdk-internals.js";

const BEAT_MS = 1000;
/** A server that is silent for this many beats is pinged, and has as many again to answer. */
const BEATS = { alone: 4, inCluster: 3 };

/** The wait after a failed attempt. It is short while a restart or a move may be ending, since a fight does not wait long. */
function pauseAfter(attempt: number, hasPeers: boolean): number {
  // The process that refused may be stopping, and the next attempt goes to another.
  if (attempt === 1 && hasPeers) return 0;
  const pause = attempt <= 15 ? 200 : attempt <= 100 ? 700 : 3000;
  // It is random, so that a zone's players do not all come back at once.
  return pause * (0.5 + Math.random());
}

/** Listeners by name, where `Values` says what each name carries. */
class Signals<Values> {
  private readonly listeners = new Map<keyof Values, Set<(value: never) => void>>();

  /** Returns a function that stops listening. */
  on<Name extends keyof Values>(name: Name, listener: (value: Values[Name]) => void): () => void {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  emit<Name extends keyof Values>(name: Name, value: Values[Name]): void {
    for (const listener of this.listeners.get(name) ?? []) {
      try {
        listener(value as never);
      } catch (error) {
        // Thrown later, as an EventTarget does. Thrown here, it would be taken for a failed join and never be seen.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/**
 * `paused`: the game's database is away, and play resumes when it is back. `replaced`: the player signed in elsewhere.
 * `lost`: the server has ended the session, or every attempt to resume failed.
 */
export type ConnectionStatus = "connected" | "reconnecting" | "paused" | "replaced" | "lost" | "left";

export interface GameSignals {
  /** Something happened to the player or in their sight. */
  event: ZoneEvent;
  /** `room` is a new room, after a door or a long drop. Its state is complete. */
  room: GameRoom;
  status: ConnectionStatus;
}

function errorFor(closeCode: number): JoinError | undefined {
  const reason = (Object.keys(END_MESSAGES) as EndReason[]).find((reason) => CLOSE_CODES[reason] === closeCode);
  return reason && new JoinError(END_MESSAGES[reason], reason === "roleLost" ? 403 : 401);
}

/** Keeps a player connected through doors, dropped sockets and the loss of a server process. */
export class Connection {
  readonly signals = new Signals<GameSignals>();
  readonly handshake: Handshake;
  room!: GameRoom;
  url = "";
  status: ConnectionStatus = "reconnecting";
  error?: Error;
  /** Set while it is between rooms. */
  moving?: Promise<void>;
  private readonly joiner: RoomJoiner;
  /** Beats are counted, not time, because a tab that was asleep or busy had no chance to hear the server. */
  private silentBeats = 0;
  private ping!: () => void;
  private isSigningOut = false;
  private watchdog?: ReturnType<typeof setInterval>;

  constructor(
    readonly api: JoinApi,
    private readonly rejoinMs: number,
  ) {
    this.handshake = new Handshake(api);
    this.joiner = new RoomJoiner(api, this.handshake);
  }

  async open(): Promise<void> {
    await this.keepTrying(FIRST_JOIN_MS);
    this.watchdog = setInterval(() => this.checkHeartbeat(), BEAT_MS);
  }

  async leave(): Promise<void> {
    this.end("left");
    await this.moving;
    await abandon(this.room, true);
  }

  async signOut(): Promise<void> {
    // The server may close the socket before it replies.
    this.isSigningOut = true;
    await this.api.send("sign-out").finally(() => {
      this.isSigningOut = false;
    });
    await this.leave();
  }

  private async takeSeat(left?: GameRoom): Promise<void> {
    const early: ZoneEvent[] = [];
    let mustTravel = false;
    const { room, url } = await this.joiner.join((room) => {
      room.onMessage<ZoneEvent[]>("events", (events) => {
        if (room !== this.room) early.push(...events);
        else for (const event of events) this.signals.emit("event", event);
      });
      room.onMessage<number>("clock", (time) => this.handshake.setClock(room, time));
      room.onMessage("travel", () => {
        if (room === this.room) this.move(room);
        else mustTravel = true;
      });
    }, left);
    if (mustTravel) {
      void abandon(room, true);
      return this.takeSeat();
    }

    if (this.room) void abandon(this.room, true);
    this.room = room;
    this.url = url;
    this.watch(room);
    this.setStatus("connected");
    this.signals.emit("room", room);
    for (const event of early) this.signals.emit("event", event);
  }

  private watch(room: GameRoom): void {
    const isCurrent = () => room === this.room && !this.moving;
    room.onDrop(() => isCurrent() && this.setStatus("reconnecting"));
    room.onReconnect(async () => {
      await Promise.resolve(); // the SDK confirms the seat just after this callback
      await this.handshake.greet(room).then(
        () => isCurrent() && this.setStatus("connected"),
        () => {}, // dropped again
      );
    });
    const heard = () => {
      this.silentBeats = 0;
    };
    heard();
    this.ping = watchFrames(room, heard);
    room.onLeave((code) => {
      if (!isCurrent()) return;
      if (code === CLOSE_CODES.replaced) return this.end("replaced");
      const error = errorFor(code);
      if (error) return this.fail(error);
      if (code === CLOSE_CODES.moved) this.setStatus("reconnecting");
      if (code === CLOSE_CODES.paused) this.setStatus("paused");
      if (this.status === "connected") this.end(code === CloseCode.CONSENTED ? "left" : "lost");
      else this.move();
    });
  }

  /** Also runs during a move or an SDK retry, either of which can reach a frozen server. */
  private checkHeartbeat(): void {
    const limit = this.api.hasPeers ? BEATS.inCluster : BEATS.alone;
    if (++this.silentBeats === limit) this.ping();
    if (this.silentBeats >= 2 * limit) {
      if (this.status === "connected") this.setStatus("reconnecting");
      this.move();
    } else if (!this.moving) this.handshake.checkClock(this.room);
  }

  /** `left` is the room, if the player has left it by a door. */
  private move(left?: GameRoom): void {
    this.moving ??= this.keepTrying(this.rejoinMs, left)
      .catch((error) => (error.status === 409 ? this.end("replaced") : this.fail(error)))
      .finally(() => {
        this.moving = undefined;
      });
  }

  /** Retries until the timeout. A player who has joined before waits for the database however long it takes. */
  private async keepTrying(timeoutMs: number, left?: GameRoom): Promise<void> {
    let deadline = performance.now() + timeoutMs;
    for (let attempt = 1; !this.hasEnded(); attempt++) {
      try {
        return await this.takeSeat(attempt === 1 ? left : undefined);
      } catch (error) {
        const isPaused = error instanceof UnavailableError && error.waitingFor === "database";
        const mayPass = { 429: this.api.session, 503: this.room } as Record<number, unknown>;
        const isRefused = error instanceof JoinError && !mayPass[error.status];
        // A first request that gets no answer has most likely gone to the wrong address.
        const isFinal = isRefused || !(this.api.session || error instanceof UnavailableError);
        if (isPaused && this.room) deadline = performance.now() + timeoutMs;
        if (isFinal || performance.now() > deadline) throw error;
        this.setStatus(isPaused ? "paused" : "reconnecting");
        // Under a limit on connections, the old one could keep the new one out.
        if (this.room) void abandon(this.room, true);
        await new Promise((resolve) => setTimeout(resolve, pauseAfter(attempt, this.api.hasPeers)));
      }
    }
  }

  private hasEnded(): boolean {
    return ["replaced", "lost", "left"].includes(this.status);
  }

  private fail(error: Error): void {
    if (this.hasEnded()) return;
    if (this.isSigningOut) return void this.end("left");
    this.error = error;
    this.end("lost");
  }

  private end(status: ConnectionStatus): void {
    clearInterval(this.watchdog);
    this.setStatus(status);
  }

  private setStatus(status: ConnectionStatus): void {
    if (status === this.status || this.hasEnded()) return;
    this.status = status;
    this.signals.emit("status", status);
  }
}
