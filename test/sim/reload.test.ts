import assert from "node:assert/strict";
import { testWorld } from "../../server/testing/index.js";
import { edit, remove, save } from "../support/editing.js";
import { field, RESTLESS, SURE_HITS, TIRELESS, tiledMap, where, worldFolder } from "../support/worlds.js";

const HERE = "zones/here/zone.lpml";
const MAP = "zones/here/map.tmj";
const DEADLY = { rules: SURE_HITS, player: { damage: 1000 } };
const TEA = { nodes: { ask: { say: "Tea?", choices: [{ say: "Yes.", next: "ask" }] } } };

/** A running world with `ann` at (6, 5). Each of `edit`, `save` and `remove` reloads only the files that it names. */
function running(plan) {
  const dir = worldFolder({ start: [[6, 5]], world: DEADLY, ...plan });
  const world = testWorld(dir);
  return {
    dir,
    world,
    ann: world.join("ann"),
    edit: (files) => world.reload(edit(dir, files)),
    save: (files) => world.reload(save(dir, files)),
    remove: (...names) => world.reload(remove(dir, ...names)),
    ids: (zone) => [...world.zone(zone).population.npcs.keys()].sort(),
  };
}

const beside = (npc, spawn = {}) => ({ npcs: { npc }, spawns: [{ npc: "npc", at: [5, 5], ...spawn }] });
const timesOf = (events) => events.map(({ t }) => t);
const walled = (rows, ...tiles) =>
  rows.map((row, y) => [...row].map((char, x) => (tiles.some((at) => `${at}` === `${x},${y}`) ? "#" : char)).join(""));

describe("reloading spawns", () => {
  const pack = (count, area = [10, 10, 6, 6]) => ({ [HERE]: { spawns: [{ npc: "wolf", area, count }] } });
  const WOLVES = { npcs: { wolf: { randomMovement: RESTLESS } }, ...pack(3)[HERE] };

  it("Reload multiplies NPCs: three wolves after each of five saves, and none after the removal", () => {
    const { world, edit, remove, ids } = running({ ...WOLVES, zones: { wood: pack(3)[HERE] } });
    const wood = world.watch("wood").zone("wood");
    for (let round = 0; round < 5; round++) {
      edit({ ...pack(3), "zones/wood/zone.lpml": {}, "npcs/wolf.lpml": { level: round + 1 } });
      for (const seconds of [0, 70]) {
        world.advance(seconds);
        assert.deepEqual([ids(), ids("wood")], Array(2).fill(["wolf#1", "wolf#2", "wolf#3"]));
      }
    }
    edit({ [HERE]: { spawns: [] } });
    remove("zones/wood");
    const count = world.events.length;
    assert.deepEqual([ids(), wood.isAwake], [[], false]);
    world.advance(200);
    assert.deepEqual([ids(), world.events.length], [[], count]);
  });

  it("a new count adds or takes only the difference, and a moved spawn keeps its NPCs, who walk there", () => {
    const { world, edit, ids } = running(WOLVES);
    edit(pack(4));
    assert.deepEqual(ids(), ["wolf#1", "wolf#2", "wolf#3", "wolf#4"]);
    edit(pack(2, [0, 17, 3, 3]));
    world.advance(60);
    assert.deepEqual(ids(), ["wolf#1", "wolf#2"]);
    for (const id of ids()) assert.ok(world.npc(id).x <= 5 && world.npc(id).y >= 14);
  });

  it("the dead return once and on time, or never if their spawn has gone", () => {
    const { world, ann, edit } = running(beside({}, { respawn: 30 }));
    ann.command("attack npc");
    for (let round = 0; round < 5; round++) {
      world.advance(4);
      edit({ [HERE]: {}, "npcs/npc.lpml": {} });
    }
    world.advance(100);
    assert.deepEqual(timesOf(world.eventsOf("spawned")), [0, 30]);
    ann.command("attack npc");
    edit({ [HERE]: { spawns: [] } });
    world.advance(100);
    assert.deepEqual([world.eventsOf("died").length, world.eventsOf("spawned").length], [2, 2]);
  });

  it("a changed `respawn` applies to one that is dead already, counted from the save", () => {
    const { world, ann, edit } = running(beside({}, { respawn: false }));
    ann.command("attack npc");
    world.advance(10);
    edit({ [HERE]: { spawns: beside({}, { respawn: 5 }).spawns } });
    world.advance(100);
    assert.deepEqual(timesOf(world.eventsOf("spawned")), [0, 15]);
  });

  it("a sleeping zone takes the latest content when it wakes", () => {
    const { world, ann, edit, ids } = running(WOLVES);
    ann.leave();
    edit(pack(5));
    edit({ ...pack(1), "npcs/wolf.lpml": { name: "warg" } });
    world.advance(100);
    world.join("bob");
    assert.deepEqual([ids(), world.npc("wolf#1").name], [["wolf#1"], "warg"]);
  });
});

