import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { appendFileSync, renameSync, symlinkSync } from "node:fs";
import path from "node:path";
import { matchMaker } from "@colyseus/core";
import { loadContent } from "../../server/index.js";
import { positionAt } from "../../server/protocol/index.js";
import { edit, remove, save } from "../support/editing.js";
import { afterHook, cut, statusOf, useServers } from "../support/servers.js";
import { field, SURE_HITS, tiledMap, where, worldFolder } from "../support/worlds.js";

const HERE = "zones/here/zone.lpml";
const PLAN = {
  start: [[5, 5]],
  doors: { east: { at: [6, 5], to: "wood" } },
  spawns: [{ npc: "host", at: [5, 7] }],
  zones: { wood: { start: [[1, 1]], spawns: [{ npc: "rat", at: [2, 1] }] } },
  npcs: { host: { dialog: "tea" }, rat: { loot: { tail: 100 }, coins: { gold: [3, 100] } } },
  dialogs: { tea: { nodes: { ask: { say: "Tea?", choices: [{ say: "No." }] } } } },
  items: { tail: {} },
  world: { rules: SURE_HITS, player: { damage: 1000 } },
};

const tileOf = (game) => where(positionAt(game.me, game.now()));
const namesOf = (things) => [...things.values()].map(({ name }) => name);
const goodsOf = ({ bag }) => [namesOf(bag.items), bag.coins.get("gold")];
const sceneryOf = (server, zone) => fetch(`${server.url}/api/zones/${zone}`);

async function hunt(server, game) {
  await game.command("east");
  await server.advance(1);
  // An NPC whose return is overdue comes a tick after its zone opens.
  await server.advance(0.1);
  await game.command("attack rat");
  await server.advance(5);
  assert.ok((await game.command("take")).ok);
}

describe("reloading a server", () => {
  const serve = useServers();
  const start = async () => {
    const dir = worldFolder(PLAN);
    const server = await serve(dir);
    return { dir, server, ann: await server.join("ann") };
  };
  const removeWood = (dir) => [...remove(dir, "zones/wood"), ...edit(dir, { [HERE]: { doors: {} } })];

  it("shows changed NPCs and items, and closes a changed dialog", async () => {
    const { dir, server, ann } = await start();
    await ann.command("talk host");
    await server.reload(edit(dir, { "npcs/host.lpml": { name: "hostess" }, "dialogs/tea.lpml": {} }));
    assert.deepEqual(
      [namesOf(ann.room.state.npcs), ann.dialog, ann.room.state.revision],
      [["hostess"], undefined, undefined],
    );
    await server.reload(edit(dir, { [HERE]: { spawns: [] } }));
    assert.equal(ann.room.state.npcs.size, 0);
    await hunt(server, ann);
    await server.reload(edit(dir, { "items/tail.lpml": { name: "whisker" } }));
    assert.deepEqual(goodsOf(ann), [["whisker"], 3]);
  });

  it("a changed map keeps everyone in the same room, moves them off walls, and is announced", async () => {
    const { dir, server, ann } = await start();
    const { room } = ann;
    const rows = field(30, 10).with(5, "######".padEnd(30, "."));
    const changed = save(dir, { "zones/here/map.tmj": tiledMap(rows) });
    assert.ok(await server.reload([...changed, ...edit(dir, { [HERE]: { start: [[0, 0]] } })]));
    assert.deepEqual([ann.status, ann.room === room, tileOf(ann), room.state.revision], ["connected", true, [5, 4], 1]);
    assert.deepEqual(where(positionAt(room.state.npcs.get("host#1"), ann.now())), [5, 7]);
    assert.equal((await (await sceneryOf(server, "here")).json()).width, 30);
    await ann.command("goto 25 2");
    await server.advance(15);
    assert.deepEqual(tileOf(ann), [25, 2]);
  });

  it("a removed zone sends its players to the start with everything, and can come back", async () => {
    const { dir, server, ann } = await start();
    await hunt(server, ann);
    const closed = afterHook(await server.room("wood"), "onDispose");
    await server.reload(removeWood(dir));
    assert.deepEqual([ann.status, ann.room.state.zone, tileOf(ann)], ["connected", "here", [5, 5]]);
    assert.deepEqual(goodsOf(ann), [["tail"], 3]);
    await closed;
    assert.deepEqual([(await matchMaker.query()).length, (await sceneryOf(server, "wood")).status], [1, 404]);

    const wood = {
      "zones/wood/map.tmj": tiledMap(field(9)),
      "zones/wood/zone.lpml": { map: "map.tmj", ...PLAN.zones.wood },
    };
    await server.reload([...save(dir, wood), ...edit(dir, { [HERE]: { doors: PLAN.doors } })]);
    // The rat that she killed is still dead.
    await server.advance(60);
    await hunt(server, ann);
    assert.deepEqual(goodsOf(ann), [["tail", "tail"], 6]);
  });

  it("a player who has dropped from a zone that is removed comes back to the start with everything", async () => {
    const { dir, server, ann } = await start();
    await hunt(server, ann);
    const room = await server.room("wood");
    const [dropped, closed] = [afterHook(room, "onDrop"), afterHook(room, "onDispose")];
    const [offline, resumed] = [statusOf(ann, "reconnecting"), statusOf(ann, "connected")];
    cut(ann);
    await Promise.all([dropped, offline]);
    await server.reload(removeWood(dir));
    await resumed;
    await server.settle();
    assert.deepEqual([ann.id, ann.room.state.zone, goodsOf(ann)], ["ann", "here", [["tail"], 3]]);
    await closed;
  });

  it("so does one who comes back with their token", async () => {
    const { dir, server, ann } = await start();
    await hunt(server, ann);
    const dropped = afterHook(await server.room("wood"), "onDrop");
    const left = statusOf(ann, "reconnecting").then(() => ann.leave());
    cut(ann);
    await Promise.all([dropped, left]);
    await server.reload(removeWood(dir));
    const again = await server.join("ann", { token: ann.token });
    assert.deepEqual([again.id, again.room.state.zone, goodsOf(again)], ["ann", "here", [["tail"], 3]]);
  });

  it("an empty room of a removed zone closes", async () => {
    const { dir, server } = await start();
    const closed = afterHook(await server.room("wood"), "onDispose");
    await server.reload(removeWood(dir));
    await closed;
  });
});

