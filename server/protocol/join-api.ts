import { type JoinReply, type JoinRequest, SERVER_FULL, type Seat, type Session, ZONE_FULL } from "./messages.js";

const REQUEST_MS = 10_000;
/** A shorter wait, for when there are other processes to try. */
const PEER_REQUEST_MS = 2500;

/** The server refused. `status` is 401 for a wrong token or password, and 503 if the server or the zone is full. */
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

/** Asks a server for seats over HTTP. If one process of a cluster does not answer, it tries the next. */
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

  /** The process to ask next. */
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
    if (!isReply) throw await this.errorFrom(response);
    const { seat, wait = "server", peers = [], session: latest = session } = (await response.json()) as JoinReply;
    this.session = latest;
    this.setPeers(peers);
    if (seat) return seat;
    if (wait === "space") throw new JoinError(SERVER_FULL, response.status);
    if (wait === "zone") throw new JoinError(ZONE_FULL, response.status);
    if (wait === "server") this.useNextPeer();
    throw new UnavailableError(wait);
  }

  urlOf = (publicAddress: string): string => `${new URL(this.first).protocol}//${publicAddress}`;

  setPeers(peers: readonly string[]): void {
    this.urls = [...new Set([this.url, this.first, ...peers.map(this.urlOf)])];
  }

  /** Sends a request about the player's account. */
  async send(route: string, fields: object = {}): Promise<void> {
    const response = await this.post(route, { token: this.session?.token, ...fields });
    if (!response.ok) throw await this.errorFrom(response);
  }

  private async errorFrom(response: Response): Promise<Error> {
    if (response.status < 500) return new JoinError(await response.text(), response.status);
    this.useNextPeer();
    return new UnavailableError("server");
  }

  private post(route: string, body: object, isQuick = false): Promise<Response> {
    const signal = AbortSignal.timeout(isQuick ? PEER_REQUEST_MS : REQUEST_MS);
    const headers = { "content-type": "application/json" };
    return fetch(`${this.url}/api/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal }).catch(
      (error) => {
        this.useNextPeer();
        throw error;
      },
    );
  }

  private useNextPeer(): void {
    this.urls.push(this.urls.shift()!);
  }
}
