import type { IncomingMessage } from "node:http";
import { isIP, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import ipaddr from "ipaddr.js";
import proxyAddr from "proxy-addr";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { Refused } from "./refusal.js";
import type { Settings } from "./settings.js";

/** A program on the server's own machine, such as `populace bots`, may do this many times as much. */
const LOCAL_ALLOWANCE = 10;
const LOCAL = "local";
/** A browser has up to six connections for files besides its socket. */
const SOCKETS_PER_PLAYER = 7;
const REQUESTS_PER_PLAYER_SECOND = 5;

/** One subscriber has a whole IPv6 /64. */
function networkOf(text: string | undefined): string {
  if (!text || !ipaddr.isValid(text)) return "unknown";
  const address = ipaddr.process(text);
  return address.kind() === "ipv4" ? address.toString() : address.toByteArray().slice(0, 8).join(".");
}

const isLoopback = (text = "") => ipaddr.isValid(text) && ipaddr.process(text).range() === "loopback";

const machineOf = ({ hostname }: URL) => (hostname === "localhost" ? "127.0.0.1" : hostname);

/** So many in some seconds, for each key. */
class Rate {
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
    await this.limiter
      ?.consume(key, key === LOCAL ? 1 : this.localAllowance)
      .catch(({ msBeforeNext }: RateLimiterRes) => {
        const seconds = `${Math.ceil(msBeforeNext / 1000)}`;
        throw new Refused(429, `There have been too many ${this.what}. Try again in ${seconds} seconds.`, {
          "retry-after": seconds,
        });
      });
  }

  async giveBack(key: string): Promise<void> {
    await this.limiter?.reward(key, key === LOCAL ? 1 : this.localAllowance);
  }
}

/** Counts what is open, for each key. */
class Tally {
  total = 0;
  private readonly counts = new Map<string, number>();

  constructor(private readonly most: number) {}

  admit(key: string, socket: Duplex): boolean {
    const count = this.counts.get(key) ?? 0;
    if (socket.destroyed || count >= this.most * (key === LOCAL ? LOCAL_ALLOWANCE : 1)) return false;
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

/** Who may connect, from which pages, and how often. Each process counts for itself. */
export class Guard {
  readonly requests: Rate;
  readonly guests: Rate;
  readonly signIns: Rate;
  /** By name, from any address. It is higher, so that one guesser cannot lock the owner out. */
  readonly guesses: Rate;
  readonly joins: Rate;
  /** The server listens on its own machine alone. */
  private isPrivate = true;
  private readonly players: Tally;
  private readonly sockets: Tally;
  private readonly isTrusted: ReturnType<typeof proxyAddr.compile>;

  constructor(private readonly settings: Settings) {
    const { connectionsPerAddress, guestsPerHour, signInsPerMinute, joinsPerMinute } = settings;
    this.requests = new Rate(connectionsPerAddress * REQUESTS_PER_PLAYER_SECOND * 10, 10, "requests", LOCAL_ALLOWANCE);
    this.guests = new Rate(guestsPerHour, 3600, "new guests from your address", LOCAL_ALLOWANCE);
    this.signIns = new Rate(signInsPerMinute, 60, "attempts to sign in");
    this.guesses = new Rate(signInsPerMinute * 3, 60, "attempts to sign in");
    this.joins = new Rate(joinsPerMinute, 60, "joins by this player");
    this.players = new Tally(connectionsPerAddress);
    this.sockets = new Tally(connectionsPerAddress * SOCKETS_PER_PLAYER);
    this.isTrusted = proxyAddr.compile(settings.trustProxy);
  }

  get connections(): number {
    return this.players.total;
  }

  addressOf(request: IncomingMessage): string {
    const isDirect = request.headers["x-forwarded-for"] === undefined;
    if (isDirect && isLoopback(request.socket.remoteAddress)) return LOCAL;
    return networkOf(proxyAddr(request, this.isTrusted));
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
    if (this.players.total >= this.settings.maxConnections) throw new Refused(503, "The server is full.");
    if (!this.players.admit(address, request.socket))
      throw new Refused(429, "Too many players are connected from your address.");
  }

  /** A request with no origin is not from a page. */
  checkOrigin({ headers: { origin, host } }: IncomingMessage): void {
    if (origin === undefined || this.settings.origins.includes(origin)) return;
    const [page, own] = [URL.parse(origin), URL.parse(`http://${host}`)];
    // The processes of a cluster may differ in port alone, and say 127.0.0.1 where the player typed localhost.
    const isPeer = this.settings.redis && page && own && machineOf(page) === machineOf(own);
    const isOwn = isPeer || (page && page.host === own?.host);
    // Any site can point a name of its own at 127.0.0.1.
    const isRebound =
      this.isPrivate && own?.hostname !== "localhost" && !isIP(own?.hostname.replace(/[[\]]/g, "") ?? "");
    if (!isOwn || isRebound)
      throw new Refused(403, "Pages of this site may not connect. The operator can list it in --origins.");
  }

  listenOn(address: string): void {
    this.isPrivate = isLoopback(address);
  }
}
