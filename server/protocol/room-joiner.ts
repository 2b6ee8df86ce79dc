import { Client, CloseCode, type Room } from "@colyseus/sdk";
import { type JoinApi, UnavailableError } from "./join-api.js";
import type { Hello } from "./messages.js";
import { ZoneState } from "./state.js";

/** How long a process has to see a player out, and in a cluster to seat one. */
export const SILENCE_MS = 3000;
export const FIRST_JOIN_MS = 15_000;
export const REJOIN_SECONDS = 60;
const QUICK_ATTEMPTS = 100;

/** Rejects with `UnavailableError` if the work takes longer. */
export function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new UnavailableError("server")), milliseconds);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** The pause is random, so that a whole zone's players do not all come back at once. In a long outage it grows. */
export function pauseAfter(attempt: number): Promise<void> {
  const pause = attempt > QUICK_ATTEMPTS ? 3000 : Math.min(attempt * 150, 700);
  return new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
}

const CLOCK_CHECK_MS = 60_000;

/** Says `hello`, and keeps what that tells: who the player is, and the server's clock. */
export class Handshake {
  id = "";
  private clockOffset = 0;
  private greetedAt = 0;

  constructor(private readonly api: JoinApi) {}

  now(): number {
    return performance.now() + this.clockOffset;
  }

  /** The reply follows the full state, so this also waits for that. */
  async greet(room: Room): Promise<void> {
    const sent = performance.now();
    const { id, time, peers = [] } = await room.request<undefined, Hello>("hello");
    this.id = id;
    this.api.learnOf(peers);
    this.greetedAt = performance.now();
    this.clockOffset = time - (sent + performance.now()) / 2;
  }

  /** A builder has put the clock forward. Greeting corrects for the time that the news took. */
  setClock(room: Room, time: number): void {
    this.clockOffset = time - performance.now();
    this.greet(room).catch(() => {});
  }

  /** Greets now and then, since clocks drift. */
  checkClock(room: Room): void {
    if (performance.now() - this.greetedAt < CLOCK_CHECK_MS) return;
    this.greetedAt = performance.now();
    this.greet(room).catch(() => {});
  }
}

export type GameRoom = Room<unknown, ZoneState>;

/** Closes a room. A retry that the SDK has already scheduled cannot be stopped, so that is closed if it gets through. */
export async function abandon(room: GameRoom, forGood: boolean): Promise<void> {
  Object.assign(room.reconnection, { enabled: false, maxRetries: 0 });
  room.onReconnect(() => queueMicrotask(() => room.leave(forGood)));
  room.onMessage("*", () => {});
  // A server that has frozen never answers.
  if (room.connection.isOpen) await within(SILENCE_MS, room.leave(forGood)).catch(() => {});
}

/** The SDK goes on to its next retry when a socket closes, and Node 22's never does if it could not connect. */
function closeFailedRetry({ connection, reconnection }: GameRoom): void {
  const { ws } = connection.transport as unknown as { ws: WebSocket };
  if (!reconnection.isReconnecting || connection.isOpen || !ws.onclose) return;
  ws.onclose = null;
  connection.events.onclose?.({ code: CloseCode.ABNORMAL_CLOSURE });
}

/** Makes one attempt at a time to get a seat, join its room and greet it. */
export class RoomJoiner {
  /** Joins in a row that were given up as too slow. */
  private slowJoins = 0;

  constructor(
    private readonly api: JoinApi,
    private readonly handshake: Handshake,
  ) {}

  /** `listen` is given the room before its first message. `url` is of the process that has it. */
  async sit(listen: (room: GameRoom) => void): Promise<{ room: GameRoom; url: string }> {
    const { api } = this;
    const seat = await api.seat();
    // A process that is only busy would get busier if every join were cut short and tried again.
    const patience = Math.min(api.hasPeers ? SILENCE_MS * 2 ** this.slowJoins : Infinity, FIRST_JOIN_MS);
    const schema = seat.hasMoreState ? undefined : ZoneState;
    const joining: Promise<GameRoom> = new Client(api.url).consumeSeatReservation(seat, schema);
    try {
      const room = await within(patience, joining);
      // These two quick retries keep the same room. After them, the token finds the player a new seat.
      Object.assign(room.reconnection, { minUptime: 0, maxRetries: 2 });
      room.onError(() => closeFailedRetry(room));
      listen(room);
      await within(patience, this.handshake.greet(room));
      this.slowJoins = 0;
      return { room, url: seat.publicAddress ? api.urlOf(seat.publicAddress) : api.url };
    } catch (error) {
      if (error instanceof UnavailableError) this.slowJoins++;
      void joining.then(
        (room) => abandon(room, false),
        () => {},
      );
      throw error;
    }
  }
}
