import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { nextRoom, useProcesses } from "../support/processes.js";
import { usePostgres, useRedis } from "../support/services.js";
import { villageFolder } from "../support/village.js";
import { ask } from "./files-support.js";

const [RAT, ROAD] = ["npcs/rat.lpml", "zones/road/zone.lpml"];

describe("the editor's files in a cluster", () => {
  const [redis, postgres] = [useRedis(), usePostgres()];
  const { serve, join } = useProcesses();

  it("brings a save, Save all, an undo and a rename through one process to a player on another", async () => {
    const dir = villageFolder({ rat: {} }, { start: [[18, 5]] });
    const flags = ["--redis", redis.url, "--database", await postgres.newDatabase()];
    const servers = [await serve(dir, ...flags), await serve(dir, ...flags)];
    const [ann, bob] = [await join(servers[0], "ann"), await join(servers[1], "bob")];
    await Promise.all([nextRoom(bob), bob.command("goto east")]);
    assert.notEqual(ann.url, bob.url);
    const [far, near] = [ann, bob].map(({ url }) => `http://${new URL(url).host}`);

    const password = readFileSync(`${dir}/.populace/operator-password`, "utf8").trim();
    const { token } = (await ask(near, "/sign-in", { body: { name: "operator", password } })).body;
    const owner = (await ask(near, "/owner", { token })).body;
    async function through(url, route, body) {
      const reply = await ask(url, route, { token, body, headers: { "populace-draft-owner": owner.id } });
      assert.equal(reply.status, 200, JSON.stringify(reply.body));
      return reply.body;
    }
    async function edited(file, keys) {
      const { text, version, value } = await through(far, `/file?file=${file}`);
      return { file, text, version, value: { ...value, ...keys } };
    }
    const bobSees = (...wanted) =>
      new Promise((resolve) => {
        const seen = () => [...bob.room.state.npcs].map(([id, { name }]) => `${id.split("#")[0]}: ${name}`).sort();
        const look = () => `${seen()}` === `${wanted}` && resolve();
        bob.room.onStateChange(look);
        look();
      });

    const spawns = ["cat", "rat"].map((npc, index) => ({ npc, at: [3, 4 + index] }));
    const edits = [await edited(ROAD, { spawns }), { file: "npcs/cat.lpml", text: '{ name: "cat" }' }];
    await through(far, "/save-all", { edits });
    await bobSees("cat: cat", "rat: rat");
    await through(far, "/save", await edited(RAT, { name: "Whiskers" }));
    await bobSees("cat: cat", "rat: Whiskers");
    const [saving] = await through(near, "/history");
    await through(far, "/undo", saving);
    await bobSees("cat: cat", "rat: rat");
    assert.equal((await ask(near, "/undo", { token, body: saving })).status, 409);
    await through(far, "/rename", { file: RAT, id: "vole" });
    const [renaming] = await through(near, "/history");
    // The living rat keeps its id, and follows the renamed file.
    await through(far, "/save", await edited("npcs/vole.lpml", { name: "Digger" }));
    await bobSees("cat: cat", "rat: Digger");

    await through(near, "/undo", (await through(near, "/history"))[0]);
    await through(near, "/undo", renaming);
    await through(far, "/save", await edited(RAT, { name: "Nibbler" }));
    await bobSees("cat: cat", "rat: Nibbler");
    const history = await through(far, "/history");
    assert.deepEqual([history.length, history], [8, await through(near, "/history")]);
    await ask(far, "/sign-out", { token, body: {} });
    assert.equal((await ask(near, "/history", { token })).status, 401);
  });
});
