import assert from "node:assert/strict";
import fc from "fast-check";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { BUSY_WORLD, randomPlay, SEEDED } from "../support/random-play.js";
import { visit } from "../support/society.js";
import { playLine, QUEST_IDS, SOCIETY_WORLD, societyPlay } from "../support/society-play.js";
import { worldFolder } from "../support/worlds.js";

const RUNS = Number(process.env.RUNS ?? 40);

function assertSound(zone) {
  const { npcs, players } = zone.population;
  const playerTiles = new Set(
    [...players.values()].filter(({ dead, possessing }) => !dead && !possessing).map(({ tile }) => tile),
  );
  const tiles = [...[...npcs.values()].map(({ tile }) => tile), ...playerTiles];
  assert.equal(new Set(tiles).size, tiles.length, "two solid creatures share a tile");
  assert.ok(
    tiles.every((tile) => !zone.space.terrain.blocked[tile]),
    "someone is in a wall",
  );
  for (const npc of npcs.values()) {
    assert.ok(
      npc.holds.every(({ owner }) => zone.population.get(owner)?.dead === false),
      "a hold has outlived its owner",
    );
    assert.ok(!(npc.isHeldBy("dialog") && npc.walk && npc.isAutonomous), "an NPC walks during a dialog");
    assert.ok(!(npc.isStunned && npc.walk), "an NPC walks while stunned");
    assert.equal(npc.possessor && players.get(npc.possessor)?.possessing, npc.possessor && npc.id);
    assert.ok(!(npc.retreating && npc.holds.length > 0), "an NPC fights while immune");
  }
}

/** Notes what enters the world, and the only thing that may leave it: the outfit of an NPC that no player hurt. */
function trackGoods({ inventories, bodies, population, kernel }) {
  const made = { keys: new Set(), copper: 0 };
  const { make } = inventories;
  inventories.make = (...args) => {
    const item = make.apply(inventories, args);
    made.keys.add(item.key);
    return item;
  };
  let purse = 0;
  kernel.events.on("died", ({ who }) => {
    purse = inventories.bagOf(population.get(who)).coins.get("copper") ?? 0;
  });
  population.gone.on((npc) => {
    if (npc.isPlayer) return;
    const { goods, owners } = bodies.byId.get(`body:${npc.id}`);
    const rolled = (goods.coins.get("copper") ?? 0) - purse;
    assert.ok(rolled === 0 || (rolled === 3 && npc.name === "rat"));
    made.copper += rolled;
    for (const item of inventories.bagOf(npc).items) {
      assert.ok(owners.size === 0 && inventories.wasIssuedTo(npc, item));
      made.keys.delete(item.key);
    }
  });
  return made;
}

const WORTH = { copper: 1, silver: 10, gold: 100, platinum: 1000 };
const wealthOf = ({ bag }) => [...bag.coins].reduce((sum, [coin, count]) => sum + count * WORTH[coin], 0);

function assertInGoodStanding(player) {
  const { opinions, underway, finished } = player.creature.sheet.story;
  for (const opinion of opinions.values()) assert.ok(Math.abs(opinion) <= 5000, `an opinion is ${opinion}`);
  for (const id of underway.keys()) assert.ok(!finished.has(id), "a finished quest is under way");
  const post = underway.get("post");
  const parcels = [...player.bag.items].filter(({ parcelOf }) => parcelOf);
  assert.equal(parcels.length, post?.step === 0 ? 2 - post.count : 0, "parcels are lost or doubled");
  assert.ok(!player.page() || player.opinion() >= 0, "an NPC talks to someone whom it would ignore");
}

/** Each reward came once, and the purse holds just what the player was told of. */
function assertPaidOnce(world, player) {
  const told = (type) => world.eventsOf(type, player.name);
  const sum = (type, worthOf) => told(type).reduce((total, event) => total + worthOf(event), 0);
  const done = told("completed").map(({ quest }) => quest);
  assert.equal(new Set(done).size, done.length);
  assert.deepEqual(
    told("gained")
      .flatMap(({ item = "" }) => (/medal|ribbon/.test(item) ? item : []))
      .sort(),
    done.flatMap((id) => [`${id}_medal`, `${id}_ribbon`]).sort(),
  );
  const coins = ({ coin, count }) => (coin ? count * WORTH[coin] : 0);
  const price = (event) => event.price;
  assert.equal(
    wealthOf(player),
    100 + 30 * done.length + sum("sold", price) - sum("bought", price) + sum("took", coins) - sum("gave", coins),
  );
}

