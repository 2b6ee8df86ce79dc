import type { Room } from "@colyseus/sdk";
import type { Hello, ZoneEvent } from "./messages.js";

/** The only message names that `attachNpcs` uses in a game's own room. */
export const ATTACHED_MESSAGES = {
  /** A request, answered with a `Hello`. With `{ events: true }`, the client is sent events from then on. */
  hello: "populace:hello",
  /** A request, answered after the next patch. By then the client has the NPCs around it. */
  ready: "populace:ready",
  events: "populace:events",
} as const;

/**
 * For a client of a room with `attachNpcs`. Once the state has the NPCs, it resolves to their clock, for `positionAt`.
 * `onEvent` is told of what the player sees and hears.
 */
export async function followNpcs(
  room: Pick<Room, "request" | "onMessage"> & Partial<Pick<Room, "onReconnect">>,
  onEvent?: (event: ZoneEvent) => void,
): Promise<{ now(): number }> {
  if (onEvent)
    room.onMessage(ATTACHED_MESSAGES.events, (events: ZoneEvent[]) => {
      for (const event of events) onEvent(event);
    });
  let offset = 0;
  async function greet(): Promise<void> {
    const sent = performance.now();
    const { time }: Hello = await room.request(ATTACHED_MESSAGES.hello, { events: onEvent !== undefined });
    offset = time - (sent + performance.now()) / 2;
  }
  const ready = () => room.request(ATTACHED_MESSAGES.ready);
  await greet();
  await ready();
  // A room that devMode has restored has lost some time, and does not know who wants events. Another drop ends here too.
  room.onReconnect?.(
    () =>
      void ready()
        .then(greet)
        .catch(() => {}),
  );
  return { now: () => performance.now() + offset };
}
