import assert from "node:assert/strict";
import fc from "fast-check";
import { loadContent } from "../../server/index.js";
import { SEEDED } from "../support/random-play.js";
import { twoZones } from "../support/two-zones.js";
import { villageFolder } from "../support/village.js";
import { field } from "../support/worlds.js";

const RUNS = Number(process.env.RUNS ?? 15);
const TILES = { here: [18, 4], road: [2, 4] };
const ZONES = Object.keys(TILES);

const PROCESSES = { 1: "one process", 2: "two processes" };

const PAY = { "give object": "crown" };
const set = (name, change) => ({ "set variable": { name: `world.${name}`, ...change } });
const on = (value, test, ...steps) => ({ when: "speech", value, if: test, do: steps });
const actions = [
  on("claim", { not: { variable: "world.claimed" } }, set("claimed", { to: true }), PAY),
  on("plot", { "world plot": { clerk: "start" } }, { "set world plot": { clerk: "done" } }, PAY),
  on("first", undefined, set("runners", { add: 1 }), {
    if: { variable: { name: "world.runners", is: 1 } },
    then: [PAY],
  }),
  on("draw", { variable: { name: "world.drawn", below: 3 } }, set("drawn", { add: 1 }), PAY),
  on("count", { variable: { name: "world.count", below: 1000 } }, set("count", { add: 1 })),
  on("add", undefined, set("count", { add: 1 })),
  on("reset", undefined, set("count", { to: 0 })),
  on("seven", undefined, set("count", { to: 7 })),
];

/** Hob leaves his bed at 19 s and is through the door by 20 s. He is back through it by 40 s. */
const hob = {
  greeting: "Hello.",
  routine: [
    { at: "bed", from: "0:00", until: "11:24" },
    { at: "ditch", from: "12:12", until: "23:12" },
  ],
};

function contentWith(npcs) {
  const road = { rows: field(21, 11), places: { ditch: [2, 5] }, doors: { west: { at: [0, 5], to: "here/east" } } };
  const plan = {
    ...{ world: { "day length": 40 }, items: { crown: {}, gem: { value: 300 } }, factions: { town: {} } },
    ...{ player: { damage: 1e5 }, rules: { respawn: 5 }, places: { bed: [18, 5] } },
    spawns: [{ npc: "clerk", at: [17, 3] }],
    zones: { road: { ...road, spawns: [{ npc: "clerk", at: [3, 3] }] }, farm: {} },
  };
  return loadContent(villageFolder({ clerk: { actions }, ...npcs }, plan));
}

const zoneId = fc.constantFrom(...ZONES);
const delivery = fc.constantFrom(...ZONES, "news").map((name) => (game) => game.deliver(name));
const commandOf = (...lines) =>
  fc.tuple(zoneId, fc.constantFrom(...lines)).map((pair) => (game) => game.command(...pair));
const playOf = (...moves) => fc.array(fc.oneof(...moves), { minLength: 10, maxLength: 40 });

