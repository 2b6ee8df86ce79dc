import { type Client, ClientState, CloseCode } from "@colyseus/core";
import {
  exemptNextFrame,
  isClientFrame,
  isInput,
  onErrorReply,
  queueUntilJoined,
  socketOf,
} from "../colyseus/socket.js";
import type { ProcessContext } from "../process-context.js";

const JOIN_MS = 10_000;
const MISTAKES_PER_MINUTE = 120;
/** An SDK sends an input at each step, and this is the fastest timestep that Colyseus expects. More count as messages. */
const INPUTS_PER_SECOND = 240;
/** The share of a minute's limit that can be used at once. */
const BURST = 1 / 4;

/** Allows something a number of times a minute, in real time. */
export class RateLimit {
  /** When the whole limit will be available again. */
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

/** Drops a client that sends what no SDK would. Colyseus itself limits the rate of messages. */
export class ClientGuard {
  readonly lines: RateLimit;
  private readonly mistakes = new RateLimit(MISTAKES_PER_MINUTE);

  constructor(
    private readonly client: Client,
    limits: ProcessContext["limits"],
    clock: { tick(): void },
  ) {
    this.lines = new RateLimit(limits.linesPerMinute);
    const socket = socketOf(client);
    // Colyseus would keep every message for a client that never finishes joining.
    const joining = setTimeout(() => client.state === ClientState.JOINING && socket.terminate(), JOIN_MS).unref();
    socket.once("close", () => clearTimeout(joining));
    const controlFrames = new RateLimit(60);
    for (const frame of ["ping", "pong"]) socket.on(frame, () => controlFrames.take() || socket.terminate());
    const inputs = new RateLimit(INPUTS_PER_SECOND * 60);
    socket.prependListener("message", (bytes: Buffer) => {
      // Colyseus counts messages by the room's clock, which stands still while nothing happens.
      clock.tick();
      if (isInput(client, bytes) && inputs.take()) exemptNextFrame(client);
    });
    socket.on("message", (bytes: Buffer) => isClientFrame(client, bytes) || this.drop());
    queueUntilJoined(client);
    onErrorReply(client, () => this.noteMistake());
  }

  /** Counts a message or a request that the room does not know. */
  noteMistake(): void {
    if (!this.mistakes.take()) this.drop();
  }

  private drop(): void {
    socketOf(this.client).removeAllListeners("message");
    this.client.leave(CloseCode.WITH_ERROR);
  }
}
