import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { loadContent } from "../../server/index.js";
import { positionAt } from "../../server/protocol/index.js";
import { openDatabase } from "../../server/store/database.js";
import { lostIdWarnings } from "../../server/store/renames.js";
import { readVariables, renameVariables, ZoneSave } from "../../server/store/zone-save.js";
import { useEditor } from "../editor/files-support.js";
import { afterTest } from "../support/cleanup.js";
import { itemsOf, nextRoom, useProcesses } from "../support/processes.js";
import { renamedPlan, rewrite } from "../support/renaming.js";
import { gainAll, SAVED_WORLD, savedWorld } from "../support/saved-world.js";
import { usePostgres, useRedis } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { where, worldFolder } from "../support/worlds.js";

const IDS = { gem: "jewel", letter: "note", post: "mail", easy: "simple", spirits: "ghosts", genie: "djinn" };
const FOLDERS = { gem: "items", letter: "items", post: "quests", easy: "quests", spirits: "factions", genie: "npcs" };

/** What a player has and where, after trying to collect each reward again. */
async function factsOf(game) {
  const lastSaid = () => game.events.findLast(({ type, who }) => type === "said" && who !== game.id).text;
  for (const line of ["say quests", "say boon", "say tally"]) await game.command(line);
  await game.sync();
  const [tally, { zone, loot }, { standings, quests }] = [lastSaid(), game.room.state, game.journal.toJSON()];
  assert.deepEqual(await game.command("ask genie who"), { ok: true });
  const recalled = game.dialog.text;
  await game.command("bye");
  return {
    ...{
      zone,
      tile: where(positionAt(game.me, game.now())),
      tally,
      recalled,
      items: itemsOf(game),
      coins: game.bag.coins.toJSON(),
    },
    ground: [...loot.values()].flatMap((bag) => itemsOf({ bag })),
    opinions: Object.entries(standings).map(([id, { opinion }]) => [id, opinion]),
    quests: Object.entries(quests)
      .map(([id, { task, count }]) => [id, task ?? null, count ?? null])
      .sort(([, one], [, other]) => `${one}`.localeCompare(other)),
  };
}

const inIds = (facts, ids) => JSON.parse(JSON.stringify(facts).replace(/(?<=")\w+(?=")/g, (id) => ids[id] ?? id));

/** The saved world with every id changed. Its first zone is now `town`. */
function renamedWorld(base = SAVED_WORLD) {
  const { rows, start, doors, spawns, zones, world, ...rest } = renamedPlan(base, IDS);
  const town = { rows, start, doors, spawns, formerly: "here" };
  zones.wood.doors.west.to = "town/east";
  return { ...rest, world: { ...world, "start zone": "town" }, zones: { ...zones, town } };
}

/** `worldFolder` always writes the zone `here`. */
function renameByHand(dir, base) {
  rewrite(dir, renamedWorld(base), "zones/here");
  return dir;
}

async function play(game) {
  await gainAll(game);
  for (const line of ["say gem", "drop gem"]) await game.command(line);
  return factsOf(game);
}