describe("a world variable", () => {
  let content;
  beforeEach(() => {
    content = contentWith();
  });

  for (const word of ["claim", "plot", "first"])
    for (const processes of [1, 2])
      it(`pays once for "${word}" in two zones of ${PROCESSES[processes]}`, async () => {
        const game = await twoZones(content, TILES, { processes });
        for (const id of ZONES) await game.command(id, `say ${word}`);
        await game.settle();
        assert.deepEqual([await game.savedItems(), game.refusals.length], [["crown"], processes - 1]);
        for (const id of ZONES) await game.command(id, `say ${word}`);
        await game.settle();
        assert.deepEqual(await game.savedItems(), ["crown"]);
      });

  it("is decided once for a game's own code, whose additions do not conflict", async () => {
    const game = await twoZones(content, TILES);
    const inBoth = (code) => {
      for (const id of ZONES) code(game.rooms[id].zone, id);
      return game.settle();
    };
    await inBoth((zone) => zone.addToVariable("world", "stock", 5));
    await inBoth((zone) => zone.getVariable("world", "stock") > 0 && zone.addToVariable("world", "stock", -1));
    await inBoth((zone, id) => zone.setVariable("world", "last", id));
    assert.deepEqual(game.refusals, []);
    await inBoth((zone, id) => zone.getVariable("world", "winner") ?? zone.setVariable("world", "winner", id));
    assert.deepEqual(await game.variables(), { stock: 8, last: "road", winner: "here" });
    assert.deepEqual(game.refusals, [
      `The zone road goes back to its last save, because another process changed the world's variable "winner" first.`,
    ]);
    assert.equal(game.rooms.road.zone.getVariable("world", "winner"), "here");
  });

  it("limits a reward exactly, however late commits and news are", () =>
    fc.assert(
      fc.asyncProperty(playOf(commandOf("say draw"), delivery), async (moves) => {
        const game = await twoZones(content, TILES);
        for (const move of moves) await move(game);
        await game.settle();
        const { drawn = 0 } = await game.variables();
        assert.ok(drawn <= 3);
        assert.equal((await game.savedItems()).length, drawn);
      }),
      { ...SEEDED, numRuns: RUNS },
    ));

  it("that is counted, tested and set blindly in two processes never conflicts", () =>
    fc.assert(
      fc.asyncProperty(playOf(commandOf("say count", "say add", "say reset"), delivery), async (moves) => {
        const game = await twoZones(content, TILES);
        for (const move of moves) await move(game);
        await game.settle();
        const { count } = await game.variables();
        const seen = ZONES.map((id) => game.rooms[id].zone.getVariable("world", "count"));
        assert.deepEqual([game.refusals, seen], [[], [count, count]]);
      }),
      { ...SEEDED, numRuns: RUNS },
    ));

  it("is saved as the zones of one process left it, whichever commit is slower", () =>
    fc.assert(
      fc.asyncProperty(playOf(commandOf("say count", "say add", "say reset", "say seven"), delivery), async (moves) => {
        const game = await twoZones(content, TILES, { processes: 1 });
        for (const move of moves) await move(game);
        const count = game.rooms.here.zone.getVariable("world", "count");
        await game.settle();
        assert.deepEqual([game.refusals, (await game.variables()).count], [[], count]);
      }),
      { ...SEEDED, numRuns: RUNS },
    ));

  it("leaves the table when it is erased, in every process", async () => {
    const game = await twoZones(content, TILES);
    await game.command("here", "say claim");
    await game.settle();
    game.rooms.here.zone.memory.erase("world", "claimed");
    await game.settle();
    assert.deepEqual([await game.variables(), game.rooms.road.zone.getVariable("world", "claimed")], [{}, undefined]);
  });

  it("holds reputation for a player in another process only until they have it", async () => {
    const game = await twoZones(content, TILES);
    const { here, road } = game.rooms;
    const town = content.factions.get("town");
    const charge = (amount) => here.zone.pendingReputation.charge({ identity: "road", name: "road" }, town, amount);
    charge(-300);
    await game.settle("here", "news");
    charge(-20.5);
    await game.settle();
    const { opinions, variables } = road.character.sheet.story;
    assert.deepEqual(
      [opinions.get("town") - town.opinionIn(new Map()), [...variables], await game.variables()],
      [-320.5, [], {}],
    );
  });

  it("holds no reputation that an older save had settled already", async () => {
    const game = await twoZones(content, TILES);
    const { opinions, variables } = game.rooms.road.character.sheet.story;
    opinions.set("town", -100);
    variables.set("dues:town", -100);
    game.rooms.here.zone.memory.write("world", "dues:road:town", { add: -130 });
    await game.settle();
    assert.deepEqual([opinions.get("town"), [...variables], await game.variables()], [-130, [], {}]);
  });
});

