import type { Room } from "@colyseus/sdk";
import type { Entrance } from "./entrance.js";
import type { Hello } from "./messages.js";

const CLOCK_CHECK_MS = 60_000;

/** Says `hello`, and keeps what that tells: who the player is, and the server's clock. */
export class Greeter {
  id = "";
  private clockOffset = 0;
  private greetedAt = 0;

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