describe("reloading timers", () => {
  const calls = (value, say = "Hear ye!") => ({ actions: [{ when: "every", value, do: [{ say }] }] });

  it("Reload doubles timers: a crier reloaded with 20 seconds to go still calls once in 60", () => {
    const { world, edit } = running(beside(calls(60)));
    world.advance(40);
    for (let round = 0; round < 3; round++) edit({ "npcs/npc.lpml": calls(60, "News!"), [HERE]: {} });
    world.advance(150);
    const said = world.eventsOf("said").map(({ t, text }) => `${t} ${text}`);
    assert.deepEqual(said, ["60 News!", "120 News!", "180 News!"]);
  });

  it("a new period counts from the save, and a removed script falls silent", () => {
    const { world, edit } = running(beside(calls(60)));
    world.advance(40);
    edit({ "npcs/npc.lpml": calls(25) });
    world.advance(55);
    edit({ "npcs/npc.lpml": { actions: [] } });
    world.advance(100);
    assert.deepEqual(timesOf(world.eventsOf("said")), [65, 90]);
  });

  const TIMED = { actions: [{ when: "every", value: 10, do: [{ zoneEcho: "Tick." }] }] };
  const gains = {
    "its own file": { "npcs/npc.lpml": TIMED },
    "its race's file": { "races/elf.lpml": TIMED },
    "its item's file": { "items/bell.lpml": TIMED },
    "the zone's file": { [HERE]: TIMED },
    "a new race": { "npcs/npc.lpml": { race: "ticker" } },
    "a new type": { "npcs/npc.lpml": { type: "ticker" } },
    "a new item": { "npcs/npc.lpml": { inventory: ["ticker"] } },
  };
  for (const [source, files] of Object.entries(gains)) {
    it(`a timed script that comes from ${source} begins to run`, () => {
      const { world, edit } = running({
        ...beside({}),
        npcs: { npc: { race: "elf", inventory: ["bell"] }, ticker: TIMED },
        races: { elf: {}, ticker: TIMED },
        items: { bell: {}, ticker: TIMED },
      });
      edit(files);
      world.advance(25);
      assert.deepEqual(timesOf(world.eventsOf("echoed")), [10, 20]);
    });
  }

  it("a script that is waiting ends if its file is saved, and goes on if another is", () => {
    const actions = [{ when: "speech", value: "hi", do: [{ delay: 5 }, { say: "Hello." }] }];
    const { world, ann, edit } = running(beside({ actions }));
    for (const file of ["npcs/npc.lpml", HERE]) {
      ann.command("say hi");
      world.advance(1);
      edit({ [file]: {} });
      world.advance(9);
    }
    assert.deepEqual(timesOf(world.eventsOf("said", "npc#1")), [15]);
  });

  it("a wanderer takes the very same walks as with no reload", () => {
    const walks = (isSaved) => {
      const { world, edit } = running(beside({ randomMovement: RESTLESS }));
      for (let round = 0; round < 10; round++) {
        if (isSaved) edit({ "npcs/npc.lpml": { short: `take ${round}` }, [HERE]: {}, [MAP]: {}, "world.lpml": {} });
        world.advance(3.3);
      }
      return world.eventsOf("walked");
    };
    assert.ok(walks(false).length > 10);
    assert.deepEqual(walks(true), walks(false));
  });
});