describe("a person who goes between two zones", () => {
  let content;
  beforeEach(() => {
    content = contentWith({ hob });
  });

  async function withGem(options) {
    const game = await twoZones(content, TILES, options);
    const { zone, character } = game.rooms.here;
    character.bag.items.add(zone.inventories.make("gem", 1));
    await game.settle();
    return game;
  }

  async function loot(game, id) {
    await game.command(id, "murder hob");
    await game.advance(1.5);
    await game.command(id, "take");
  }

  it("comes through a door only once the last zone's commit and the next zone's claim are saved", async () => {
    const game = await withGem();
    await game.advance(18.5);
    await game.command("here", "give gem to hob");
    game.rooms.here.zone.population.get("hob#1").health.set(40, 18_500);
    await game.advance(3);
    for (const queue of ["road", "here", "news"]) {
      assert.deepEqual(game.zonesOf("hob#1"), []);
      await game.settle(queue);
    }
    assert.deepEqual(game.zonesOf("hob#1"), []);
    await game.settle("road");
    assert.ok(game.rooms.road.zone.actor("hob#1").vitals.hp < 50);
    await loot(game, "road");
    await game.settle();
    assert.deepEqual([await game.savedItems(), game.rooms.road.character.bag.items.size], [["gem"], 1]);
    assert.deepEqual(game.refusals, []);
  });

  it("is taken from a zone that has no process, with what it had saved", async () => {
    const game = await withGem();
    await game.command("here", "give gem to hob");
    await game.settle();
    game.kill("here");
    await game.advance(25);
    await game.settle("road");
    await loot(game, "road");
    await game.settle("road");
    assert.deepEqual([await game.savedItems(), game.refusals], [["gem"], []]);
  });

  it("comes in though the news of their leaving is lost", async () => {
    const game = await withGem();
    await game.advance(21);
    await game.settle("here");
    game.loseNews();
    await game.advance(4);
    await game.settle("road");
    assert.deepEqual([game.zonesOf("hob#1"), game.refusals], [["road"], []]);
  });

  it("cannot be looted in a zone that has lost them without knowing", async () => {
    const game = await withGem();
    await game.command("here", "give gem to hob");
    await game.settle();
    await game.advance(5);
    await loot(game, "here");
    await game.advance(19);
    await game.settle("road");
    await loot(game, "road");
    await game.settle("road");
    await game.settle();
    assert.deepEqual([await game.savedItems(), game.refusals.length], [["gem"], 1]);
  });

  for (const processes of [1, 2])
    it(`never doubles an item, whatever is done and however late messages are, in ${PROCESSES[processes]}`, async () => {
      const deed = commandOf("give gem to hob", "talk hob", "bye", "take", "steal gem from hob");
      const wait = fc.nat(120).map((tenths) => (game) => game.advance(tenths / 10));
      const murder = zoneId.map((id) => (game) => loot(game, id));
      const calm = fc.constantFrom(
        (game) => game.settle(),
        (game) => game.loseNews(),
      );
      let looted = 0;
      const holds = async (moves) => {
        const game = await withGem({ processes });
        await game.command("here", "give gem to hob");
        const gems = async () => {
          const carried = `${(await game.variables())["memoir:hob#1"]}`.includes('"kind":"gem"');
          return (await game.savedItems()).length + Number(carried);
        };
        for (const move of moves) {
          await move(game);
          assert.ok((await gems()) <= 1);
        }
        await game.settle();
        assert.ok(game.zonesOf("hob#1").length <= 1);
        for (const id of ZONES) await loot(game, id);
        await game.settle();
        assert.ok((await gems()) <= 1);
        if (processes === 1) assert.deepEqual(game.refusals, []);
        looted += (await game.savedItems()).length;
      };
      await fc.assert(fc.asyncProperty(playOf(deed, wait, wait, murder, delivery, delivery, calm), holds), {
        ...SEEDED,
        numRuns: RUNS,
      });
      assert.ok(looted > 0);
    });
});
