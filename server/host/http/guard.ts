import type { IncomingMessage } from "node:http";
import { isIP, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import ipaddr from "ipaddr.js";
import proxyAddr from "proxy-addr";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { SERVER_FULL } from "../../protocol/messages.js";
import { HttpError } from "../errors.js";
import type { Settings } from "../settings.js";

/** A program on the server's own machine, such as `populace bots`, may do this many times as much. */
const LOCAL_ALLOWANCE = 10;
const LOCAL = "local";

/** Allows each key `points` uses in `duration` seconds. */
class RateLimit {
  private readonly limiter?: RateLimiterMemory;

  constructor(
    points: number,
    duration: number,
    private readonly what: string,
    private readonly localAllowance = 1,
  ) {
    if (Number.isFinite(points)) this.limiter = new RateLimiterMemory({ points: points * localAllowance, duration });
  }

  async take(key: string): Promise<void> {
    await this.limiter?.consume(key, this.costOf(key)).catch(({ msBeforeNext }: RateLimiterRes) => {
      const seconds = `${Math.ceil(msBeforeNext / 1000)}`;
      const message = `There have been too many ${this.what}. Try again in ${seconds} seconds.`;
      throw new HttpError(429, message, { "retry-after": seconds });
    });
  }

  async refund(key: string): Promise<void> {
    await this.limiter?.reward(key, this.costOf(key));
  }

  private costOf(key: string): number {
    return key === LOCAL ? 1 : this.localAllowance;
  }
}

/** Limits the open sockets of each key. */
class ConnectionLimit {
  total = 0;
  private readonly counts = new Map<string, number>();

  constructor(private readonly max: number) {}

  isFull(key: string): boolean {
    return (this.counts.get(key) ?? 0) >= this.max * (key === LOCAL ? LOCAL_ALLOWANCE : 1);
  }

  admit(key: string, socket: Duplex): boolean {
    if (socket.destroyed || this.isFull(key)) return false;
    this.add(key, 1);
    socket.once("close", () => this.add(key, -1));
    return true;
  }

  private add(key: string, change: number): void {
    const count = (this.counts.get(key) ?? 0) + change;
    this.total += change;
    if (count > 0) this.counts.set(key, count);
    else this.counts.delete(key);
  }
}

/** A browser has up to six connections for files besides its socket. */
const SOCKETS_PER_PLAYER = 7;
const REQUESTS_PER_PLAYER_SECOND = 5;
const TOO_MANY_PLAYERS = "Too many players are connected from your address.";

/** IPv6 addresses are grouped by /64, because one subscriber gets a whole one. */
function networkOf(text: string | undefined): string {
  if (!text || !ipaddr.isValid(text)) return "unknown";
  const address = ipaddr.process(text);
  return address.kind() === "ipv4" ? address.toString() : address.toByteArray().slice(0, 8).join(".");
}

/** Some proxies forward `192.0.2.1:50000`, `[2001:db8::1]:50000` or `2001:db8::1:50000`. */
const withoutPort = (hop = "") => (isIP(hop) ? hop : hop.replace(/:\d+$/, "").replace(/^\[(.+)\]$/, "$1"));

/** The Haxe SDK's sockets claim this origin on every native target. No browser ends an origin with a slash. */
const HAXE_ORIGIN = "http://127.0.0.1/";

const isLoopback = (text = "") => ipaddr.isValid(text) && ipaddr.process(text).range() === "loopback";

const machineOf = ({ hostname }: URL) => (hostname === "localhost" ? "127.0.0.1" : hostname);

/** Who may connect, from which pages, and how often. Each process counts for itself. */
export class Guard {
  readonly requests: RateLimit;
  readonly guests: RateLimit;
  readonly signIns: RateLimit;
  /** Counted per account name. The limit is higher, so that one attacker cannot lock the owner out. */
  readonly guesses: RateLimit;
  readonly joins: RateLimit;
  /** Whether the server listens only on a loopback address. */
  private isPrivate = true;
  private readonly players: ConnectionLimit;
  private readonly sockets: ConnectionLimit;
  private isTrusted: ReturnType<typeof proxyAddr.compile>;

  constructor(private readonly settings: Settings) {
    const { connectionsPerAddress, guestsPerHour, signInsPerMinute, joinsPerMinute } = settings;
    const requestsPerTenSeconds = connectionsPerAddress * REQUESTS_PER_PLAYER_SECOND * 10;
    this.requests = new RateLimit(requestsPerTenSeconds, 10, "requests", LOCAL_ALLOWANCE);
    this.guests = new RateLimit(guestsPerHour, 3600, "new guests from your address", LOCAL_ALLOWANCE);
    this.signIns = new RateLimit(signInsPerMinute, 60, "attempts to sign in");
    this.guesses = new RateLimit(signInsPerMinute * 3, 60, "attempts to sign in");
    this.joins = new RateLimit(joinsPerMinute, 60, "joins by this player");
    this.players = new ConnectionLimit(connectionsPerAddress);
    this.sockets = new ConnectionLimit(connectionsPerAddress * SOCKETS_PER_PLAYER);
    this.isTrusted = proxyAddr.compile(settings.trustProxy);
  }

  get connections(): number {
    return this.players.total;
  }

  addressOf(request: IncomingMessage): string {
    const isDirect = request.headers["x-forwarded-for"] === undefined;
    if (isDirect && isLoopback(request.socket.remoteAddress)) return LOCAL;
    const hops = proxyAddr.all(request).map(withoutPort);
    return networkOf(hops.find((hop, index) => !this.isTrusted(hop, index)) ?? hops.at(-1));
  }

  admitSocket(socket: Socket): boolean {
    const { remoteAddress = "" } = socket;
    return (
      this.isTrusted(remoteAddress, 0) ||
      this.sockets.admit(isLoopback(remoteAddress) ? LOCAL : networkOf(remoteAddress), socket)
    );
  }

  async admitPlayer(request: IncomingMessage): Promise<void> {
    const address = this.addressOf(request);
    this.checkOrigin(request);
    await this.requests.take(address);
    if (this.players.total >= this.settings.maxConnections) throw new HttpError(503, SERVER_FULL);
    if (!this.players.admit(address, request.socket)) throw new HttpError(429, TOO_MANY_PLAYERS);
  }

  checkSpaceFor(request: IncomingMessage): void {
    if (this.players.isFull(this.addressOf(request))) throw new HttpError(429, TOO_MANY_PLAYERS);
  }

  /** A request with no origin is not from a page. */
  checkOrigin({ headers: { origin, host } }: IncomingMessage): void {
    if (origin === undefined || origin === HAXE_ORIGIN || this.settings.origins.includes(origin)) return;
    const [page, own] = [URL.parse(origin), URL.parse(`http://${host}`)];
    // The processes of a cluster may differ in port alone, and say 127.0.0.1 where the player typed localhost.
    const isPeer = this.settings.redis && page && own && machineOf(page) === machineOf(own);
    const isOwn = isPeer || (page && page.host === own?.host);
    // DNS rebinding: any site can point its own name at 127.0.0.1.
    const isRebound =
      this.isPrivate && own?.hostname !== "localhost" && !isIP(own?.hostname.replace(/[[\]]/g, "") ?? "");
    if (!isOwn || isRebound)
      throw new HttpError(403, "Pages of this site may not connect. The operator can list it in --origins.");
  }

  listenOn(address: string): void {
    this.isPrivate = isLoopback(address);
  }

  /** Whatever connects to a Unix socket is a proxy on this machine. */
  listenOnUnixSocket(): void {
    const { isTrusted } = this;
    this.isTrusted = (address, hop) => hop === 0 || isTrusted(address, hop);
    this.isPrivate = false;
  }
}