describe("reloading a file", () => {
  it("of a type changes its heirs where they stand, and heals nobody", () => {
    const { world, ann, edit } = running({
      ...beside({}),
      npcs: { beast: { ...TIRELESS, toughness: 50 }, npc: { type: "beast" } },
      world: { rules: SURE_HITS },
    });
    ann.command("attack npc");
    world.advance(10);
    const { hp } = world.actor("npc#1").vitals;
    edit({ "npcs/beast.lpml": { level: 7 } });
    assert.ok(hp < 100);
    assert.deepEqual([world.npc("npc#1").level, world.actor("npc#1").vitals.hp], [7, hp]);
  });

  it("that another includes changes that other", () => {
    const files = { "_hello.lpml": '"Hi."', "npcs/npc.lpml": '{ name: "npc", greeting: "#/_hello.lpml" }' };
    const { world, save } = running({ ...beside({}), files });
    save({ "_hello.lpml": '"Go away."' });
    assert.equal(world.npc("npc#1").traits.greeting, "Go away.");
  });

  it("of an NPC can make it wander, stop and attack", () => {
    const { world, edit } = running({ ...beside({ ...TIRELESS }), world: { player: TIRELESS } });
    edit({ "npcs/npc.lpml": { randomMovement: { ...RESTLESS, maxTiles: 1 } } });
    world.advance(20);
    edit({ "npcs/npc.lpml": { randomMovement: undefined } });
    world.advance(5);
    const walks = world.eventsOf("walked").length;
    world.advance(20);
    assert.deepEqual([walks > 3, world.eventsOf("walked").length], [true, walks]);
    edit({ "npcs/npc.lpml": { isAggressive: true } });
    world.advance(5);
    assert.equal(world.eventsOf("engaged", "npc#1").length, 1);
  });

  it("of an item changes those in bags and on bodies", () => {
    const { world, ann, edit } = running({
      ...beside({ loot: { tusk: 100 } }),
      items: { tusk: {} },
      world: { ...DEADLY, player: { damage: 1000, inventory: ["tusk"] } },
    });
    ann.command("attack npc");
    edit({ "items/tusk.lpml": { name: "fang", value: 9 } });
    const [{ goods }] = world.zone().bodies.byId.values();
    assert.deepEqual([ann.bag.describe(), goods.describe(), [...ann.bag.items][0].value], ["fang", "fang", 9]);
  });

  it("of an ability changes its next use", () => {
    const { world, ann, edit } = running({
      ...beside(TIRELESS),
      abilities: { zap: { "damage type": "fire", effects: [{ damage: 10 }] } },
      world: { rules: SURE_HITS, player: { abilities: ["zap"] } },
    });
    edit({ "abilities/zap.lpml": { "damage type": "cold" } });
    assert.ok(ann.command("cast zap npc").ok);
    assert.equal(world.eventsOf("used")[0].damageType, "cold");
  });

  it("of a race changes NPCs and players, who keep in their bags what no longer fits", () => {
    const { world, ann, edit } = running({
      ...beside({ race: "elf" }),
      races: { elf: { type: "human" } },
      items: { hat: { slot: "head" } },
      world: { player: { race: "elf", inventory: ["hat"] } },
    });
    ann.command("wear hat");
    assert.equal(ann.bag.describe(), "hat (equipped)");
    edit({ "races/elf.lpml": { type: undefined, "body parts": { blob: { size: 1 } } } });
    assert.deepEqual([world.npc("npc#1").race.bodyParts.length, ann.bag.describe()], [1, "hat"]);
  });

  it("of a loot table changes what the living will drop", () => {
    const { world, ann, edit } = running({
      ...beside({ loot: { spoils: 100 } }),
      items: { tusk: {}, gem: {} },
      tables: { spoils: { loot: { tusk: 100 } } },
    });
    edit({ "tables/spoils.lpml": { loot: { gem: 100 } } });
    ann.command("attack npc");
    assert.deepEqual(
      world.eventsOf("dropped").map(({ item }) => item),
      ["gem"],
    );
  });

  it("of the world changes its rules", () => {
    const { ann, edit } = running(beside({ greeting: "Hi." }, { at: [12, 5] }));
    assert.equal(ann.command("talk npc").reason, "too-far");
    edit({ "world.lpml": { rules: { reach: 8 } } });
    assert.ok(ann.command("talk npc").ok);
  });

  it("with errors changes nothing and says where, and mending it applies all that was saved meanwhile", () => {
    const { world, save, edit, ids } = running(beside({}));
    const broken = /npcs\/npc\.lpml:3:\d+.*there is no race "elf"/;
    assert.throws(() => save({ "npcs/npc.lpml": '{\n  name: "new"\n  , race: "elf"\n}' }), broken);
    assert.throws(() => edit({ [HERE]: { spawns: [{ npc: "npc", area: [0, 0, 3, 3], count: 2 }] } }), broken);
    world.advance(5);
    assert.deepEqual([ids(), world.npc("npc#1").name], [["npc#1"], "npc"]);
    save({ "races/elf.lpml": { type: "human" } });
    assert.deepEqual([ids(), world.npc("npc#1").name], [["npc#1", "npc#2"], "new"]);
  });

  it("cannot delete one that is still used", () => {
    const { remove, ids } = running(beside({}));
    assert.throws(() => remove("npcs/npc.lpml"), /zone\.lpml:\d+:\d+.*there is no NPC "npc"/);
    assert.deepEqual(ids(), ["npc#1"]);
  });
});

