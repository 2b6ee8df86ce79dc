import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { CONSERVED, chaosWorld } from "../../bench/chaos-world.mjs";
import { DuplicateFinder } from "../../server/cli/bots/audit.js";
import { Ledger } from "../../server/cli/bots/ledger.js";
import { Swarm } from "../../server/cli/bots/swarm.js";
import { openDatabase } from "../../server/store/database.js";
import { afterTest } from "../support/cleanup.js";
import { populace } from "../support/cli.js";
import { useProcesses } from "../support/processes.js";
import { worldFolder } from "../support/worlds.js";

/** Its bots stop and leave after the test, if that never gets to `finish`. */
function swarmFor({ url }, options) {
  const swarm = new Swarm({ urls: [url], seed: "1", pace: 0.1, conserved: CONSERVED, ...options });
  afterTest(() => {
    swarm.isOver = true;
    return Promise.all(swarm.bots.map(({ game }) => game.leave()));
  });
  return swarm;
}

/** Lets `change` alter the records of bot1 and bot2. */
async function tamper(database, change) {
  const db = await openDatabase(database);
  const characters = db.selectFrom("characters").innerJoin("accounts", "accounts.id", "characters.id");
  const rows = await characters
    .select(["characters.id", "data"])
    .where("name", "like", "bot%")
    .orderBy("name")
    .execute();
  const records = rows.map(({ data }) => JSON.parse(data));
  change(...records);
  for (const [index, { id }] of rows.entries())
    await db
      .updateTable("characters")
      .set({ data: JSON.stringify(records[index]) })
      .where("id", "=", id)
      .execute();
  await db.destroy();
}

describe("populace bots", () => {
  const { serve } = useProcesses();
  const QUICK = ["--count", "2", "--seconds", "0", "--pace", "0.1"];

  async function served() {
    const dir = worldFolder(chaosWorld(6));
    return { dir, server: await serve(dir), database: `${dir}/.populace/save.db` };
  }

  it("walks, talks, takes quests, trades, fights, loots, gives, drops and uses doors", async () => {
    const { server, database } = await served();
    const swarm = swarmFor(server, { count: 12, database });
    const wanted = ["talked", "accepted", "completed", "bought", "sold", "hit", "took", "gave", "dropped"];
    await swarm.start();
    const hasDoneAll = () => swarm.stats.doors > 0 && wanted.every((deed) => swarm.stats.deeds[deed]);
    while (!hasDoneAll() && !swarm.isOver) await delay(50);
    const { ok, lost, audit } = await swarm.finish();
    assert.deepEqual([lost, audit.faults, ok], [[], [], true]);
  });

  it("catches a loss and a duplicate that are planted in the save of a killed server", async () => {
    const { dir, server, database } = await served();
    const swarm = swarmFor(server, { count: 2, database });
    // With no map they do nothing, so nothing is at stake when the server is killed.
    swarm.mapOf = async () => undefined;
    await swarm.start();
    swarm.isOver = true;
    await server.stop("SIGKILL");
    await tamper(database, (first, second) => {
      first.bag.items.pop();
      second.bag.items.push(first.bag.items[1]);
      second.bag.coins.push(["platinum", 5]);
    });
    await serve(dir, "--port", new URL(server.url).port);
    const { ok, audit } = await swarm.finish();
    const faults = audit.faults.map((fault) => fault.replace("bot2 and bot1", "bot1 and bot2"));
    assert.deepEqual(faults.sort(), [
      "duplicate: here:2 is with bot1 and bot2",
      "duplicate: here:2 is with bot1 and bot2 in the save",
      "duplicate: the save has 5 platinum, and welcome gave 0",
      "loss: bot1 in here lacks the bread here:3",
    ]);
    assert.equal(ok, false);
  });

  it("prints a report or JSON, and exits 1 if the audit fails", async () => {
    const { server, database } = await served();
    const sound = populace("bots", server.url, ...QUICK, "--database", database);
    assert.deepEqual([sound.status, sound.stderr], [0, ""]);
    assert.match(sound.stdout, /^Bots lost 0\nAudit +passed/m);
    await tamper(database, (first, second) => second.bag.items.push(first.bag.items[0]));
    const unsound = populace("bots", server.url, ...QUICK, "--database", database, "--json");
    assert.equal(unsound.status, 1);
    assert.match(JSON.parse(unsound.stdout).audit.faults[0], /^duplicate: here:\d+ is with/);
  });

  it("says what is wrong with its arguments, or that nothing is there", async () => {
    const { server } = await served();
    await server.stop();
    for (const [args, message] of [
      [["town"], /must be a server's URL/],
      [[server.url], /Cannot join .*ECONNREFUSED/],
      [[server.url, "--count", "0"], /from 1 to 10000/],
      [[server.url, "--conserved", "welcome:5:gold"], /needs --database/],
    ]) {
      const { status, stderr } = populace("bots", ...args);
      assert.equal(status, 1);
      assert.match(stderr, message);
    }
  });
});

describe("a bot's ledger", () => {
  const mapOf = (fields) => new Map(Object.entries(fields));
  const holdings = ({
    items = { "a:1": "gem" },
    coins = { gold: 2 },
    town = 500,
    task = "two",
    count = 1,
    ...rest
  }) => ({
    ...{ level: 2, experience: 10, items: mapOf(items), coins: mapOf(coins), standings: mapOf({ town }) },
    ...{ quests: mapOf({ hunt: { isDone: false, task, count } }), ...rest },
  });

  for (const [what, found, stake, missing] of [
    ["gains that it had not heard of", { level: 3, experience: 0, coins: { gold: 3 }, task: "three" }, {}, []],
    ["an item", { items: {} }, { item: "a:2" }, ["the gem a:1"]],
    ["an item that it was giving", { items: {} }, { item: "a:1" }, []],
    ["more coins than it was giving", { coins: {} }, { coin: ["gold", 1] }, ["1 gold"]],
    ["the price of what it was buying", { coins: { gold: 1, silver: 7 } }, { price: 30 }, []],
    ["more than that price", { coins: { gold: 1, silver: 6 } }, { price: 30 }, ["coins worth 10"]],
    ["standing", { town: 400 }, {}, ["a standing of 500 with town"]],
    ["standing in a fight", { town: 400 }, { standing: true }, []],
    ["experience, even in a dialog", { experience: 9 }, { anything: true }, ["level 2 with 10 experience"]],
    ["a step of a quest", { task: "one" }, {}, ["progress in the quest hunt"]],
    ["a kill for a quest", { count: 0 }, {}, ["progress in the quest hunt"]],
    ["a quest", { quests: new Map() }, {}, ["progress in the quest hunt"]],
  ]) {
    it(`${missing.length > 0 ? "misses" : "allows for"} ${what}`, () => {
      const ledger = Object.assign(new Ledger(), { coinValues: mapOf({ silver: 10, gold: 100 }) });
      for (const task of ["one", "two"]) ledger.note(holdings({ task }));
      ledger.stakes.add(stake);
      assert.deepEqual(ledger.missingFrom(holdings(found)), missing);
    });
  }

  it("shares an item with another's only for as long as news of a gift takes", () => {
    const books = { currentAt: Number.POSITIVE_INFINITY, ledger: { told: holdings({}) } };
    const [finder, bots] = [new DuplicateFinder(), ["ann", "bob"].map((id) => ({ game: { id }, books }))];
    assert.deepEqual([finder.duringPlay(bots), finder.duringPlay(bots)], [[], ["duplicate: a:1 is with ann and bob"]]);
  });
});
