import type { Socket } from "node:net";
import { type Client, Protocol } from "@colyseus/core";
import type { WebSocket } from "ws";
import type { Resident } from "../persistence/character-cache.js";

/** A client with more than this waiting for it has stopped reading. It is twice the largest state. */
const MAX_UNREAD_BYTES = 4 * 2 ** 20;

const corked: Socket[] = [];

/**
 * A system call for each frame is the largest cost of a crowd. This makes it one for each turn of the event loop, so the
 * busier a process is, the less each frame costs.
 */
function corkForThisTurn(socket: Socket): void {
  if (socket.writableCorked > 0) return;
  socket.cork();
  if (corked.push(socket) > 1) return;
  setImmediate(() => {
    for (const each of corked.splice(0)) each.uncork();
  });
}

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
    client.raw = (frame, ...rest) => {
      // Colyseus sends every client a patch when anything changed, even if their view has none of it.
      if (frame.length === 1 && frame[0] === Protocol.ROOM_STATE_PATCH) return;
      // Colyseus uses its buffers again.
      const bytes = Buffer.from(frame);
      // A frame with a callback is an error, after which Colyseus closes the socket. A ping tells nothing of the game.
      const isUrgent = rest[1] || frame[0] === Protocol.PING;
      if (isUrgent || (resident.awaits <= saver.latest && this.held.length === 0)) this.transmit(bytes, ...rest);
      else if (this.held.push({ bytes, awaits: resident.awaits }) === 1) onHold(this);
    };
  }

  /** Sends what is saved by now, and says whether that was all. */
  release(): boolean {
    const waiting = this.held.findIndex(({ awaits }) => awaits > this.saver.latest);
    for (const { bytes } of this.held.splice(0, waiting < 0 ? this.held.length : waiting)) this.transmit(bytes);
    return waiting < 0;
  }

  private transmit(...frame: Parameters<Client["raw"]>): void {
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES) return void this.socket.terminate();
    corkForThisTurn((this.socket as unknown as { _socket: Socket })._socket);
    this.send(...frame);
  }
}