describe("under random play", () => {
  for (const diagonals of [false, true]) {
    it(`tiles, holds, deaths and goods stay sound, ${diagonals ? "with" : "without"} diagonals`, () => {
      const content = loadContent(worldFolder({ ...BUSY_WORLD, diagonals }));
      const seen = new Set();
      const property = fc.property(fc.nat(), randomPlay(120), (seed, moves) => {
        const world = testWorld(content, { seed });
        const made = trackGoods(world.zone());
        const players = ["ann", "bob", "cy"].map((name) => world.join(name, { operator: name === "cy" }));
        world.watch();
        const bags = players.map(({ bag }) => bag);
        for (const [index, line, seconds] of moves) {
          if (line === "rejoin") {
            players[index].leave();
            world.join(players[index].name);
          } else players[index].command(line);
          for (let tick = 0; tick <= seconds * 20; tick++) {
            assertSound(world.zone());
            if (seconds) world.advance(0.05);
          }
        }

        const deaths = world
          .eventsOf("died")
          .map(({ who }) => who)
          .filter((who) => who.includes("#"));
        assert.equal(new Set(deaths).size, deaths.length);
        const zones = [world.zone(), world.zone("yard")];
        const holders = [
          ...bags,
          ...zones.flatMap(({ bodies }) => [...bodies.byId.values()].map(({ goods }) => goods)),
          ...[...world.zone().population.npcs.values()].map((npc) => world.zone().inventories.bagOf(npc)),
        ];
        const keys = holders.flatMap(({ items }) => [...items].map(({ key }) => key));
        assert.deepEqual(keys.sort(), [...made.keys].sort());
        assert.equal(
          holders.reduce((total, { coins }) => total + (coins.get("copper") ?? 0), 0),
          made.copper,
        );

        for (const player of players) player.leave();
        // Orders to follow or escort end with their ward, but NPCs may have been set on each other.
        const { population, minds } = world.zone();
        const isSettled = (npc) =>
          npc.holds.length === 0 &&
          (npc.name === "post" ? npc.tile === npc.home.tile : /wander|follow|scavenge/.test(minds.activityOf(npc)));
        const unsettled = new Set(population.npcs.values());
        world.advanceUntil(() => {
          for (const npc of unsettled) if (!npc.present || isSettled(npc)) unsettled.delete(npc);
          return unsettled.size === 0;
        }, 300);
        for (const { type } of world.events) seen.add(type);
      });
      fc.assert(property, { ...SEEDED, numRuns: RUNS });
      for (const type of [
        "died",
        "revived",
        "retreated",
        "took",
        "parted",
        "stopped",
        "used",
        "healed",
        "faded",
        "possessed",
        "equipped",
      ])
        assert.ok(seen.has(type), type);
    });
  }

  it("standings, trades, parcels and rewards stay sound, and every quest can end", function () {
    this.timeout(RUNS * 5000);
    const dir = worldFolder(SOCIETY_WORLD);
    const seen = new Set();
    const content = loadContent(dir);
    const property = fc.property(fc.nat(), societyPlay(150), (seed, moves) => {
      const world = testWorld(content, { seed });
      const players = ["ann", "bob", "cy"].map((name) => visit(world, name));
      for (const { bag } of players) bag.addCoins("gold", 1);
      for (const [index, lines, seconds] of moves) {
        for (const line of lines) playLine(world, dir, players[index], line);
        for (let tick = 0; tick <= seconds * 4; tick++) {
          world.advance(Math.min(seconds, 0.25));
          assertSound(world.zone());
          players.forEach(assertInGoodStanding);
        }
      }
      world.advanceUntil(() => players.every(({ creature }) => !creature.dead));
      assert.deepEqual(world.eventsOf("failed"), []);
      for (const player of players) assertPaidOnce(world, player);

      for (const player of players) player.leave();
      world.watch().advance(30);
      for (const npc of world.zone().population.npcs.values()) {
        assert.ok(world.zone().escorts.isFree(npc) && !npc.ward && !npc.isHeldBy("dialog"), `${npc.id} is not free`);
      }
      for (const event of world.events) seen.add(event.type).add(event.type === "completed" ? event.quest : event.band);
    });
    fc.assert(property, { ...SEEDED, numRuns: RUNS });
    for (const sight of [...QUEST_IDS, "bought", "sold", "offended", "abandoned", "revived", "hero", "mostHated"])
      assert.ok(seen.has(sight), sight);
  });

  it("any line gives an outcome", () => {
    const world = testWorld(worldFolder(BUSY_WORLD));
    const ann = world.join("ann");
    const word = fc.constantFrom(
      "goto",
      "step",
      "talk",
      "choose",
      "take",
      "approach",
      "look",
      "attack",
      "__proto__",
      "",
    );
    const text = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("constructor", "1e9 1", "NaN NaN", "#", " take"),
    );
    const property = fc.property(word, text, (first, rest) => {
      const outcome = ann.command(`${first} ${rest}`);
      assert.ok(outcome.ok || (outcome.reason && outcome.message));
    });
    fc.assert(property, { ...SEEDED, numRuns: 2000 });
  });
});