describe("watching the content folder", () => {
  const serve = useServers();

  async function start(dir = worldFolder(PLAN)) {
    const [log, lines] = [new EventEmitter(), []];
    const note = (line) => {
      lines.push(line);
      if (/^The content (was|has)/.test(line)) log.emit("verdict", line.includes("was"));
    };
    const logger = { debug() {}, trace() {}, info: note, warn: note, error: note };
    const server = await serve(dir, { watch: true, logger });
    const ann = await server.join("ann");
    /** Says whether the reload that `change` sets off succeeds. */
    async function after(change) {
      const verdict = once(log, "verdict");
      await change();
      const [isLoaded] = await verdict;
      await server.settle();
      return isLoaded;
    }
    return {
      dir,
      ann,
      lines,
      after,
      host: path.join(dir, "npcs/host.lpml"),
      names: () => namesOf(ann.room.state.npcs),
    };
  }

  it("works when the folder is a link", async () => {
    const link = `${worldFolder()}/link`;
    symlinkSync(worldFolder(PLAN), link);
    const { after, names } = await start(link);
    await after(() => save(link, { "npcs/host.lpml": { name: "linked" } }));
    assert.ok(names().includes("linked"));
  });

  it("takes a save in place, by rename, and by moving the old file aside, again and again", async () => {
    const { dir, after, host, names } = await start();
    const ways = {
      inPlace: (name) => save(dir, { "npcs/host.lpml": { name } }),
      byRename: (name) => renameSync(save(dir, { "npcs/host.lpml.tmp": { name } })[0], host),
      aside(name) {
        renameSync(host, `${host}~`);
        ways.inPlace(name);
        remove(dir, "npcs/host.lpml~");
      },
    };
    for (const name of ["inPlace", "byRename", "inPlace", "aside", "byRename", "aside", "inPlace"]) {
      assert.ok(await after(() => ways[name](name)), name);
      assert.deepEqual(names(), [name]);
    }
  });

  it("takes a save in two writes, with no complaint unless the second is late", async () => {
    const { dir, after, host, names, lines } = await start();
    const firstHalf = () => save(dir, { "npcs/host.lpml": "{\n  name: " });
    await after(async () => {
      firstHalf();
      await new Promise(setImmediate);
      appendFileSync(host, '"quick" }');
    });
    assert.deepEqual([names(), lines], [["quick"], ["The content was reloaded."]]);
    assert.deepEqual([await after(firstHalf), names()], [false, ["quick"]]);
    assert.match(lines[1], /npcs\/host\.lpml:\d+:\d+/);
    assert.deepEqual([await after(() => appendFileSync(host, '"slow" }')), names()], [true, ["slow"]]);
  });

  it("takes new and deleted files and folders", async () => {
    const { dir, after, names } = await start();
    const spawns = [{ npc: "cat", at: [4, 4] }];
    assert.equal(await after(() => edit(dir, { [HERE]: { spawns } })), false);
    assert.ok(await after(() => save(dir, { "zones/here/npcs/pets/cat.lpml": { name: "cat" } })));
    assert.deepEqual(names(), ["cat"]);
    assert.equal(await after(() => remove(dir, "zones/here/npcs")), false);
    assert.ok(await after(() => edit(dir, { [HERE]: { spawns: [] } })));
    assert.deepEqual(names(), []);
  });

  it("takes a map and an included file, but has no use for a log", async () => {
    const { dir, ann, after, names } = await start();
    await after(() => save(dir, { "zones/here/map.tmj": tiledMap(field(9)) }));
    assert.equal(ann.room.state.revision, 1);
    assert.equal(await after(() => save(dir, { "npcs/host.lpml": '{ name: "#/name.inc" }' })), false);
    assert.ok(await after(() => save(dir, { "name.inc": '"hostess"' })));
    assert.deepEqual(names(), ["hostess"]);
    assert.equal(loadContent(dir).dependsOn(path.join(dir, "serve.log")), false);
  });
});
