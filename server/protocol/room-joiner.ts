import { Client, type Room } from "@colyseus/sdk";
import { type JoinApi, UnavailableError } from "./join-api.js";
import type { Hello, Seat } from "./messages.js";
import { closeFailedRetry, isOpen } from "./sdk-internals.js";
import { ZoneState } from "./state.js";

/** How long a process may take to confirm a leave, or in a cluster a join. */
const SILENCE_MS = 3000;
export const FIRST_JOIN_MS = 15_000;
const CLOCK_CHECK_MS = 60_000;

/** Rejects with `UnavailableError` if the work takes longer. */
function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new UnavailableError("server")), milliseconds);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Sends `hello`, and keeps what the reply says: the player's id, and the server's clock. */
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
    this.api.setPeers(peers);
    this.greetedAt = performance.now();
    this.clockOffset = time - (sent + performance.now()) / 2;
  }

  /** Called when a builder puts the clock forward. A new `hello` then corrects for the message's delay. */
  setClock(room: Room, time: number): void {
    this.clockOffset = time - performance.now();
    this.greet(room).catch(() => {});
  }

  /** Reads the server's clock again now and then, because clocks drift. */
  checkClock(room: Room): void {
    if (performance.now() - this.greetedAt < CLOCK_CHECK_MS) return;
    this.greetedAt = performance.now();
    this.greet(room).catch(() => {});
  }
}

export type GameRoom = Room<unknown, ZoneState>;

/** Closes a room. The SDK cannot cancel a retry that it has scheduled, so that is closed too if it connects. */
export async function abandon(room: GameRoom, forGood: boolean): Promise<void> {
  Object.assign(room.reconnection, { enabled: false, maxRetries: 0 });
  room.onReconnect(() => queueMicrotask(() => room.leave(forGood)));
  room.onMessage("*", () => {});
  // A server that has frozen never answers.
  if (isOpen(room)) await within(SILENCE_MS, room.leave(forGood)).catch(() => {});
}

async function nextSeatFrom(room: GameRoom): Promise<Seat | undefined> {
  const seat = await room
    .request<undefined, Seat | undefined>("travel", undefined, { timeout: SILENCE_MS })
    .catch(() => {});
  return seat?.sessionId ? seat : undefined;
}

/** Makes one attempt at a time to get a seat, join its room and send `hello`. */
export class RoomJoiner {
  /** Joins in a row that were given up as too slow. */
  private slowJoins = 0;

  constructor(
    private readonly api: JoinApi,
    private readonly handshake: Handshake,
  ) {}

  /**
   * `listen` is given the room before its first message. `url` is of the process that has it. `left` is a room that has
   * said `travel`, which is asked for the seat first.
   */
  async join(listen: (room: GameRoom) => void, left?: GameRoom): Promise<{ room: GameRoom; url: string }> {
    const { api } = this;
    const seat = (left && (await nextSeatFrom(left))) ?? (await api.seat());
    // A process that is only busy would get busier if every join were cut short and tried again.
    const timeoutMs = Math.min(api.hasPeers ? SILENCE_MS * 2 ** this.slowJoins : Infinity, FIRST_JOIN_MS);
    const schema = seat.hasMoreState ? undefined : ZoneState;
    const joining: Promise<GameRoom> = new Client(api.url).consumeSeatReservation(seat, schema);
    try {
      const room = await within(timeoutMs, joining);
      // These two quick retries keep the same room. After them, the token finds the player a new seat.
      Object.assign(room.reconnection, { minUptime: 0, maxRetries: 2 });
      room.onError(() => closeFailedRetry(room));
      listen(room);
      await within(timeoutMs, this.handshake.greet(room));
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