describe("reloading and holds", () => {
  const talking = () => {
    const game = running({ ...beside({ dialog: "tea", randomMovement: RESTLESS }), dialogs: { tea: TEA } });
    assert.ok(game.ann.command("talk npc").ok);
    return game;
  };
  const fighting = () => {
    const game = running({ ...beside(TIRELESS), world: { rules: SURE_HITS, player: TIRELESS } });
    game.ann.command("attack npc");
    game.world.advance(3);
    return game;
  };

  it("a dialog stays open unless its own file is saved, which frees the NPC", () => {
    const { world, ann, edit } = talking();
    edit({ "npcs/npc.lpml": { name: "host" }, [HERE]: {} });
    assert.ok(ann.command("choose 1").ok);
    edit({ "dialogs/tea.lpml": { nodes: { ask: { say: "Coffee?" } } } });
    assert.deepEqual([world.eventsOf("parted")[0].reason, world.npc("npc#1").holds], ["reload", []]);
    ann.command("talk host");
    assert.equal(world.eventsOf("said").at(-1).text, "Coffee?");
  });

  it("a dialog closes if the NPC goes", () => {
    const { ann, edit } = talking();
    edit({ [HERE]: { spawns: [] } });
    assert.deepEqual([ann.command("choose 1").reason, ann.creature.holds], ["no-dialog", []]);
  });

  it("a dialog closes if the map parts the two", () => {
    const { world, ann, edit } = talking();
    const island = Array(6).fill("#####.#######.......");
    edit({ [HERE]: { start: [[19, 0]] }, [MAP]: tiledMap(island) });
    assert.ok(ann.command("choose 1").ok);
    edit({ [HERE]: { spawns: [{ npc: "npc", at: [19, 5] }] } });
    assert.deepEqual([ann.command("choose 1").reason, world.npc("npc#1").holds], ["no-dialog", []]);
  });

  it("a fight goes on at the same pace, and leaves no hold when it ends", () => {
    const blows = (isSaved) => {
      const { world, ann, edit } = fighting();
      for (let round = 0; round < 5; round++) {
        if (isSaved) edit({ "npcs/npc.lpml": { short: `take ${round}` }, [HERE]: {}, "world.lpml": {} });
        world.advance(7);
      }
      ann.leave();
      assert.deepEqual(world.npc("npc#1").holds, []);
      return timesOf(world.eventsOf("hit"));
    };
    assert.deepEqual(blows(true), blows(false));
  });

  it("a fight goes on across a new map", () => {
    const { world, edit } = fighting();
    edit({ [MAP]: tiledMap(walled(field(30, 12), [15, 5])) });
    world.advance(20);
    for (const who of ["ann", "npc#1"]) assert.ok(world.eventsOf("hit", who).at(-1).t > 18);
  });

  it("a fight ends if the NPC goes, with no loot", () => {
    const { world, ann, edit } = fighting();
    edit({ [HERE]: { spawns: [] } });
    world.advance(10);
    assert.deepEqual([ann.creature.holds, world.actor("ann").enemies, world.zone().bodies.byId.size], [[], [], 0]);
  });
});

