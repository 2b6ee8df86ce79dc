import { type JoinReply, type JoinRequest, SERVER_FULL, type Seat, type Session, ZONE_FULL } from "./messages.js";

const REQUEST_MS = 10_000;
/** With other processes to ask, one that has frozen is not waited for. */
const PEER_REQUEST_MS = 2500;

/** The server answered, and said no. `status` is 401 for a token or password that is no good, and 503 if it or the zone is full. */
export class JoinError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** The server cannot seat the player yet. */
export class UnavailableError extends Error {
  constructor(readonly waitingFor: "database" | "server") {
    super(`The game's ${waitingFor} is away for now. Try again soon.`);
  }
}

/** Asks a server for seats over HTTP. If the process that it asks has gone, it turns to another of its cluster. */
export class JoinApi {
  session?: Session;
  private readonly first: string;
  private urls: string[];

  constructor(
    url: string,
    private readonly request: JoinRequest,
  ) {
    this.first = url.replace(/^ws/, "http").replace(/\/+$/, "");
    this.urls = [this.first];
  }

  /** Of the process to ask next. */
  get url(): string {
    return this.urls[0]!;
  }

  get hasPeers(): boolean {
    return this.urls.length > 1;
  }

  async seat(): Promise<Seat> {
    const { session } = this;
    const response = await this.post(
      "join",
      session ? { token: session.token, visit: session.visit } : this.request,
      session && this.hasPeers,
    );
    const isReply = response.headers.get("content-type")?.includes("json") && [200, 503].includes(response.status);
    if (!isReply) throw await this.refusalIn(response);
    const { seat, wait = "server", peers = [], session: latest = session } = (await response.json()) as JoinReply;
    this.session = latest;
    this.learnOf(peers);
    if (seat) return seat;
    if (wait === "space") throw new JoinError(SERVER_FULL, response.status);
    if (wait === "zone") throw new JoinError(ZONE_FULL, response.status);
    if (wait === "server") this.turn();
    throw new UnavailableError(wait);
  }

  urlOf = (publicAddress: string): string => `${new URL(this.first).protocol}//${publicAddress}`;

  learnOf(peers: readonly string[]): void {
    this.urls = [...new Set([this.url, this.first, ...peers.map(this.urlOf)])];
  }

  /** For a request about the player's account. */
  async send(route: string, fields: object = {}): Promise<void> {
    const response = await this.post(route, { token: this.session?.token, ...fields });
    if (!response.ok) throw await this.refusalIn(response);
  }

  private async refusalIn(response: Response): Promise<Error> {
    if (response.status < 500) return new JoinError(await response.text(), response.status);
    this.turn();
    return new UnavailableError("server");
  }

  private post(route: string, body: object, isQuick = false): Promise<Response> {
    const signal = AbortSignal.timeout(isQuick ? PEER_REQUEST_MS : REQUEST_MS);
    const headers = { "content-type": "application/json" };
    return fetch(`${this.url}/api/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal }).catch(
      (error) => {
        this.turn();
        throw error;
      },
    );
  }

  private turn(): void {
    this.urls.push(this.urls.shift()!);
  }
}
