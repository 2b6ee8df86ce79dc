import assert from "node:assert/strict";
import Database from "libsql";
import { afterTest } from "../support/cleanup.js";
import { itemsOf } from "../support/processes.js";
import { SAVED_WORLD } from "../support/saved-world.js";
import { useServers } from "../support/servers.js";
import { tempFolder } from "../support/temp-folder.js";
import { TIRELESS } from "../support/worlds.js";

const throughAndBack = async (server, game) => {
  for (const door of ["east", "west"]) {
    await game.command(`enter ${door}`);
    await server.advance(2);
  }
};

describe("saving", () => {
  const serve = useServers();

  it("holds back all word of a gain until it is safe, and only from whoever gained", async () => {
    const data = tempFolder();
    const server = await serve(SAVED_WORLD, { data });
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    const other = new Database(`${data}/save.db`, { timeout: 5000 });
    afterTest(() => other.close());
    other.exec("begin immediate");
    const heard = new Promise((resolve) => bob.on("event", resolve));
    const answered = ann.command("say gem");
    await heard;
    await bob.command("north");
    assert.deepEqual([itemsOf(ann), ann.events.filter(({ type }) => type === "gained")], [["sword"], []]);
    other.exec("rollback");
    await answered;
    assert.deepEqual(itemsOf(ann), ["sword", "gem"]);
  });

  it("writes where a player is every few seconds, and nothing while they stand still", async () => {
    const data = tempFolder();
    const server = await serve(SAVED_WORLD, { data });
    const [ann, room] = [await server.join("ann"), await server.room()];
    const stored = async (seconds) => {
      await server.advance(seconds);
      await room.saved();
      const query = "select data, commits from characters join zones on zones.id = zone where data is not null";
      const { data: json, commits } = new Database(`${data}/save.db`).prepare(query).get();
      return { at: JSON.parse(json).at, commits };
    };
    await ann.command("goto 5 9");
    const walked = await stored(8);
    assert.deepEqual(walked.at, { zone: "here", x: 5, y: 9, hasExit: true });
    assert.deepEqual(await stored(60), walked);
  });

  it("takes through a door an item's variables, a boon, a cooldown and an NPC's grudge", async () => {
    const wand = { actions: [{ when: "item used", once: true, do: [{ "give coins": { gold: 1 } }] }] };
    const server = await serve({
      ...SAVED_WORLD,
      items: { ...SAVED_WORLD.items, wand },
      abilities: {
        ward: { target: "self", cooldown: 500, effects: [{ boon: { seconds: 500, skills: { defense: 5 } } }] },
      },
      world: { player: { ...TIRELESS, inventory: ["wand"], abilities: ["ward"] } },
      npcs: { ...SAVED_WORLD.npcs, rat: TIRELESS },
      spawns: [{ npc: "rat", at: [4, 5] }],
    });
    const ann = await server.join("ann");
    for (const line of ["use wand", "use ward", "attack rat"]) await ann.command(line);
    await throughAndBack(server, ann);
    await ann.command("use wand");
    assert.deepEqual(
      [ann.bag.coins.get("gold"), [...ann.sheet.boons.keys()], (await ann.command("use ward")).reason],
      [1, ["ward"], "cooldown"],
    );
    assert.equal(ann.room.state.npcs.get("rat#1").target, "ann");
  });
});