describe("reloading a map", () => {
  it("moves only those on tiles that are now blocked or gone, and new walls stop a walk", () => {
    const { world, ann, edit } = running({ ...beside({}), start: [[0, 0]] });
    const [bob, cat] = [world.join("bob", { at: [8, 8] }), world.join("cat", { at: [19, 19] })];
    ann.command("goto 9 0");
    edit({ [MAP]: tiledMap(walled(field(12), [8, 8], [4, 0])) });
    const { x, y } = bob.creature;
    assert.deepEqual([Math.abs(x - 8) + Math.abs(y - 8), where(cat.creature)], [1, [11, 11]]);
    assert.deepEqual(where(world.npc("npc#1")), [5, 5]);
    world.advance(10);
    assert.ok(ann.creature.x < 4);
    assert.ok(ann.command("goto 9 0").ok);
    world.advance(10);
    assert.deepEqual(where(ann.creature), [9, 0]);
  });

  it("keeps a busy crowd on open tiles, one to a tile, through many changes of size", () => {
    const { world, ann, edit, ids } = running({
      start: [[0, 0]],
      world: { player: TIRELESS },
      npcs: { deer: { randomMovement: RESTLESS }, wolf: { ...TIRELESS, isAggressive: true }, guard: {} },
      spawns: [
        { npc: "deer", area: [1, 1, 9, 9], count: 15 },
        { npc: "wolf", area: [1, 1, 9, 9], count: 3 },
        {
          npc: "guard",
          at: [1, 0],
          patrol: [
            [9, 0],
            [0, 9],
          ],
        },
      ],
    });
    for (let round = 0; round < 30; round++) {
      const walls = Array.from({ length: 12 }, (_, n) => [1 + ((n * 5 + round) % 9), 1 + ((n * 7 + round * 3) % 8)]);
      edit({ [MAP]: tiledMap(walled(field(10 + ((round * 7) % 13), 10 + (round % 5)), ...walls)) });
      ann.command(`goto ${round % 2 ? 9 : 0} 0`);
      for (let step = 0; step < 10; step++) {
        const npcs = ids().map((id) => world.npc(id));
        const { terrain } = world.zone().space;
        assert.ok(
          [...npcs, ann.creature].every(({ x, y, tile }) => terrain.isOpen(x, y) && tile === y * terrain.width + x),
        );
        assert.equal(new Set(npcs.map(({ tile }) => tile)).size, 19);
        world.advance(0.33);
      }
    }
    assert.ok(world.eventsOf("walked").at(-1).t > world.now - 2);
    assert.deepEqual(world.eventsOf("failed"), []);
  });

  it("moves a body off a new wall, with its loot", () => {
    const { world, ann, edit } = running({ ...beside({ loot: { tusk: 100 } }), items: { tusk: {} } });
    ann.command("attack npc");
    edit({ [HERE]: { spawns: [] }, [MAP]: tiledMap(walled(field(25), [5, 5])) });
    ann.command("goto 4 4");
    world.advance(5);
    ann.command("take");
    assert.equal(ann.bag.describe(), "tusk");
  });
});

