import type { Room } from "@colyseus/sdk";
import { type Entrance, NotYet } from "./entrance.js";
import type { Hello } from "./messages.js";
import { SILENCE_MS, within } from "./patience.js";

const CLOCK_CHECK_MS = 60_000;

/** Says `hello`, and keeps what that tells: who the player is, the server's clock, and that the server is alive. */
export class Greeter {
  id = "";
  private clockOffset = 0;
  private greetedAt = 0;
  private heardAt = 0;

  constructor(private readonly entrance: Entrance) {}

  now(): number {
    return performance.now() + this.clockOffset;
  }

  /** The reply follows the full state, so this also waits for that. */
  async greet(room: Room): Promise<void> {
    const sent = performance.now();
    const { id, time, peers = [] } = await room.request<undefined, Hello>("hello");
    this.id = id;
    this.entrance.learnOf(peers);
    this.heardAt = this.greetedAt = performance.now();
    this.clockOffset = time - (sent + performance.now()) / 2;
  }

  /** A builder has put the clock forward. Greeting corrects for the time that the news took. */
  setClock(room: Room, time: number): void {
    this.clockOffset = time - performance.now();
    this.greet(room).catch(() => {});
  }

  noteLife(): void {
    this.heardAt = performance.now();
  }

  /** Greets if the clock is due a check, or a process of a cluster is silent. Resolves to whether that has frozen. */
  async findsFrozen(room: Room): Promise<boolean> {
    const now = performance.now();
    const isSilent = this.entrance.hasPeers && now - this.heardAt >= SILENCE_MS;
    if (!isSilent && now - this.greetedAt < CLOCK_CHECK_MS) return false;
    this.heardAt = this.greetedAt = now;
    return within(SILENCE_MS, this.greet(room)).then(
      () => false,
      (error) => error instanceof NotYet && isSilent && this.heardAt <= now,
    );
  }
}
