import { matchMaker } from "@colyseus/core";
import type { ColyseusTestServer } from "@colyseus/testing";
import type { Content } from "../core/content.js";
import type { ServerOptions, ZoneRoom } from "../host/api.js";
import { createServer, type PopulaceServer } from "../host/create-server.js";
import { connect, type Game } from "../protocol/connect.js";
import type { JoinRequest, Role, ZoneEvent } from "../protocol/messages.js";
import { withPort } from "../rooms/colyseus/matchmaker.js";
import { IN_MEMORY } from "../store/database.js";
import { ManualClock } from "./clocks.js";
import { importTesting } from "./import-testing.js";
import { asContent } from "./test-world.js";

/** A real client, whose `now()` is the test's clock, with every event that it has been sent. */
export type TestGame = Game & { events: ZoneEvent[] };

/** A real server on 127.0.0.1 with real sockets, on a clock that moves only when it is told to. */
export class TestServer<GameRoom extends ZoneRoom = ZoneRoom> {
  private readonly games: TestGame[] = [];

  constructor(
    private readonly server: PopulaceServer,
    readonly url: string,
    readonly clock: ManualClock,
    /** The same server, as `@colyseus/testing` wraps it. */
    readonly colyseus: ColyseusTestServer,
  ) {}

  /** A zone's room on the server. The start zone's, unless given. */
  room(zone?: string): Promise<GameRoom> {
    return this.server.room(zone) as Promise<ZoneRoom> as Promise<GameRoom>;
  }

  /** With a `role`, the player has it from their first moment. */
  async join(name: string, { role, ...rest }: Omit<JoinRequest, "name"> & { role?: Role } = {}): Promise<TestGame> {
    const request = role ? { token: await this.tokenFor(name, role) } : { name, ...rest };
    const game = Object.assign(await connect(this.url, request), { events: [] as ZoneEvent[] });
    game.now = () => this.clock.now();
    game.on("event", (event) => game.events.push(event));
    this.games.push(game);
    return game;
  }

  /** Moves the clock, and waits until every client has what that sent it and is through any door. */
  async advance(seconds: number): Promise<void> {
    this.clock.advance(seconds);
    // A room with nothing urgent lags behind the clock.
    for (const { roomId } of await matchMaker.query()) (matchMaker.getLocalRoomById(roomId) as ZoneRoom)?.act(() => {});
    await this.settle();
  }

  /** Loads the content folder again, as saving a file would, and says whether it had no errors. */
  async reload(changed?: readonly string[]): Promise<boolean> {
    const isLoaded = await this.server.reload(changed);
    await this.settle();
    return isLoaded;
  }

  /** Waits until every client has what the server has sent so far. */
  async settle(): Promise<void> {
    const online = () => this.games.filter(({ status }) => status === "connected");
    // A door that one player takes in the first round changes what the others see.
    for (let round = 0; round < 2; round++) await Promise.all(online().map((game) => game.sync()));
  }

  async close(): Promise<void> {
    await Promise.all(this.games.map((game) => game.leave()));
    await this.server.close();
  }

  private async tokenFor(name: string, role: Role): Promise<string> {
    const { accounts } = this.server;
    // A character of no zone is taken to the start.
    return (await accounts.signIn(await accounts.create(name, "", { role }), 86_400_000)).token;
  }
}

/** `content` may be the path of a content folder. It needs `@colyseus/testing`. Nothing is kept, unless given `data` or `database`. */
export async function testServer<GameRoom extends ZoneRoom = ZoneRoom>(
  content: Content | string,
  options: Omit<ServerOptions, "content" | "clock" | "room"> & { room?: new () => GameRoom } = {},
): Promise<TestServer<GameRoom>> {
  // Loaded here, because it is optional and patches Colyseus's classes.
  const { ColyseusTestServer } = await importTesting();
  const clock = new ManualClock();
  // With a manual clock, an hour's commands can come within one real second.
  const unlimited = { messagesPerSecond: Infinity, linesPerMinute: Infinity, joinsPerMinute: Infinity };
  const defaults = { seed: 1, watch: false, database: options.data ? undefined : IN_MEMORY, ...unlimited };
  const server = createServer({ ...defaults, ...(options as object), content: asContent(content), clock });
  const url = await server.listen(0);
  const wrapped = new ColyseusTestServer(withPort(server.colyseus, Number(new URL(url).port)));
  return new TestServer(server, url, clock, wrapped);
}
