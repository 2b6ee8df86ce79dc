import assert from "node:assert/strict";
import { Room } from "@colyseus/core";
import { attachNpcs, defineContent, defineNpc, loadContent, ZoneState } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { worldFolder } from "../support/worlds.js";
import { hostRoom, keys, plan, useRooms } from "./support.js";

describe("attaching NPCs", () => {
  const start = useRooms();
  const folder = (npcs) => worldFolder({ npcs, spawns: [{ npc: "rat", at: [6, 5] }] });

  for (const [source, content] of Object.entries({
    "a folder": () => folder({ rat: {} }),
    "loaded content": () => loadContent(folder({}), { npcs: [defineNpc("rat", { name: "rat" })] }),
    "a grid": () => plan({ rat: { at: [6, 5] } }),
    "defined content": () => defineContent(plan({ rat: { at: [6, 5] } })),
  })) {
    it(`takes ${source}`, async () => {
      const { world } = await (await start(hostRoom(content()))).enter();
      assert.equal(world.npcs.get("rat#1").name, "rat");
    });
  }

  it("takes a room whose whole state is the zone's, and whose onCreate is async", async () => {
    const game = await start(
      class extends Room {
        async onCreate() {
          this.state = await Promise.resolve(new ZoneState());
          const position = () => ({ x: 1, y: 1 });
          attachNpcs(this, { content: plan({ rat: { at: [6, 5] } }), state: this.state, position });
        }
      },
    );
    const { state } = await game.join();
    assert.deepEqual([state.zone, keys(state.npcs)], ["main", ["rat#1"]]);
  });

  for (const [options, message] of [
    [{ content: undefined }, /"content" must be the path of a content folder/],
    [{ content: "no/such/folder" }, /no.such.folder.*cannot be read/],
    [{ position: undefined }, /"position" must be a function, such as/],
    [{ postion: () => {} }, /no option "postion".*"position"/],
    [{ state: {} }, /"state" must be a ZoneState/],
    [{ state: new ZoneState() }, /"state" is not in the room's state/],
    [{ zone: "moon" }, /no zone "moon". The zones are: main/],
    [{ tileSize: 0 }, /"tileSize" is wrong/],
    [{ inventory: { contents() {} } }, /"inventory.change" must be a function/],
    [{ watch: true }, /no folder to "watch"/],
    [(room) => attachNpcs(room, { content: plan(), state: room.state.world, position() {} }) && {}, /NPCs already/],
  ]) {
    it(`explains a mistake: ${message.source}`, async () => {
      await assert.rejects(start(hostRoom(plan(), options)), message);
    });
  }

  it("explains that there is no such event", async () => {
    const { npcs } = await start(hostRoom(plan()));
    assert.throws(() => npcs.on("dialogue", () => {}), /no event "dialogue".*"dialog"/);
  });

  it("explains that it is called too early, or with no room", () => {
    const options = { content: plan(), state: new ZoneState(), position() {} };
    assert.throws(() => attachNpcs(new Room(), options), /Call it in onCreate/);
    assert.throws(() => attachNpcs(options), /must be a Colyseus Room/);
  });
});

describe("content in code", () => {
  const wallsOf = (content) => [...defineContent(content).zones.get("main").terrain.blocked];

  it("reads a grid of text, numbers or booleans, or by the game's own rule", () => {
    const grids = [
      ["#.", ".~"],
      [
        [7, 0],
        [0, 0],
      ],
      [
        [true, false],
        [false, false],
      ],
      [Uint8Array.of(1, 0), Uint8Array.of(0, 0)],
    ];
    for (const grid of grids) assert.deepEqual(wallsOf({ grid }), [1, 0, 0, 0]);
    assert.deepEqual(wallsOf({ grid: ["#.", "🌊."], isBlocked: (cell) => cell === "🌊" }), [0, 0, 1, 0]);
  });

  it("takes any picture, types and functions, and runs with no room", () => {
    const npcs = {
      beast: { sprite: "big-beast", setup: (npc) => npc.set({ level: 7 }) },
      wolf: { type: "beast", at: [1, 1] },
    };
    const wolf = testWorld(defineContent(plan(npcs)))
      .watch()
      .actor("wolf#1");
    assert.deepEqual([wolf.level, wolf.traits.sprite], [7, "big-beast"]);
  });

  for (const [content, message] of [
    [{ grid: [] }, /^grid: must be a list of rows/],
    [{ grid: "..." }, /^grid: must be a list of rows/],
    [{ grid: ["...", ".."] }, /^grid\[1\]: has 2 tiles, and the first row 3/],
    [{ grid: [".".repeat(5000)] }, /^grid: may have 4096 tiles a side/],
    [{ grid: ["##"] }, /every tile of this map is blocked/],
    [plan({ rat: { at: [99, 0] } }), /^spawns\[0\]\.at: \[99, 0\] goes outside the map/],
    [plan({}, { spawns: [{ npc: "rat", at: [0, 0] }] }), /^spawns\[0\]\.npc: there is no NPC "rat".*add it to "npcs"/],
    [plan({ rat: { speed: "fast" } }), /^defineNpc\("rat"\): "speed" must be a number/],
    [plan({}, { items: { gem: { name: "gem", value: -1 } } }), /^items\.gem\.value: /],
    [plan({}, { items: { "../gem": { name: "gem" } } }), /^items: "\.\.\/gem" cannot be an id/],
    [plan({}, { npcs: [defineNpc("rat", {})] }), /^npcs: must be an object/],
  ]) {
    it(`says where a mistake is: ${message.source}`, () => assert.throws(() => defineContent(content), { message }));
  }
});
