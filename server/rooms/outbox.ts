import { type Client, Protocol } from "@colyseus/core";
import type { WebSocket } from "ws";
import type { Resident } from "./residents.js";

/** A client with more than this waiting for it has stopped reading. It is twice the largest state. */
const MAX_UNREAD_BYTES = 4 * 2 ** 20;

/** All that is sent to one client. Whatever follows a promise to its player waits here until that is saved. */
export class Outbox {
  private readonly held: { bytes: Uint8Array; awaits: number }[] = [];
  private readonly send: Client["raw"];
  private readonly socket: WebSocket;

  constructor(
    client: Client,
    resident: Resident,
    private readonly saver: { readonly latest: number },
    onHold: (outbox: Outbox) => void,
  ) {
    this.send = client.raw.bind(client);
    this.socket = client.ref as WebSocket;
    client.raw = (bytes, ...rest) => {
      // Colyseus sends every client a patch when anything changed, even if their view has none of it.
      if (bytes.length === 1 && bytes[0] === Protocol.ROOM_STATE_PATCH) return;
      // A frame with a callback is an error, after which Colyseus closes the socket.
      if (rest[1] || (resident.awaits <= saver.latest && this.held.length === 0)) this.transmit(bytes, ...rest);
      // Colyseus uses its buffers again.
      else if (this.held.push({ bytes: Uint8Array.from(bytes), awaits: resident.awaits }) === 1) onHold(this);
    };
  }

  /** Sends what is saved by now, and says whether that was all. */
  release(): boolean {
    const waiting = this.held.findIndex(({ awaits }) => awaits > this.saver.latest);
    for (const { bytes } of this.held.splice(0, waiting < 0 ? this.held.length : waiting)) this.transmit(bytes);
    return waiting < 0;
  }

  private transmit(...frame: Parameters<Client["raw"]>): void {
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES) this.socket.terminate();
    else this.send(...frame);
  }
}
