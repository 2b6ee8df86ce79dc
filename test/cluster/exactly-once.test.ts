import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { afterTest } from "../support/cleanup.js";
import { freeze, servicePids } from "../support/freezing.js";
import { itemsOf, nextRoom, useProcesses } from "../support/processes.js";
import { usePostgres, useRedis } from "../support/services.js";
import { villageFolder } from "../support/village.js";
import { field } from "../support/worlds.js";

const FREEZE_MS = 1300;
const DAY_MS = 10_000;
/** Hob sets off then, and is at the door half a second later. */
const SETS_OFF_MS = 4000;
const hob = {
  routine: [
    { at: "bed", from: "0:00", until: "9:36" },
    { at: "ditch", from: "12:00", until: "21:36" },
  ],
};
const set = (name, change) => ({ "set variable": { name: `world.${name}`, ...change } });
const on = (value, test, ...steps) => ({ when: "speech", value, if: test, do: steps });
const clerk = {
  actions: [
    on("claim", { not: { variable: "world.claimed" } }, set("claimed", { to: true }), { "give object": "crown" }),
    on("count", { variable: { name: "world.count", below: 1000 } }, set("count", { add: 1 })),
    on("tally", undefined, { say: "{world.count}" }),
  ],
};
const PLAN = {
  ...{ world: { "day length": DAY_MS / 1000 }, items: { gem: {}, crown: {} }, rules: { respawn: 600 } },
  ...{ player: { damage: 1e5, inventory: ["gem"] }, start: [[19, 6]], places: { bed: [18, 5] } },
  spawns: [{ npc: "clerk", at: [19, 8] }],
  zones: {
    road: {
      ...{ rows: field(21, 11), places: { ditch: [2, 5] }, doors: { west: { at: [0, 5], to: "here/east" } } },
      spawns: [{ npc: "clerk", at: [1, 7] }],
    },
    farm: {},
  },
};

const hasHob = (game) => game.room.state.npcs.has("hob#1");
const whenSeen = (game, test) =>
  new Promise((resolve) => (test() ? resolve() : game.room.onStateChange(() => test() && resolve())));
const nextDeath = (game) => new Promise((resolve) => game.on("event", ({ type }) => type === "died" && resolve()));
const countOf = (kind, games) => games.flatMap(itemsOf).filter((item) => item === kind).length;

describe("two processes", () => {
  const [redis, postgres] = [useRedis(), usePostgres()];
  const { serve, join } = useProcesses();

  /** Ann is in `here` and Bob in `road`, each in a process of its own. `rooms` counts their later changes of room. */
  async function spread() {
    const database = await postgres.newDatabase();
    const flags = ["--redis", redis.url, "--database", database, "--lines-per-minute", "100000"];
    const servers = await Promise.all([1, 2].map(() => serve(villageFolder({ hob, clerk }, PLAN), ...flags)));
    const games = [await join(servers[0], "ann"), await join(servers[1], "bob")];
    await Promise.all([nextRoom(games[1]), games[1].command("goto east")]);
    assert.notEqual(games[0].url, games[1].url);
    const rooms = [];
    for (const game of games) game.on("room", () => rooms.push(game.id));
    return { games, servers, database, rooms };
  }

  /** Resolves once it is frozen, to a promise of its thaw. */
  async function freezeService(service, database) {
    const { postgres: PostgreSQL, redis: Redis } = await servicePids(redis.url, database);
    const thawed = freeze({ PostgreSQL, Redis }[service], FREEZE_MS);
    afterTest(() => thawed);
    return { thawed };
  }

  for (const service of ["PostgreSQL", "Redis"]) {
    const nearTheDoor = async (game, database) => {
      await delay((((SETS_OFF_MS - 100 - game.now()) % DAY_MS) + DAY_MS) % DAY_MS);
      return freezeService(service, database);
    };

    it(`keep one of a person's item when he is killed at a door while ${service} is frozen`, async () => {
      const { games, database, rooms } = await spread();
      const [ann] = games;
      do await whenSeen(ann, () => hasHob(ann));
      while (!(await ann.command("give gem to hob")).ok);
      const { thawed } = await nearTheDoor(ann, database);
      const kill = (game) => whenSeen(game, () => hasHob(game)).then(() => game.command("murder hob"));
      const deaths = games.map(nextDeath);
      for (const game of games) void kill(game);
      await Promise.all([thawed, Promise.race(deaths)]);
      // Time for a second Hob to come and be killed.
      await delay(FREEZE_MS);
      for (const game of games) await game.command("take");
      assert.deepEqual([countOf("gem", games), games.some(hasHob), rooms], [2, false, []]);
    });

    it(`hand a person over with a gift from just before the door while ${service} is frozen`, async () => {
      const { games, database, rooms } = await spread();
      const [ann, bob] = games;
      // On a busy machine he may be gone before the command arrives. There is another day.
      while (itemsOf(ann).includes("gem")) {
        const { thawed } = await nearTheDoor(ann, database);
        await Promise.all([thawed, ann.command("give gem to hob")]);
      }
      await whenSeen(bob, () => hasHob(bob));
      await Promise.all([nextDeath(bob), bob.command("murder hob")]);
      await bob.command("take");
      assert.deepEqual([itemsOf(ann), itemsOf(bob), rooms], [[], ["gem", "gem"], []]);
    });

    it(`pay a unique reward once while ${service} is frozen, and never show it to the loser`, async () => {
      const { games, servers, database, rooms } = await spread();
      const { thawed } = await freezeService(service, database);
      const back = Promise.race(games.map(nextRoom));
      for (const game of games) game.command("say claim").catch(() => {});
      await Promise.all([thawed, back, Promise.race(servers.map(({ logged }) => logged(/back to its last save/)))]);
      for (const game of games) await game.command("say claim");
      const told = games.flatMap(({ events }) => events.filter((event) => JSON.stringify(event).includes("crown")));
      assert.deepEqual([countOf("crown", games), new Set(told.map(({ zone }) => zone)).size, rooms.length], [1, 1, 1]);
    });
  }

  it("throw nobody out for a busy counter that both test and add to", async () => {
    const { games, rooms } = await spread();
    const count = async (game) => {
      for (let time = 0; time < 25; time++) await game.command("say count");
    };
    await Promise.all(games.map(count));
    for (const game of games)
      do await game.command("say tally").then(() => delay(50));
      while (game.events.findLast(({ who }) => who === "clerk#1")?.text !== "50");
    assert.deepEqual(rooms, []);
  });
});