function follows(newSave) {
  const open = useEditor();
  const { join } = useProcesses();

  it("follows the editor's renames and their undoing, for players who are there and away", async () => {
    const { url, post, log, server } = await open(savedWorld(), { database: await newSave() });
    const [ann, bob] = [await join({ url }, "ann"), await join({ url }, "bob")];
    const room = await server.room();
    // Off the start tile, where anyone who had lost their place would be put.
    for (const [name, x] of [
      ["ann", 3],
      ["bob", 4],
    ])
      room.act(() =>
        room.zone.population.teleport(room.zone.population.get(name), room.zone.space.terrain.spotAt(x, 6).tile),
      );
    await play(bob);
    const hers = await play(ann);
    const his = await factsOf(bob);
    await bob.leave();
    const sure = async (route, body) => {
      const reply = await post(route, body);
      assert.equal(reply.status, 200, JSON.stringify(reply.body));
      return reply.body;
    };
    const changes = [];
    for (const [old, id] of Object.entries(IDS))
      changes.push(await sure("/rename", { file: `${FOLDERS[old]}/${old}.lpml`, id }));
    assert.deepEqual(await factsOf(ann), inIds(hers, IDS));
    const [, moved] = await Promise.all([nextRoom(ann), sure("/rename", { file: "zones/here/zone.lpml", id: "town" })]);
    const ids = { ...IDS, here: "town" };
    assert.deepEqual(await factsOf(ann), inIds(hers, ids));
    const again = await join({ url }, { token: bob.token });
    assert.deepEqual(await factsOf(again), inIds(his, ids));
    await again.leave();

    await Promise.all([nextRoom(ann), sure("/undo", moved)]);
    for (const change of changes.reverse()) await sure("/undo", change);
    assert.deepEqual(await factsOf(ann), hers);
    assert.deepEqual(await factsOf(await join({ url }, { token: bob.token })), his);
    assert.deepEqual(
      log.filter((line) => /fail|error/i.test(line)),
      [],
    );
  });

  it("moves the world's variables and a zone's facts once, and joins them to those under the new ids", async () => {
    const db = await openDatabase(await newSave());
    afterTest(() => db.destroy());
    const content = loadContent(renameByHand(tempFolder()));
    const commit = (itemsMade, facts, variables) => ({
      ...{ number: 1, time: 0, itemsMade, characters: [], facts: new Map(Object.entries(facts)) },
      assignments: Object.entries(variables).map(([key, to]) => [key, { to }]),
    });
    const detour = (zone) => JSON.stringify({ zone, x: 1, y: 1, until: 0 });
    const heap = (kind) => ({ items: [{ key: kind, kind, name: kind, value: 0 }], coins: [] });
    const { save: old } = await ZoneSave.take(db, "here");
    const variables = {
      ...{ "dues:7:spirits": -5, "dues:7:ghosts": -2, "dues:7:=spirits": 3, "plot:genie": "old", "plot:djinn": "new" },
      ...{ "detour:genie#1": detour("here"), 'self:genie#1:once:npcs/genie "wish" 1': true, genie: "gem" },
    };
    await old.write(commit(9, { "tile 1 1": JSON.stringify([heap("gem")]), "place ": '[["count",1]]' }, variables));
    await (await ZoneSave.take(db, "town")).save.write(commit(2, { "tile 1 1": JSON.stringify([heap("note")]) }, {}));

    await Promise.all([1, 2].map(() => renameVariables(db, content.renames)));
    assert.deepEqual(Object.fromEntries(await readVariables(db)), {
      ...{ "dues:7:ghosts": -7, "dues:7:=ghosts": 3, "plot:djinn": "new", "detour:djinn#1": detour("town") },
      ...{ 'self:djinn#1:once:npcs/djinn "wish" 1': true, genie: "gem" },
    });
    for (let round = 0; round < 2; round++) {
      const { facts, itemsMade } = await ZoneSave.take(db, "town", content.renames);
      assert.deepEqual(
        [itemsMade, Object.fromEntries(facts.map(({ key, data }) => [key, JSON.parse(data)]))],
        [9, { "tile 1 1": [heap("gem"), heap("note")], "place ": [["count", 1]] }],
      );
    }
    assert.equal(await old.write({ ...commit(10, {}, {}), number: 2 }), false);
    assert.deepEqual(await lostIdWarnings(db, content), []);
    assert.equal((await lostIdWarnings(db, loadContent(worldFolder()))).length, 5);
  });
}

describe("a save in SQLite, when things are renamed,", () => {
  const { serve, join } = useProcesses();
  follows(() => `${tempFolder()}/save.db`);

  it("follows across a restart, though it has format 1", async () => {
    const factsIn = async (dir) => {
      const data = tempFolder();
      copyFileSync("test/fixtures/format-1.db", `${data}/save.db`);
      return factsOf(await join(await serve(dir, "--data", data), { name: "ann", password: "format one" }));
    };
    const before = await factsIn(savedWorld());
    assert.deepEqual([before.ground, before.recalled], [["gem"], "Nan"]);
    assert.deepEqual(await factsIn(renameByHand(tempFolder())), inIds(before, { ...IDS, here: "town" }));
  });
});

describe("a save in PostgreSQL, when things are renamed,", () => {
  const [postgres, redis] = [usePostgres(), useRedis()];
  const { serve, join } = useProcesses();
  follows(() => postgres.newDatabase());

  it("follows a rename by hand in a cluster, with what a person remembers", async () => {
    const { genie } = SAVED_WORLD.npcs;
    const wish = { when: "speech", value: "boon", once: true, do: [{ "give coins": { platinum: 1 } }] };
    const plan = { ...SAVED_WORLD, npcs: { genie: { ...genie, unique: true, actions: [...genie.actions, wish] } } };
    const [dir, flags] = [worldFolder(plan), ["--redis", redis.url, "--database", await postgres.newDatabase()]];
    const servers = [
      await serve(dir, ...flags, "--data", tempFolder()),
      await serve(dir, ...flags, "--data", tempFolder()),
    ];
    const [ann, bob] = [await join(servers[0], "ann"), await join(servers[1], "bob")];
    await Promise.all([nextRoom(bob), bob.command("goto east")]);
    assert.notEqual(ann.url, bob.url);
    const [hers, his] = [await play(ann), await play(bob)];
    const moved = nextRoom(ann);
    renameByHand(dir, plan);
    await Promise.all([moved, ...servers.map((server) => server.logged(/was reloaded/))]);
    // A renamed person comes in anew.
    for (const { room } of [ann, bob])
      while (![...room.state.npcs.keys()].some((id) => id.startsWith("djinn")))
        await new Promise((resolve) => room.onStateChange.once(resolve));
    const ids = { ...IDS, here: "town" };
    assert.deepEqual(await factsOf(ann), inIds({ ...hers, tally: "1 1 2" }, ids));
    assert.deepEqual(await factsOf(bob), inIds(his, ids));
  });
});
