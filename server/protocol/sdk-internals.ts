import { Protocol, type Room } from "@colyseus/sdk";

export const BEAT_MS = 1000;
/** A server that is silent for this many beats is pinged, and has as many again to answer. */
const BEATS = { alone: 4, inCluster: 3 };

/**
 * Notices a server that has gone silent. It counts beats and not time, since a tab that was throttled, asleep or busy has
 * had no chance to hear.
 */
export class Heartbeat {
  private silentBeats = 0;

  /** Any frame is a sign of life. */
  listenTo({ connection: { events } }: Room): void {
    const { onmessage } = events;
    this.silentBeats = 0;
    events.onmessage = (event: unknown) => {
      this.silentBeats = 0;
      onmessage?.(event);
    };
  }

  /** Says whether the server has been silent for too long. */
  beat({ connection }: Room, hasPeers: boolean): boolean {
    const patience = hasPeers ? BEATS.inCluster : BEATS.alone;
    // Not `room.ping`, which has one callback, and would drop the game's own.
    if (++this.silentBeats === patience && connection.isOpen) connection.send(Uint8Array.of(Protocol.PING));
    return this.silentBeats >= 2 * patience;
  }
}