describe("reloading zones and belongings", () => {
  const WOOD = {
    "zones/wood/map.tmj": tiledMap(field(9)),
    "zones/wood/zone.lpml": { map: "map.tmj", start: [[1, 1]], spawns: [{ npc: "boar", at: [2, 1] }] },
    "zones/wood/npcs/boar.lpml": { name: "boar", loot: { tusk: 100 }, coins: { gold: [3, 100] } },
    "zones/wood/items/tusk.lpml": { name: "tusk" },
  };
  const DOOR = { doors: { east: { at: [7, 5], to: "wood" } } };
  const hunt = (world, ann) => {
    ann.command("east");
    world.advance(2);
    ann.command("attack boar");
    world.advance(5);
    assert.ok(ann.command("take").ok);
  };

  it("a zone can be added, removed with its players keeping all that they carry, and added again", () => {
    const { dir, world, ann } = running({});
    const add = () => world.reload([...save(dir, WOOD), ...edit(dir, { [HERE]: DOOR })]);
    add();
    hunt(world, ann);
    world.reload([...remove(dir, "zones/wood"), ...edit(dir, { [HERE]: { doors: {} } })]);
    assert.deepEqual([ann.zone.id, where(ann.creature), ann.bag.describe()], ["here", [6, 5], "tusk, 3 gold"]);
    add();
    hunt(world, ann);
    assert.equal(ann.bag.describe(), "tusk, tusk, 6 gold");
    // Clients list a bag by these.
    assert.equal(new Set([...ann.bag.items].map(({ key }) => key)).size, 2);
  });

  it("the start zone can be replaced, and a ghost in it still revives", () => {
    const { dir, world, ann } = running({
      ...beside({ isAggressive: true, damage: 1000 }),
      world: { rules: SURE_HITS },
      zones: { town: {} },
    });
    world.advanceUntil(() => ann.creature.dead);
    world.reload([...remove(dir, "zones/here"), ...edit(dir, { "world.lpml": { "start zone": "town" } })]);
    world.advance(60);
    assert.deepEqual([ann.zone.id, ann.creature.dead], ["town", false]);
  });

  it("an NPC that is removed leaves what it was given, and not what it was made with", () => {
    const { dir, world, ann } = running({
      npcs: { npc: { inventory: ["club"] } },
      spawns: [
        [5, 5],
        [15, 15],
      ].map((at) => ({ npc: "npc", at })),
      items: { club: {}, gem: {} },
      world: { player: { inventory: ["gem"] } },
    });
    assert.ok(ann.command("give gem to npc").ok);
    world.reload([...remove(dir, "npcs/npc.lpml", "items/club.lpml"), ...edit(dir, { [HERE]: { spawns: [] } })]);
    ann.command("take");
    assert.equal(ann.bag.describe(), "gem");
  });

  it("an NPC's new outfit replaces its old one, and it keeps what it was given", () => {
    const { dir, world, ann } = running({
      ...beside({ inventory: ["club"] }),
      items: { club: {}, axe: {}, gem: {} },
      world: { player: { inventory: ["gem"] } },
    });
    ann.command("give gem to npc");
    world.reload([...remove(dir, "items/club.lpml"), ...edit(dir, { "npcs/npc.lpml": { inventory: ["axe"] } })]);
    assert.equal(world.zone().inventories.bagOf(world.npc("npc#1")).describe(), "gem, axe");
  });

  it("loot that code added is passed over once its item's file has gone", () => {
    const { world, ann, remove } = running({ ...beside({}), items: { gem: {} } });
    world.actor("npc#1").addLoot("gem");
    remove("items/gem.lpml");
    ann.command("attack npc");
    assert.deepEqual([world.eventsOf("died").length, world.eventsOf("dropped")], [1, []]);
  });
});
