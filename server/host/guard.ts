import type { IncomingMessage } from "node:http";
import { isIP, type Socket } from "node:net";
import ipaddr from "ipaddr.js";
import proxyAddr from "proxy-addr";
import { SERVER_FULL } from "../protocol/messages.js";
import { LOCAL, LOCAL_ALLOWANCE, Rate, Tally } from "./quotas.js";
import { Refused } from "./refusal.js";
import type { Settings } from "./settings.js";

/** A browser has up to six connections for files besides its socket. */
const SOCKETS_PER_PLAYER = 7;
const REQUESTS_PER_PLAYER_SECOND = 5;
const CROWDED = "Too many players are connected from your address.";

/** One subscriber has a whole IPv6 /64. */
function networkOf(text: string | undefined): string {
  if (!text || !ipaddr.isValid(text)) return "unknown";
  const address = ipaddr.process(text);
  return address.kind() === "ipv4" ? address.toString() : address.toByteArray().slice(0, 8).join(".");
}

/** Some proxies forward `192.0.2.1:50000` or `[2001:db8::1]:50000`. */
const withoutPort = (hop = "") => /^\[(.+)\](?::\d+)?$/.exec(hop)?.[1] ?? hop.replace(/^([\d.]+):\d+$/, "$1");

const isLoopback = (text = "") => ipaddr.isValid(text) && ipaddr.process(text).range() === "loopback";

const machineOf = ({ hostname }: URL) => (hostname === "localhost" ? "127.0.0.1" : hostname);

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
    if (this.players.total >= this.settings.maxConnections) throw new Refused(503, SERVER_FULL);
    if (!this.players.admit(address, request.socket)) throw new Refused(429, CROWDED);
  }

  checkSpaceFor(request: IncomingMessage): void {
    if (this.players.isFull(this.addressOf(request))) throw new Refused(429, CROWDED);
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
