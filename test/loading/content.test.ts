import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { describeWithData } from "../support/shared-data.js";
import { tempFolder } from "../support/temp-folder.js";
import { field, SURE_HITS, tiledMap, where, worldFolder } from "../support/worlds.js";

const property = (name, value) => ({ name, value, type: typeof value === "number" ? "int" : "string" });
const drawn = (type, name, [x, y, width = 0, height = 0], properties = {}) => ({
  ...{ type, name, x: x * 32, y: y * 32, width: width * 32, height: height * 32, point: width === 0 },
  properties: Object.entries(properties).map(([key, value]) => property(key, value)),
});
const blockedRows = ({ terrain }) => terrain.blocked.join("").match(new RegExp(`.{${terrain.width}}`, "g"));

describe("loading content", () => {
  it("reads keys, ids, folders and extensions in any case, from files as Windows saves them", () => {
    const messy = tempFolder({
      "World.LPML": '\ufeff// My world\r\n\r\n{ START_ZONE: "old town" }\r\n',
      "Zones/Old_Town/Zone.json5": '{ Map: ".\\\\map.tmj", Spawns: [{ NPC: "/d/mobs/Gate-Guard.mob", At: [1, 1] }] }',
      "Zones/Old_Town/map.tmj": tiledMap(field(3)),
      "Zones/Old_Town/NPCs/watch/gate_guard.json": '{ "Name": "guard", "weapon-name": "pike", "level": null }',
      "npcs/notes.txt": "not content",
    });
    const world = testWorld(messy).watch();
    const { traits, level } = world.npc("gate_guard#1");
    assert.deepEqual([world.zone().id, traits.weaponName, level], ["Old_Town", "pike", 1]);
  });

  it("takes both Reldens examples, and names the keys that only that engine uses", () => {
    const files = {
      "npcs/alfred.json": {
        name: "Alfred",
        runOnAction: true,
        playerVisible: true,
        collisionType: 4,
        hasState: true,
        randomMovement: { maxTiles: 5 },
      },
      "npcs/tree.json": {
        name: "tree",
        shouldRespawn: true,
        childObjectType: 4,
        isAggressive: true,
        interactionRadio: 170,
        randomMovement: { maxTiles: 3 },
      },
    };
    const { warnings, npcs } = loadContent(worldFolder({ files }));
    const named = warnings.map(({ message }) => /^"(\w+)" means something only to Reldens/.exec(message)[1]);
    assert.deepEqual(named, ["runOnAction", "playerVisible", "collisionType", "childObjectType"]);
    assert.deepEqual(npcs.get("alfred").randomMovement, {
      maxTiles: 5,
      minDelay: 3000,
      maxDelay: 8000,
      targetAttempts: 10,
    });
  });

  it("lays an NPC's keys over those of its types", () => {
    const npcs = {
      beast: { name: undefined, type: "monster", speed: 7, damage: 2 },
      canine: { type: "beast", damage: 5 },
      pup: { type: "canine", speed: 4 },
    };
    const { name, speed, damage } = loadContent(worldFolder({ npcs })).npcs.get("pup");
    assert.deepEqual([name, speed, damage], ["pup", 4, 5]);
  });

  it("takes places, doors, spawns and starts from objects drawn in Tiled", () => {
    const objects = [
      drawn("Place", "pen", [2, 2, 2, 1]),
      drawn("start", "", [9.5, 9.5]),
      drawn("door", "hatch", [10, 9, 1, 1], { to: "here/pen" }),
      drawn("spawn", "", [15, 15, 2, 1], { NPC: "rat", count: "2", respawn: 5 }),
      drawn("spawn", "another game's", [1, 1], { monster: 4 }),
    ];
    const content = loadContent(worldFolder({ objects, npcs: { rat: {} }, spawns: [{ npc: "rat", at: "pen" }] }));
    const world = testWorld(content);
    const ann = world.join("ann");
    assert.deepEqual(world.events.map(where).sort(), [
      [15, 15],
      [16, 15],
      [2, 2],
      [9, 9],
    ]);
    ann.command("east");
    world.advance(1);
    assert.deepEqual(where(ann.creature), [2, 1]);
    assert.match(content.warnings[0].message, /this spawn object is ignored, because it has no property "npc"/);
  });

  it("lets a zone override which tiles are blocked", () => {
    const rowsWith = (collisions) =>
      blockedRows(
        loadContent(worldFolder({ rows: ["##.", "..."], places: { pit: [2, 1] }, collisions })).zones.get("here"),
      );
    assert.deepEqual(rowsWith({}), ["110", "000"]);
    assert.deepEqual(rowsWith({ layers: [] }), ["000", "000"]);
    assert.deepEqual(rowsWith({ open: [[1, 0]], block: ["pit", [0, 1, 1, 1]] }), ["100", "101"]);
  });

  it("starts players in the middle of the largest open region, unless told where", () => {
    assert.deepEqual(where(testWorld(worldFolder({ rows: ["..#.#..."] })).join("ann").creature), [5, 0]);
  });

  for (const folder of ["content", "starter"]) {
    it(`${folder}/ loads with no warning, and every spawn in it runs for ten minutes`, () => {
      const content = loadContent(folder);
      assert.deepEqual(content.warnings, []);
      const world = testWorld(content);
      for (const zone of content.zones.keys()) world.watch(zone);
      world.advance(600);
      const wanderers = world
        .eventsOf("spawned")
        .filter(({ who, t }) => t < 500 && content.npcs.get(who.split("#")[0]).randomMovement);
      const walkers = new Set(world.eventsOf("walked").map(({ who, zone }) => zone + who));
      assert.ok(wanderers.length > 0);
      assert.deepEqual(
        wanderers.filter(({ who, zone }) => !walkers.has(zone + who)),
        [],
      );
    });
  }
});

describeWithData("the real Oxidus monsters and items", "lpml", (dir) => {
  it("load unchanged once their types and races exist, and can be fought and looted", () => {
    const copy = (from, to) =>
      readdirSync(`${dir}/${from}`).map((name) => [`${to}/${name}`, readFileSync(`${dir}/${from}/${name}`)]);
    const monsters = copy("mobs", "npcs");
    const kinds = ["mammal", "rodent", "insect", "pig"].flatMap((kind) => [
      [`npcs/${kind}.lpml`, { name: kind }],
      [`races/${kind}.lpml`, {}],
    ]);
    const ids = monsters.map(([file]) => /\/(\w+)/.exec(file)[1]);
    const world = testWorld(
      worldFolder({
        files: Object.fromEntries([...monsters, ...copy("items", "items"), ...kinds]),
        spawns: ids.map((npc, index) => ({ npc, at: [index * 2, 5], respawn: false })),
        world: { rules: SURE_HITS },
      }),
    );
    const ann = world.join("ann");
    for (const id of ids) {
      ann.command(`attack ${id}`);
      world.advanceUntil(() => world.eventsOf("died", `${id}#1`).length > 0);
      ann.command("take");
    }
    const dropped = world.eventsOf("dropped").flatMap(({ item }) => item ?? []);
    assert.ok(dropped.includes("insect_wing"));
    assert.deepEqual(
      [...ann.bag.items].map(({ kind }) => kind),
      dropped,
    );
  });
});
