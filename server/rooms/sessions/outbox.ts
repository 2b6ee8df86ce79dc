import type { Client } from "@colyseus/core";
import { interceptFrames } from "../colyseus/socket.js";
import type { Resident } from "../persistence/character-cache.js";

/** Holds back a client's frames until the changes that they tell of are saved. */
export class Outbox {
  private readonly held: { frame: Buffer; awaits: number }[] = [];
  private readonly send: (frame: Buffer) => void;

  constructor(
    client: Client,
    resident: Resident,
    private readonly saver: { readonly latest: number },
    onHold: (outbox: Outbox) => void,
  ) {
    this.send = interceptFrames(client, (frame) => {
      if (resident.awaits <= saver.latest && this.held.length === 0) return false;
      if (this.held.push({ frame, awaits: resident.awaits }) === 1) onHold(this);
      return true;
    });
  }

  /** Sends the frames whose commits are saved. Returns whether none is left. */
  release(): boolean {
    const waiting = this.held.findIndex(({ awaits }) => awaits > this.saver.latest);
    for (const { frame } of this.held.splice(0, waiting < 0 ? this.held.length : waiting)) this.send(frame);
    return waiting < 0;
  }
}
