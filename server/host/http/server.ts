import { once } from "node:events";
import { rm } from "node:fs/promises";
import http from "node:http";
import { type AddressInfo, connect } from "node:net";
import type { Duplex } from "node:stream";
import { CloseCode } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { UserError } from "../../formats/user-error.js";
import type { HttpError } from "../errors.js";
import type { Guard } from "./guard.js";

const MAX_MESSAGE_BYTES = 4096;
/** A socket that misses one ping is dropped at the next. Pings are most of what an idle player costs. */
const PING_MS = 7000;
const REQUEST_MS = 10_000;
const CLOSE_MS = 500;
const ROOM_URL = /^\/[\w-]+\/[\w-]+\?/;

const MESSAGE_TOO_BIG = 1009;

export class PlayerSocket extends WebSocket {
  private heardAt = Number.NEGATIVE_INFINITY;

  override emit(event: string | symbol, ...given: unknown[]): boolean {
    if (event === "message") this.heardAt = performance.now();
    return super.emit(event, ...given);
  }

  /** A recent message shows as well as a pong that the client is there, and saves a write and a wake-up. */
  override ping(...given: Parameters<WebSocket["ping"]>): void {
    if (performance.now() - this.heardAt < PING_MS / 2) this.emit("pong", Buffer.alloc(0));
    else super.ping(...given);
  }

  /** Closes for a message that is too big with the same code as for any other limit. */
  override close(code?: number, reason?: string | Buffer): void {
    if (code === MESSAGE_TOO_BIG) super.close(CloseCode.WITH_ERROR, `A message may have ${MAX_MESSAGE_BYTES} bytes.`);
    else super.close(code, reason);
  }
}

/** A process that was killed leaves its socket's file behind. */
async function removeIfStale(file: string): Promise<void> {
  const probe = connect(file);
  await once(probe, "connect").catch(({ code }: NodeJS.ErrnoException) =>
    code === "ECONNREFUSED" ? rm(file) : undefined,
  );
  probe.destroy();
}

/** The listening socket. Colyseus gets only the connections that the guard admits. */
export class HttpServer {
  readonly transport = new WebSocketTransport({
    noServer: true,
    WebSocket: PlayerSocket,
    maxPayload: MAX_MESSAGE_BYTES,
    pingInterval: PING_MS,
    pingMaxRetries: 1,
  });
  private readonly server = http.createServer({
    headersTimeout: REQUEST_MS,
    requestTimeout: REQUEST_MS,
    connectionsCheckingInterval: REQUEST_MS,
  });
  /** Colyseus attaches to this server, which never listens. Admitted upgrades are passed to it. */
  private readonly inner = http.createServer();
  private readonly sockets = new Set<Duplex>();

  constructor(private readonly guard: Guard) {
    this.server.on("connection", (socket) => guard.admitSocket(socket) || socket.destroy());
    this.server.on("upgrade", (request, socket, head) => {
      this.sockets.add(socket.on("error", () => socket.destroy()).on("close", () => this.sockets.delete(socket)));
      if (!ROOM_URL.test(request.url ?? "")) return void socket.destroy();
      guard.admitPlayer(request).then(
        () => this.inner.emit("upgrade", request, socket, head),
        ({ status, message }: HttpError) => {
          const head = `HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\nconnection: close\r\ncontent-length: ${message.length}`;
          socket.end(`${head}\r\n\r\n${message}`, () => socket.destroy());
        },
      );
    });
  }

  /** Resolves to the host and port at which it can be reached from this machine. */
  async listen(port: number, host: string, app: http.RequestListener): Promise<string> {
    this.server.on("request", app);
    await once(this.server.listen(port, host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
      const advice =
        code === "EADDRINUSE" ? "Another program has that port. Choose one with --port." : "Check --host and --port.";
      throw new UserError(`Cannot listen on ${host}:${port} (${code}). ${advice}`);
    });
    const bound = this.server.address() as AddressInfo;
    this.guard.listenOn(bound.address);
    this.transport.attachToServer(this.inner);
    const shown = isWildcardAddress(host) ? "localhost" : host.includes(":") ? `[${host}]` : host;
    return `${shown}:${bound.port}`;
  }

  async listenOnUnixSocket(file: string, app: http.RequestListener): Promise<void> {
    await removeIfStale(file);
    this.guard.listenOnUnixSocket();
    await once(this.server.on("request", app).listen(file), "listening").catch(({ code }: NodeJS.ErrnoException) => {
      throw new UserError(`Cannot listen on ${file} (${code}).`);
    });
    this.transport.attachToServer(this.inner);
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.inner.emit("close");
    this.server.closeAllConnections();
    // A client that never answers a close would hold the server open for half a minute.
    const timer = setTimeout(() => {
      for (const socket of this.sockets) socket.destroy();
    }, CLOSE_MS);
    await closed;
    clearTimeout(timer);
  }
}

export const isWildcardAddress = (host: string) => ["0.0.0.0", "::"].includes(host);
