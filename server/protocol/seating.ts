import { Client, CloseCode, type Room } from "@colyseus/sdk";
import { type Entrance, NotYet } from "./entrance.js";
import type { Greeter } from "./greeter.js";
import { FIRST_JOIN_MS, SILENCE_MS, within } from "./patience.js";
import { ZoneState } from "./state.js";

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
export class Seating {
  /** Joins in a row that were given up as too slow. */
  private slowJoins = 0;

  constructor(
    private readonly entrance: Entrance,
    private readonly greeter: Greeter,
  ) {}

  /** `listen` is given the room before its first message. `url` is of the process that has it. */
  async sit(listen: (room: GameRoom) => void): Promise<{ room: GameRoom; url: string }> {
    const { entrance } = this;
    const seat = await entrance.seat();
    // A process that is only busy would get busier if every join were cut short and tried again.
    const patience = Math.min(entrance.hasPeers ? SILENCE_MS * 2 ** this.slowJoins : Infinity, FIRST_JOIN_MS);
    const schema = seat.hasMoreState ? undefined : ZoneState;
    const joining: Promise<GameRoom> = new Client(entrance.url).consumeSeatReservation(seat, schema);
    try {
      const room = await within(patience, joining);
      // These two quick retries keep the same room. After them, the token finds the player a new seat.
      Object.assign(room.reconnection, { minUptime: 0, maxRetries: 2 });
      room.onError(() => closeFailedRetry(room));
      listen(room);
      await within(patience, this.greeter.greet(room));
      this.slowJoins = 0;
      return { room, url: seat.publicAddress ? entrance.urlOf(seat.publicAddress) : entrance.url };
    } catch (error) {
      if (error instanceof NotYet) this.slowJoins++;
      void joining.then(
        (room) => abandon(room, false),
        () => {},
      );
      throw error;
    }
  }
}
