import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { mock } from "node:test";
import { Room, Server } from "@colyseus/core";
import { ColyseusTestServer } from "@colyseus/testing";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { createServer as createPopulace, defineContent, ZoneRoom } from "../../server/index.js";
import { followNpcs } from "../../server/protocol/index.js";
import { testClock, testServer, testWorld } from "../../server/testing/index.js";
import { afterTest } from "../support/cleanup.js";
import { tempFolder } from "../support/temp-folder.js";
import { hostRoom, keys, plan, useRooms } from "./support.js";

const HENS = plan({ hen: { at: [9, 9], randomMovement: { minDelay: 100, maxDelay: 200 } } });

describe("the test kit, for a game's own room", () => {
  const start = useRooms();

  it("moves the room's fixed timestep, timers and promises by an hour, and at no other time", async () => {
    const seen = { steps: 0, minutes: 0, chained: 0 };
    const game = await start(
      class extends Room {
        onCreate() {
          this.setFixedTimestep(() => seen.steps++, 20);
          this.clock.setInterval(() => seen.minutes++, 60_000);
          (async () => {
            for (; seen.chained < 30; seen.chained++) await this.clock.duration(100_000);
          })();
        }
      },
    );
    await game.join();
    assert.deepEqual(seen, { steps: 0, minutes: 0, chained: 0 });
    await game.advance(3600);
    assert.deepEqual(seen, { steps: 72_000, minutes: 60, chained: 30 });
  });

  it("passes options on, limits no rate, and carries on when the room sends a client away", async () => {
    const game = await start(
      class extends Room {
        messages = { count: () => this.count++, quit: (client) => client.leave() };
        onCreate({ count }) {
          this.count = count;
          this.maxMessagesPerSecond = 5;
        }
      },
      { options: { count: 100 } },
    );
    const ann = await game.join();
    for (let sent = 0; sent < 50; sent++) ann.send("count");
    ann.send("quit");
    await game.advance(1);
    assert.equal(game.room.count, 150);
  });

  it("closes a room that allows reconnection without dropping anyone", async () => {
    const calls = [];
    const game = await start(
      class extends Room {
        onDrop() {
          calls.push("drop");
        }
        onLeave() {
          calls.push("leave");
        }
      },
    );
    await game.join();
    await start(hostRoom(HENS));
    assert.deepEqual(calls, ["leave"]);
  });

  it("refuses to advance by what is no length of time", async () => {
    const game = await start(hostRoom(HENS));
    for (const seconds of [undefined, -1, Number.NaN, Number.POSITIVE_INFINITY]) {
      await assert.rejects(game.advance(seconds), /a number of seconds/);
      for (const each of [game.clock, testWorld(defineContent(HENS))])
        assert.throws(() => each.advance(seconds), /a number of seconds/);
    }
  });

  describe("on the game's own server", () => {
    let colyseus;
    before(async () => {
      const http = createServer();
      const transport = new WebSocketTransport({ server: http });
      const server = new Server({ transport, greet: false, gracefullyShutdown: false });
      server.define(
        "farm",
        hostRoom(HENS, (_, { beganAt }) => ({ beganAt })),
      );
      await server.listen(0, "127.0.0.1");
      colyseus = new ColyseusTestServer(Object.assign(server, { port: http.address().port }));
    });
    after(() => colyseus.shutdown());

    async function visit(options) {
      const room = await colyseus.createRoom("farm", options);
      const client = await colyseus.connectTo(room);
      const clock = await followNpcs(client);
      assert.deepEqual(keys(client.state.world.npcs), ["hen#1"]);
      return { room, clock };
    }

    it("moves the NPCs alone with testClock", async () => {
      const clock = testClock();
      const { room } = await visit().finally(() => clock.release());
      let walks = 0;
      room.npcs.on("walked", () => walks++);
      await clock.pass(600);
      assert.deepEqual([room.npcs.now(), walks > 100], [600_000, true]);
    });

    it("leaves later rooms on the real clock, which may have begun before them", async () => {
      const { room, clock } = await visit({ beganAt: Date.now() - 1e9 });
      room.npcs.on("walked", () => room._events.emit("walked"));
      await once(room._events, "walked");
      assert.ok(room.npcs.now() > 1e9 && Math.abs(clock.now() - room.npcs.now()) < 5000);
    });
  });
});

describe("Populace's own server, with content in code", () => {
  it("starts, keeps its save in the working directory, and has no files to edit", async () => {
    const folder = tempFolder();
    const cwd = mock.method(process, "cwd", () => folder);
    const server = createPopulace({ content: defineContent(HENS), logger: { ...console, info() {} } });
    cwd.mock.restore();
    afterTest(server.close);
    const url = await server.listen(0);
    const account = await server.accounts.create("bea", "", { role: "builder" });
    const { token } = await server.accounts.signIn(account, 60_000);
    const reply = await fetch(`${url}/api/editor/files`, { headers: { authorization: `Bearer ${token}` } });
    assert.match(await reply.text(), /content is in code/);
    assert.ok(existsSync(`${folder}/.populace/save.db`));
  });
});

describe("the test kit, for a subclass of ZoneRoom", () => {
  it("plays an hour of content in code", async () => {
    class Farm extends ZoneRoom {
      walks = 0;
      onCreate(options) {
        super.onCreate(options);
        this.zone.on("walked", () => this.walks++);
        this.onMessage("walks", () => this.walks);
      }
    }
    const server = await testServer(defineContent(plan({ hen: { at: [9, 9], randomMovement: {} } })), { room: Farm });
    afterTest(() => server.close());
    const ann = await server.join("ann");
    await server.advance(3600);
    assert.ok((await ann.room.request("walks")) > 300);
  });
});
