import { CloseCode, Protocol, type Room } from "@colyseus/sdk";

// Every use of the SDK's undocumented parts. Where they differ, each falls back to the public way or does nothing.

export const isOpen = (room: Room) => room.connection?.isOpen !== false;

/**
 * Calls `heard` for each frame from the server, and returns a function that pings the server. The public `room.ping` is
 * the fallback: it has one callback, and would drop the game's own.
 */
export function watchFrames(room: Room, heard: () => void): () => void {
  const { connection } = room;
  const onmessage = connection?.events?.onmessage;
  if (!onmessage) return () => room.ping(heard);
  connection.events.onmessage = (event: unknown) => {
    heard();
    onmessage(event);
  };
  return () => connection.isOpen && connection.send(Uint8Array.of(Protocol.PING));
}

/** The SDK tries again when a socket closes. On Node 22, a socket that could not connect never does. */
export function closeFailedRetry({ connection, reconnection }: Room): void {
  const ws = (connection?.transport as { ws?: WebSocket } | undefined)?.ws;
  if (!reconnection.isReconnecting || !ws?.onclose || connection.isOpen || !connection.events?.onclose) return;
  ws.onclose = null;
  connection.events.onclose({ code: CloseCode.ABNORMAL_CLOSURE });
}
