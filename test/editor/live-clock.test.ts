import assert from "node:assert/strict";
import { createServer, loadContent } from "../../server/index.js";
import { connect, positionAt } from "../../server/protocol/index.js";
import { afterTest } from "../support/cleanup.js";
import { useServers } from "../support/servers.js";
import { tempFolder } from "../support/temp-folder.js";
import { FARMER, villageFolder } from "../support/village.js";
import { livePage, pageOf } from "./live-support.js";

const clockOf = async (page) => {
  const { weekday, clock } = await page.look();
  return `${weekday} ${clock}`;
};

describe("setting the clock from the editor", () => {
  const serve = useServers();

  it("goes forward to the next such time in one jump, and players follow", async () => {
    const bell = { actions: [{ when: "every", value: 1, do: [{ say: "Dong." }] }] };
    const server = await serve(villageFolder({ hob: FARMER, bell }, { spawns: [{ npc: "bell", at: [9, 9] }] }));
    const [ann, page, { zone }] = [await server.join("ann"), await pageOf(server), await server.room()];
    const bob = await connect(server.url, { name: "bob" });
    const dongs = () => ann.events.filter(({ text }) => text === "Dong.").length;
    const told = new Promise((resolve) => bob.room.onMessage("clock", () => resolve(bob.now())));

    await page.setClock("03:00");
    assert.equal(Math.round((await told) / 10_000), 18);
    await bob.leave();
    await server.settle();
    assert.deepEqual([await clockOf(page), dongs(), ann.room.state.npcs.has("hob#1")], ["monday 03:00", 0, false]);
    assert.equal((await page.look("hob#1", { zone: "farm" })).npc.doing, "milk cows");

    await page.setClock("12:00");
    await page.setClock("00:30");
    await server.advance(2);
    assert.deepEqual([await clockOf(page), dongs(), zone.kernel.now], ["tuesday 00:32", 2, 1_472_010]);
    const hobAt = () => positionAt(ann.room.state.npcs.get("hob#1"), zone.kernel.now);
    assert.deepEqual([hobAt().x, hobAt().y], [2, 5]);
    await page.setClock("01:50");
    await server.settle();
    assert.deepEqual([Math.round(hobAt().x), hobAt().y], [8, 5]);
  });

  it("skips no day for a request that comes twice, at once or late", async () => {
    const server = await serve(villageFolder({}));
    const page = await pageOf(server);
    const { now: seen } = await page.look();
    const both = await Promise.all([page.send("clock", { time: "18:00" }), page.send("clock", { time: "18:00" })]);
    assert.deepEqual(both.map(({ status }) => status).sort(), [409, undefined]);
    await server.advance(5);
    assert.match((await page.send("clock", { time: "6 pm" })).message, /only just been 18:00, so the clock stays/);
    await server.advance(55);
    assert.equal((await page.send("clock", { time: "18:00", seen })).status, 409);
    assert.equal(await clockOf(page), "monday 19:00");

    await page.send("clock", { time: "18:00", seen: (await page.look()).now });
    assert.equal(await clockOf(page), "tuesday 18:00");
    assert.match((await page.send("clock", { time: "teatime" })).message, /must be a time of day/);
  });

  it("lets a player walk on, and a watch lapse in real time", async () => {
    const server = await serve(villageFolder({}));
    const [ann, page, farm] = [await server.join("ann"), await pageOf(server), await server.room("farm")];
    await page.look(undefined, { zone: "farm" });
    await ann.command("goto 2 9");
    await page.setClock("20:00");
    await ann.command("goto 4 9");
    await server.advance(9);
    assert.deepEqual([(await page.look()).figures[0].at, farm.zone.isAwake], [[4, 9], true]);
    await server.advance(2);
    assert.equal(farm.zone.isAwake, false);
  });

  it("releases a possessed person, who is then where their routine has them", async () => {
    const server = await serve(villageFolder({ hob: FARMER }));
    const page = await pageOf(server);
    await page.look(undefined, { zone: "farm" });
    await page.order({ do: "possess", npc: "hob#1" });
    await page.order({ do: "command", line: "goto 9 9" });
    await server.advance(4);
    assert.equal((await page.look()).puppet, "hob#1");
    await page.setClock("03:00");
    await server.advance(1);
    const [here, { npc, figures }] = [await page.look(), await page.look("hob#1", { zone: "farm" })];
    assert.deepEqual([here.puppet, here.figures, npc.doing, figures[0].at], [undefined, [], "milk cows", [8, 5]]);
  });

  it("is saved", async () => {
    const options = { content: loadContent(villageFolder({})), data: tempFolder(), watch: false };
    const timeAfter = async (work) => {
      const server = createServer({ ...options, logger: { ...console, info() {} } });
      afterTest(server.close);
      const url = await server.listen(0);
      const account = await server.accounts.create("bea", "", { role: "builder" });
      const page = livePage(url, (await server.accounts.signIn(account, 60_000)).token);
      await work(page);
      const { now } = await page.look();
      await server.close();
      return now;
    };
    const began = performance.now();
    await timeAfter((page) => page.setClock("20:00"));
    const now = await timeAfter(() => {});
    assert.ok(now >= 1_200_000 && now < 1_205_000 + performance.now() - began, `${now}`);
  });
});
