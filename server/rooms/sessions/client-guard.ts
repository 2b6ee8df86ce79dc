import { type Client, ClientState, CloseCode, Protocol, ResponseStatus } from "@colyseus/core";
import { decode } from "@colyseus/schema";
import type { WebSocket } from "ws";
import type { ProcessContext } from "../process-context.js";

const JOIN_MS = 10_000;
const MISTAKES_PER_MINUTE = 120;
/** How much of a minute's allowance can be used at once. */
const BURST = 1 / 4;

const CLIENT_FRAMES: ReadonlySet<number> = new Set([
  ...[Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.PING],
  ...[Protocol.ROOM_DATA, Protocol.ROOM_DATA_BYTES, Protocol.ROOM_REQUEST],
]);

function isErrorReply(frame: Uint8Array): boolean {
  if (frame[0] !== Protocol.ROOM_RESPONSE) return false;
  const afterId = { offset: 1 };
  decode.number(frame, afterId);
  return frame[afterId.offset] === ResponseStatus.ERROR;
}

/** So many times a minute, on the wall clock. */
export class RateLimit {
  /** When all that has been used will have come back. */
  private fullAt = 0;

  constructor(private readonly perMinute: number) {}

  take(): boolean {
    const now = performance.now();
    const fullAt = Math.max(this.fullAt, now);
    if (fullAt - now >= 60_000 * BURST) return false;
    this.fullAt = fullAt + 60_000 / this.perMinute;
    return true;
  }
}

/** Drops a client that sends what no SDK would. Colyseus itself counts its messages. */
export class ClientGuard {
  readonly lines: RateLimit;
  private readonly mistakes = new RateLimit(MISTAKES_PER_MINUTE);

  constructor(
    private readonly client: Client,
    limits: ProcessContext["limits"],
    clock: { tick(): void },
  ) {
    this.lines = new RateLimit(limits.linesPerMinute);
    const socket = client.ref as WebSocket;
    // Colyseus would keep every message for a client that never finishes joining.
    const joining = setTimeout(() => client.state === ClientState.JOINING && socket.terminate(), JOIN_MS).unref();
    socket.once("close", () => clearTimeout(joining));
    const controlFrames = new RateLimit(60);
    for (const frame of ["ping", "pong"]) socket.on(frame, () => controlFrames.take() || socket.terminate());
    // Colyseus counts messages by the room's clock, which stands still while nothing happens.
    socket.prependListener("message", () => clock.tick());
    socket.on("message", (bytes: Buffer) => CLIENT_FRAMES.has(bytes[0]!) || this.drop());
    // Colyseus answers a request that it cannot read, or has no handler for, without telling the room.
    const enqueue = client.enqueueRaw.bind(client);
    client.enqueueRaw = (frame, options) => {
      enqueue(frame, options);
      if (isErrorReply(frame)) this.noteMistake();
    };
  }

  /** For a message or a request that is none that the room knows. */
  noteMistake(): void {
    if (!this.mistakes.take()) this.drop();
  }

  private drop(): void {
    this.client.ref.removeAllListeners("message");
    this.client.leave(CloseCode.WITH_ERROR);
  }
}
