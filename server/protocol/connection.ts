import { CloseCode } from "@colyseus/sdk";
import { type Entrance, JoinError, NotYet } from "./entrance.js";
import { Greeter } from "./greeter.js";
import { CLOSE_CODES, type ZoneEvent } from "./messages.js";
import { FIRST_JOIN_MS, pauseAfter, REJOIN_MS, SILENCE_MS } from "./patience.js";
import { abandon, type GameRoom, Seating } from "./seating.js";
import { Signals } from "./signals.js";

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

/** Keeps a player seated, through doors, dropped sockets and processes that go away. */
export class Connection {
  readonly signals = new Signals<GameSignals>();
  readonly greeter: Greeter;
  room!: GameRoom;
  url = "";
  status: ConnectionStatus = "reconnecting";
  /** Set while it is between rooms. */
  moving?: Promise<void>;
  private readonly seating: Seating;
  private watchdog?: ReturnType<typeof setInterval>;

  constructor(readonly entrance: Entrance) {
    this.greeter = new Greeter(entrance);
    this.seating = new Seating(entrance, this.greeter);
  }

  async open(): Promise<void> {
    await this.keepTrying(FIRST_JOIN_MS);
    this.watchdog = setInterval(() => this.checkPulse(), SILENCE_MS / 3);
  }

  async leave(): Promise<void> {
    this.end("left");
    await this.moving;
    await abandon(this.room, true);
  }

  private async takeSeat(): Promise<void> {
    const early: ZoneEvent[] = [];
    let mustTravel = false;
    const { room, url } = await this.seating.sit((room) => {
      room.onMessage<ZoneEvent[]>("events", (events) => {
        if (room !== this.room) early.push(...events);
        else for (const event of events) this.signals.tell("event", event);
      });
      room.onMessage<number>("clock", (time) => this.greeter.setClock(room, time));
      room.onMessage("travel", () => {
        if (room === this.room) this.move();
        else mustTravel = true;
      });
    });
    if (mustTravel) {
      void abandon(room, true);
      return this.takeSeat();
    }

    if (this.room) void abandon(this.room, true);
    this.room = room;
    this.url = url;
    this.watch(room);
    this.setStatus("connected");
    this.signals.tell("room", room);
    for (const event of early) this.signals.tell("event", event);
  }

  private watch(room: GameRoom): void {
    const isCurrent = () => room === this.room && !this.moving;
    room.onDrop(() => isCurrent() && this.setStatus("reconnecting"));
    room.onReconnect(async () => {
      await Promise.resolve(); // the SDK confirms the seat just after this callback
      await this.greeter.greet(room).then(
        () => this.setStatus("connected"),
        () => {}, // dropped again
      );
    });
    room.onStateChange(() => this.greeter.noteLife());
    room.onLeave((code) => {
      if (!isCurrent()) return;
      if (code === CLOSE_CODES.replaced) return this.end("replaced");
      if (code === CLOSE_CODES.moved) this.setStatus("reconnecting");
      if (code === CLOSE_CODES.paused) this.setStatus("paused");
      if (this.status === "connected") this.end(code === CloseCode.CONSENTED ? "left" : "lost");
      else this.move();
    });
  }

  private async checkPulse(): Promise<void> {
    const { room } = this;
    if (this.moving || this.status !== "connected") return;
    if (!(await this.greeter.findsFrozen(room)) || room !== this.room) return;
    this.setStatus("reconnecting");
    this.move();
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
        const mayPass = { 429: this.entrance.session, 503: this.room } as Record<number, unknown>;
        const isRefused = error instanceof JoinError && !mayPass[error.status];
        // A first request that gets no answer has most likely gone to the wrong address.
        const isHopeless = isRefused || !(this.entrance.session || error instanceof NotYet);
        if (isPaused && this.room) deadline = performance.now() + patience;
        if (isHopeless || performance.now() > deadline) throw error;
        this.setStatus(isPaused ? "paused" : "reconnecting");
        // At a limit on connections, the old one is what keeps the new one out.
        if (this.room) void abandon(this.room, true);
        await pauseAfter(attempt);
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
    this.signals.tell("status", status);
  }
}
