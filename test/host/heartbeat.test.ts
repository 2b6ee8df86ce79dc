import assert from "node:assert/strict";
import { mock } from "node:test";
import { connect } from "../../server/protocol/index.js";
import { ZoneSave } from "../../server/store/zone-save.js";
import { afterTest } from "../support/cleanup.js";
import { itemsOf, useProcesses } from "../support/processes.js";
import { savedWorld } from "../support/saved-world.js";
import { statusOf, useServers } from "../support/servers.js";
import { tempFolder } from "../support/temp-folder.js";

const pong = ({ room }) => new Promise((resolve) => room.ping(resolve));

/** Joins with the connection's interval in the test's hands. `beat` is one second of it. */
async function joinByHand(join) {
  const intervals = mock.method(globalThis, "setInterval");
  const game = await join().finally(() => intervals.mock.restore());
  const { arguments: given, result } = intervals.mock.calls.at(-1);
  clearInterval(result);
  assert.equal(given[1], 1000);
  return { game, beat: given[0] };
}

describe("a connection's heartbeat", () => {
  describe("with a server that freezes", () => {
    const { serve } = useProcesses();

    async function frozen(options) {
      const server = await serve(savedWorld(), "--data", tempFolder());
      const { game, beat } = await joinByHand(() => connect(server.url, { name: "ann" }, options));
      await game.command("say gem");
      server.child.kill("SIGSTOP");
      return { server, game, beat };
    }

    it("notices within ten seconds, and plays on when it thaws", async () => {
      const { server, game, beat } = await frozen();
      afterTest(game.leave);
      for (let second = 0; second < 9; second++) beat();
      assert.equal(game.status, "reconnecting");
      server.child.kill("SIGCONT");
      await statusOf(game, "connected");
      assert.deepEqual(itemsOf(game), ["sword", "gem"]);
    });

    it("gives up after rejoinSeconds", async () => {
      const { server, game } = await frozen({ rejoinSeconds: 0 });
      await Promise.all([statusOf(game, "lost"), server.stop("SIGKILL")]);
      assert.ok(game.error instanceof Error);
    });
  });

  describe("with a server that is only quiet", () => {
    const serve = useServers();

    it("raises no alarm, though its clock stands still and the page's leaps", async () => {
      const server = await serve({});
      const { game, beat } = await joinByHand(() => server.join("ann"));
      const now = performance.now.bind(performance);
      let slept = 0;
      const clock = mock.method(performance, "now", () => now() + slept);
      afterTest(() => clock.mock.restore());
      for (let round = 0; round < 5; round++) {
        const answered = new Promise((resolve) =>
          game.room.connection.transport.ws.addEventListener("message", resolve, { once: true }),
        );
        for (let second = 0; second < 7; second++) beat();
        await answered;
        slept += round * 10_000;
      }
      assert.equal(game.status, "connected");
    });

    it("has its pings answered while a gain waits to be saved", async () => {
      const ann = await (await serve(savedWorld())).join("ann");
      const { write } = ZoneSave.prototype;
      let finish;
      const writing = new Promise((began) => {
        const slow = mock.method(ZoneSave.prototype, "write", function (commit) {
          slow.mock.restore();
          began();
          return new Promise((resolve) => (finish = resolve)).then(() => write.call(this, commit));
        });
      });
      const gift = ann.command("say gem");
      await writing;
      await Promise.race([pong(ann), statusOf(ann, "paused")]);
      const seen = [ann.status, itemsOf(ann)];
      finish();
      assert.deepEqual(seen, ["connected", ["sword"]]);
      assert.ok((await gift).ok);
    });

    it("has its pings counted by the second, in a zone where nothing happens", async () => {
      const server = await serve({}, { messagesPerSecond: 5 });
      const ann = await server.join("ann");
      for (let second = 0; second < 20; second++) {
        server.clock.advance(1);
        await Promise.race([pong(ann), statusOf(ann, "lost")]);
        assert.equal(ann.status, "connected");
      }
    });
  });
});
