import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { nextRoom, useProcesses } from "../support/processes.js";
import { usePostgres, useRedis } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { villageFolder } from "../support/village.js";
import { livePage } from "./live-support.js";

describe("the live inspector in a cluster", () => {
  const [redis, postgres] = [useRedis(), usePostgres()];
  const { serve, join } = useProcesses();

  it("reaches a zone in either process, and sets the clock in both", async () => {
    const flags = ["--redis", redis.url, "--database", await postgres.newDatabase()];
    const [data, folder] = [tempFolder(), () => villageFolder({ rat: {} }, { start: [[18, 5]] })];
    const servers = [await serve(folder(), ...flags, "--data", data), await serve(folder(), ...flags)];
    const games = [await join(servers[0], "ann"), await join(servers[1], "bob")];
    await Promise.all([nextRoom(games[1]), games[1].command("goto east")]);
    assert.notEqual(games[0].url, games[1].url);
    const password = readFileSync(`${data}/operator-password`, "utf8").trim();
    const body = JSON.stringify({ name: "operator", password });
    const headers = { "content-type": "application/json" };
    const { token } = await (
      await fetch(`${servers[0].url}/api/editor/sign-in`, { method: "POST", headers, body })
    ).json();
    const page = livePage(servers[0].url, token);

    const told = games.map((game) => new Promise((resolve) => game.room.onMessage("clock", () => resolve(game.now()))));
    const began = performance.now();
    await page.setClock("20:00");
    for (const now of await Promise.all(told))
      assert.ok(now >= 1_200_000 && now < 1_201_000 + performance.now() - began, `${now}`);
    for (const [zone, player] of Object.entries({ here: "ann", road: "bob" })) {
      assert.equal((await page.order({ zone, do: "spawn", npc: "rat", at: [3, 3] })).id, "rat#1");
      assert.equal((await page.order({ zone, do: "possess", npc: "rat#2" })).status, 422);
      const { figures, clock } = await page.look(undefined, { zone });
      assert.deepEqual([figures.map(({ id }) => id), clock.slice(0, 3)], [[player, "rat#1"], "20:"]);
    }
  });
});
