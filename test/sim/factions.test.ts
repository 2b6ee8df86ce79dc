import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { town, townFolder, visit } from "../support/society.js";
import { field, problemsOf, TIRELESS } from "../support/worlds.js";

const MIGHTY = { damage: 1e5 };

describe("factions", () => {
  describe("bands", () => {
    const BOUNDS = {
      mostHated: -5000,
      killOnSight: -4500,
      hostile: -3000,
      unfriendly: -1500,
      distrustful: 0,
      cordial: 1500,
      friendly: 3000,
      hero: 4500,
    };
    Object.entries(BOUNDS).forEach(([band, from], index, all) => {
      it(`${band} runs from ${from} to just below the next`, () => {
        for (const opinion of [from, (all[index + 1]?.[1] ?? 5001) - 1])
          assert.equal(town({ opinion }).world.eventsOf("judged")[0].band, band);
      });
    });

    it("can be moved by the world's rules, but not out of order", () => {
      assert.equal(
        town({ opinion: 100, rules: { bands: { cordial: 50 } } }).world.eventsOf("judged")[0].band,
        "cordial",
      );
      assert.match(problemsOf(townFolder({ rules: { bands: { cordial: 4000 } } }))[0], /must rise/);
    });

    it("kill on sight: attacks at once, but not through a wall", () => {
      assert.deepEqual(town({ opinion: -3001 }).fights(), ["host#1 > ann"]);
      const rows = field(20).map((row, y) => (y > 5 && y < 15 ? `${row.slice(0, 11)}#${row.slice(12)}` : row));
      const { fights, ann } = town({ opinion: -3001, rows, at: [12, 10] });
      assert.deepEqual([fights(), ann.opinion()], [[], undefined]);
    });

    it("hostile: warns once, and attacks five seconds later", () => {
      const { world, ann, said, fights } = town({ opinion: -2000 });
      ann.command("goto 13 11");
      world.advance(4.9);
      assert.deepEqual([said(), fights()], [["Keep your distance, ann, or I will make you."], []]);
      world.advance(0.1);
      assert.deepEqual(fights(), ["host#1 > ann"]);
    });

    it("hostile: lets a player go who leaves, and warns again if they come back", () => {
      const { world, ann, said, fights } = town({ opinion: -2000, town: { cries: { warning: "Back!" } } });
      ann.command("goto 20 10");
      world.advance(30);
      ann.command("goto 14 10");
      world.advance(3);
      assert.deepEqual([said(), fights()], [["Back!", "Back!"], []]);
    });

    it("unfriendly: ignores the player, who may attack it", () => {
      const { world, ann, fights } = town({ opinion: -1, host: { greeting: "Hello." } });
      world.advance(20);
      assert.deepEqual(ann.command("talk host"), { ok: false, reason: "ignored", message: "host ignores you." });
      assert.deepEqual(fights(), []);
      ann.command("attack host");
      world.advance(1);
      assert.deepEqual([fights(), world.eventsOf("offended")], [["ann > host#1"], []]);
    });

    it("hero: is welcomed on sight, and not at every step", () => {
      const { world, ann, said } = town({ opinion: 4500, host: { cries: { welcome: "Hail, {target}!" } } });
      ann.command("goto 13 12");
      world.advance(10);
      assert.deepEqual(said(), ["Hail, ann!"]);
    });

    for (const [opinion, helpers, leash] of [
      [-4500, 0, 12],
      [-4501, 1, 24],
    ]) {
      it(`at ${opinion}, calls ${helpers} allies from afar and chases for ${leash} tiles`, () => {
        const plan = { opinion, host: { ...TIRELESS, speed: 5 }, at: [14, 10], player: TIRELESS };
        const { world, ann, fights } = town({
          ...plan,
          npcs: { far: { faction: "town", ...TIRELESS } },
          spawns: [{ npc: "far", at: [0, 0] }],
        });
        assert.equal(fights().filter((fight) => fight === "far#1 > ann").length, helpers);
        ann.command("goto 69 10");
        world.advanceUntil(() => world.eventsOf("retreated", "host#1").length > 0);
        assert.equal(world.eventsOf("retreated", "host#1")[0].x, 10 + leash + 1);
      });
    }
  });

  it("record their default when a member first sees a player, and keep it if the default changes", () => {
    const { dir, world, ann } = town({ opinion: 3000, at: [30, 10] });
    const bob = visit(world, "bob");
    ann.command("goto 15 10");
    world.advance(10);
    assert.deepEqual([ann.opinion(), bob.opinion()], [3000, undefined]);
    writeFileSync(`${dir}/factions/town.lpml`, "{ default opinion: 200 }");
    world.reload();
    bob.command("goto 15 11");
    world.advance(10);
    assert.deepEqual([ann.opinion(), bob.opinion()], [3000, 200]);
  });

  it("close a dialog when code moves the NPC to one that ignores the player", () => {
    const { world, ann } = town({ host: { greeting: "Yes?" }, factions: { cult: {} } });
    ann.shift(-2000, "cult");
    ann.command("talk host");
    world.actor("host#1").set({ faction: "cult" });
    assert.deepEqual(
      world.eventsOf("parted").map(({ reason }) => reason),
      ["anger"],
    );
  });

  it("meet a player who stands still when a member wanders by", () => {
    const { world, ann } = town({ at: [17, 10], host: { randomMovement: { maxTiles: 4 } } });
    assert.equal(ann.opinion(), undefined);
    world.advanceUntil(() => ann.opinion() === 1500);
  });

  describe("at war", () => {
    const meeting = (opinions, theirs = {}, x = 20) =>
      town({
        at: [60, 10],
        town: { opinions },
        host: TIRELESS,
        factions: { other: { opinions: theirs } },
        npcs: { stranger: { faction: "other", ...TIRELESS } },
        spawns: [{ npc: "stranger", at: [x, 10] }],
      });
    const approach = ({ world, fights }) => {
      world.actor("stranger#1").command("goto 12 10");
      world.advance(12);
      return fights();
    };

    it("fight when they meet, whichever side hates and whichever moves", () => {
      assert.deepEqual(approach(meeting({ other: -4000 })), ["host#1 > stranger#1"]);
      assert.deepEqual(approach(meeting({}, { town: -4000 })), ["stranger#1 > host#1"]);
    });

    it("warn first if they are only hostile, and let others pass", () => {
      const hostile = meeting({ other: -2000 }, {}, 14);
      assert.deepEqual([approach(hostile), hostile.said().length], [["host#1 > stranger#1"], 1]);
      assert.deepEqual(approach(meeting({ other: -1500 })), []);
    });

    it("stop while the zone sleeps, and begin again when it wakes", () => {
      const scene = meeting({ other: -4000 });
      approach(scene);
      scene.world.actor("stranger#1").command("stop");
      scene.ann.leave();
      assert.equal(scene.world.zone().fights.isPeaceful, true);
      scene.world.join("bob");
      assert.equal(scene.world.zone().fights.isPeaceful, false);
    });

    it("begin as soon as a saved file declares war", () => {
      const scene = meeting({}, {}, 14);
      writeFileSync(`${scene.dir}/factions/town.lpml`, "{ opinions: { other: -4000 } }");
      scene.world.reload();
      assert.deepEqual(scene.fights(), ["host#1 > stranger#1"]);
    });
  });

  describe("opinion", () => {
    const NEIGHBOURS = {
      friend: { opinions: { town: 5000 } },
      ally: { opinions: { town: 1000, friend: 5000 } },
      foe: { opinions: { town: -5000 } },
      aloof: {},
    };
    const opinionsOf = (ann) => Object.fromEntries(ann.creature.sheet.story.opinions);

    it("falls for a kill, and spills over one step, in proportion", () => {
      const { world, ann } = town({ opinion: -1000, factions: NEIGHBOURS, player: MIGHTY });
      ann.command("attack host");
      world.advanceUntil(() => world.eventsOf("died").length > 0);
      assert.deepEqual(opinionsOf(ann), { town: -1500, friend: 1250, ally: 1450, foe: 1750 });
    });

    it("falls once for a kill that a player helped with and then left, wherever they are", () => {
      for (const isBetweenZones of [false, true]) {
        const plan = { opinion: -100, host: { damage: 0.1 }, zones: { yard: {} }, npcs: { bear: MIGHTY } };
        const { world, ann } = town({ ...plan, spawns: [{ npc: "bear", at: [9, 10] }] });
        const here = world.watch().zone();
        ann.command("attack host");
        const character = here.players.leave(ann.creature);
        const goTo = (zone) => world.zone(zone).enter(Object.assign(character, { zone }), world.now * 1000);
        world.watch("yard");
        if (!isBetweenZones) goTo("yard");
        world.actor("bear#1").command("attack host");
        world.advance(1);
        if (isBetweenZones) goTo("yard");
        assert.equal(ann.opinion(), -600);
        world.zone("yard").leave("ann");
        goTo("here");
        assert.equal(ann.opinion(), -600);
      }
    });

    it("rises with the worth of a gift, the same in one piece or in many", () => {
      const plan = { factions: NEIGHBOURS, items: { gem: { value: 30 } }, player: { inventory: ["gem"] } };
      const { ann } = town(plan);
      ann.bag.addCoins("copper", 10);
      ann.command("give gem to host");
      for (let coin = 0; coin < 10; coin++) ann.command("give 1 copper to host");
      assert.deepEqual(opinionsOf(ann), { town: 1540, friend: 1520, ally: 1504, foe: 1480 });
    });

    it("is changed by a script, for one player alone, and those in sight react at once", () => {
      const actions = [{ when: "speech", value: "pig", do: [{ "change opinion": -5000 }] }];
      const { world, ann, fights } = town({ host: { actions, greeting: "Yes?" } });
      const bob = visit(world, "bob");
      ann.command("talk host");
      ann.command("say pig");
      assert.deepEqual([ann.opinion(), bob.opinion(), fights()], [-3500, 1500, ["host#1 > ann"]]);
      assert.equal(world.eventsOf("parted")[0].reason, "anger");
    });

    it("ends a fight for good when it rises out of hostility", () => {
      const { world, ann, fights } = town({ opinion: -4000, host: TIRELESS, player: TIRELESS });
      world.advance(5);
      ann.shift(4000);
      world.advance(1);
      ann.command("goto 12 12");
      world.advance(10);
      assert.deepEqual([world.zone().fights.isPeaceful, fights().length], [true, 1]);
    });

    it("stays within ±5,000 whatever happens", () => {
      const { ann } = town({ factions: NEIGHBOURS, at: [60, 10] });
      const change = fc.tuple(
        fc.integer({ min: -10_000, max: 10_000 }),
        fc.constantFrom("town", ...Object.keys(NEIGHBOURS)),
      );
      const staysWithin = ([amount, faction]) => {
        ann.shift(amount, faction);
        return Object.values(opinionsOf(ann)).every((opinion) => Math.abs(opinion) <= 5000);
      };
      fc.assert(fc.property(change, staysWithin), { seed: 1 });
    });
  });

  describe("murder", () => {
    const plan = {
      opinion: 0,
      host: TIRELESS,
      player: { ...TIRELESS, abilities: ["zap"] },
      abilities: { zap: { range: 5, effects: [{ damage: 1 }] } },
    };

    it("is the only way to attack someone at peace", () => {
      const { ann } = town(plan);
      assert.deepEqual(
        ["attack host", "kill host", "cast zap host"].map((line) => ann.command(line).reason),
        ["peaceful", "peaceful", "peaceful"],
      );
    });

    it("is never the end of an attack that was lawful when it began", () => {
      const { world, ann, fights } = town({ opinion: -10, at: [20, 10] });
      assert.equal(ann.command("attack host").ok, true);
      ann.shift(50);
      world.advance(10);
      assert.deepEqual([fights(), ann.opinion()], [[], 40]);
    });

    it("is one crime, however many blows follow, and brings the victim's allies", () => {
      const { world, ann, fights } = town({ ...plan, spawns: [{ npc: "host", at: [8, 8] }] });
      ann.command("MURDER host");
      world.advance(10);
      assert.equal(ann.command("cast zap host").ok, true);
      assert.deepEqual([ann.opinion(), world.eventsOf("offended").length], [-1000, 1]);
      assert.deepEqual(fights(), ["ann > host#1", "host#2 > ann"]);
    });
  });

  it("are checked", () => {
    assert.match(problemsOf(townFolder({ host: { faction: "towm" } }))[0], /no faction "towm". Did you mean "town"/);
    assert.match(problemsOf(townFolder({ town: { opinions: { town: 1 } } }))[0], /itself/);
    assert.match(problemsOf(townFolder({ opinion: 5001 }))[0], /5,?000/);
  });
});
