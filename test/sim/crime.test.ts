import assert from "node:assert/strict";
import { stateOf } from "../../server/sim/features/routines/routine.js";
import { town, visit } from "../support/society.js";
import { FARMER, village } from "../support/village.js";
import { field, TIRELESS } from "../support/worlds.js";

/** A wall along row 13 hides the south of the field, and has a gap at its far end. */
const rows = field(70, 21).map((row, y) => (y === 13 ? `${"#".repeat(16)}${row.slice(16)}` : row));
const NEVER = { "min hit chance": 0, "max hit chance": 0 };

/** Ann stands beside `host#1`. Each of `others` is `[keys, x, y]`, and of the same faction. */
function scene(others = {}, { host, player, ...plan } = {}) {
  const entries = Object.entries(others);
  const made = town({
    ...{ rows, items: { ring: {}, club: { damage: 1 } }, ...plan },
    host: { inventory: ["ring"], damage: 0.1, ...host },
    player: { damage: 1e5, toughness: 1000, ...player },
    npcs: Object.fromEntries(
      entries.map(([id, [keys]]) => [id, { faction: "town", ...TIRELESS, resistances: { bludgeoning: 100 }, ...keys }]),
    ),
    spawns: entries.map(([npc, [, ...at]]) => ({ npc, at })),
  });
  const { world, ann } = made;
  const play = (...lines) => lines.map((line) => [ann.command(line), world.advance(4)][0]);
  const seen = () => world.eventsOf("witnessed").map(({ who, sight, culprit }) => [who, sight, culprit]);
  return { ...made, play, seen };
}

describe("crime", () => {
  it("costs nothing if nobody saw who did it", () => {
    const { world, ann, play, seen } = scene({
      behind: [{}, 10, 15],
      far: [{}, 30, 10],
      hen: [{ faction: null }, 9, 9],
      deaf: [{ reactions: { murder: "ignore", body: "ignore" } }, 9, 11],
    });
    play("murder host");
    assert.deepEqual([world.eventsOf("died").length, seen(), ann.opinion()], [1, [], 1500]);
  });

  it("costs the murder and the kill once, however many saw it", () => {
    const { ann, play, seen } = scene({
      one: [{ reactions: { murder: "flee" } }, 7, 10],
      two: [{ reactions: { murder: "shout" } }, 7, 9],
    });
    play("murder host");
    assert.deepEqual(
      [ann.opinion(), seen().slice(0, 2).sort()],
      [
        0,
        [
          ["one#1", "murder", "ann"],
          ["two#1", "murder", "ann"],
        ],
      ],
    );
  });

  it("costs the murder if the victim lives to tell", () => {
    const { ann, play } = scene({}, { host: { resistances: { bludgeoning: 100 } } });
    play("murder host");
    assert.equal(ann.opinion(), 1500);
    play("goto 60 10", "look");
    assert.equal(ann.opinion(), 500);
  });

  it("is met as the witness's type says, unless its personality says otherwise", () => {
    const timid = { reactions: { murder: "flee" } };
    const { world, play, fights } = scene(
      { mouse: [timid, 8, 10], lion: [{ ...timid, personality: "brave" }, 8, 8] },
      { personalities: { brave: { reactions: { murder: ["shout", "attack"] } } } },
    );
    play("murder host");
    assert.deepEqual(
      [fights(), world.eventsOf("said", "lion#1")[0].text],
      [["ann > host#1", "lion#1 > ann"], "Help! ann has attacked host!"],
    );
    assert.equal(stateOf(world.npc("mouse#1"), world.zone().minds), "fleeing");
    assert.ok(world.npc("mouse#1").x < 4);
  });

  it("sends a witness to a guard, who comes to look, pursues the culprit, and is content once they are dead", () => {
    const { world, ann, play, fights } = scene({
      maid: [{ reactions: { murder: "fetch guard" } }, 8, 10],
      guard: [{ "is guard": true, damage: 1e6 }, 30, 18],
    });
    play("murder host", "goto 11 0", "goto 60 2");
    assert.equal(ann.command("talk maid").ok, false);
    world.advanceUntil(() => world.eventsOf("reported").length > 0);
    world.advanceUntil(() => world.eventsOf("emoted").length > 0);
    assert.deepEqual([world.npc("guard#1").x <= 11, fights().length], [true, 1]);
    world.advanceUntil(() => ann.creature.dead);
    world.advance(120);
    play("goto 29 18", "look");
    assert.deepEqual(
      [fights(), world.npc("maid#1").x, world.npc("guard#1").x],
      [["ann > host#1", "guard#1 > ann"], 8, 30],
    );
  });

  describe("a guard", () => {
    const maid = [{ reactions: { murder: "fetch guard" } }, 8, 10];

    it("gives up on a culprit whom it cannot catch", () => {
      const { world, ann, play } = scene({ maid, guard: [{ "is guard": true, speed: 1, "aggro range": 0 }, 20, 10] });
      play("murder host", "goto 60 2");
      for (let lap = 0; lap < 20; lap++) {
        const { x, y } = world.npc("guard#1");
        ann.command(`goto ${x > 35 ? 2 : 68} ${y > 6 ? 0 : 12}`);
        world.advance(10);
      }
      assert.deepEqual([world.npc("guard#1").x, world.eventsOf("emoted").length], [20, 1]);
    });

    it("does not punish a crime again when a slower witness reports it", () => {
      const { world, ann, play } = scene({
        maid,
        crone: [{ ...maid[0], speed: 0.2 }, 4, 10],
        guard: [{ "is guard": true, damage: 1e6 }, 19, 10],
      });
      play("murder host");
      world.advanceUntil(() => ann.creature.dead);
      world.advanceUntil(() => world.eventsOf("reported", "crone#1").length > 0);
      assert.equal(world.npc("guard#1").remembers(ann.creature), false);
    });

    it("who has gone when the witness gets there is made up for by another, or by a shout", () => {
      const guard = (x) => [{ "is guard": true }, x, 10];
      const outcomes = [{ other: guard(60) }, {}].map((others) => {
        const { world, ann, said } = scene({ maid, guard: guard(40), ...others });
        ann.command("murder host");
        world.advance(2);
        world.zone().spawner.dismiss(world.npc("guard#1"));
        world.advance(20);
        return said("maid#1");
      });
      assert.deepEqual(outcomes, [["Guard! ann has murdered host!"], ["Help! ann has murdered host!"]]);
    });
  });

  describe("a body", () => {
    const patrol = { walker: [{}, 30, 8] };
    const walkBy = ({ world }) => {
      world.actor("walker#1").command("goto 11 8");
      world.advance(15);
    };

    it("is found by whoever comes by, who does not know the culprit", () => {
      const made = scene(patrol);
      made.play("murder host");
      walkBy(made);
      assert.deepEqual(
        [made.seen(), made.ann.opinion(), made.said("walker#1")],
        [[["walker#1", "body", undefined]], 1500, ["Help! Someone has murdered host!"]],
      );
    });

    it("can be dragged out of sight, at half speed", () => {
      const made = scene(patrol);
      made.play("murder host", "drag host", "goto 12 16");
      assert.equal(made.ann.creature.speed, 2.5);
      made.play("look", "drag");
      walkBy(made);
      const [body] = made.world.zone().bodies.byId.values();
      assert.deepEqual([made.seen(), body.y > 13, made.ann.creature.speed], [[], true, 5]);
    });

    it("gives away a culprit who is seen dragging it", () => {
      const { ann, play, seen } = scene(patrol);
      play("murder host", "drag body", "goto 25 10", "look");
      assert.deepEqual([seen(), ann.opinion()], [[["walker#1", "body", "ann"]], 0]);
    });

    it("raises one alarm, however long it has lain and however long it lies", () => {
      const made = scene(patrol, { host: { "body lasts": 5000, shouldRespawn: false } });
      made.play("murder host");
      for (let day = 0; day < 2; day++) {
        made.world.advance(1500);
        walkBy(made);
        made.world.actor("walker#1").command("goto 30 8");
      }
      assert.deepEqual(made.said("walker#1"), ["Help! Someone has murdered host!"]);
    });

    it("is not found by the person whose it was", () => {
      const hob = { routine: [{ at: "bed", from: "0:00" }], "body lasts": "until found" };
      const { world, place } = village({ hob }, { player: { damage: 1e5 }, rules: { respawn: 10 } });
      world.join("ann", { at: [3, 5] }).command("murder hob");
      world.advance(20);
      assert.deepEqual([place(), world.eventsOf("witnessed")], [["here", 2, 5], []]);
    });

    it("lasts until it is found, if content asks for that", () => {
      const made = scene(patrol, { host: { "body lasts": "until found", shouldRespawn: false } });
      made.play("murder host");
      made.world.advance(1000);
      walkBy(made);
      assert.deepEqual([made.seen().length, made.world.eventsOf("decayed")], [1, []]);
      made.world.advance(60);
      assert.equal(made.world.eventsOf("decayed").length, 1);
    });
  });

  describe("stealing", () => {
    it("takes coins and then the NPC's own things, but not what it wears or was given", () => {
      const { ann, play } = scene(
        {},
        { host: { pockets: { silver: 2 }, equipment: ["club"] }, player: { inventory: ["club"] } },
      );
      const outcomes = play(
        "give club to host",
        "steal from host",
        "steal ring from host",
        "steal host",
        "steal club from host",
      );
      assert.deepEqual(
        [outcomes.map(({ reason }) => reason), ann.carried(), [...ann.bag.coins], ann.opinion()],
        [[undefined, undefined, undefined, "not-found", "not-found"], ["ring"], [["silver", 2]], 1500],
      );
    });

    it("is paid for if it fails, or if another sees it", () => {
      const caught = scene({}, { rules: NEVER });
      assert.deepEqual(
        [caught.play("steal from host")[0].reason, caught.ann.carried(), caught.ann.opinion(), caught.said()],
        ["caught", [], 1250, ["Help! ann has robbed me!"]],
      );
      const watched = scene({ guard: [{ "is guard": true }, 7, 10] }, { host: { reactions: { murder: "flee" } } });
      watched.play("steal from host");
      assert.deepEqual(
        [watched.ann.carried(), watched.ann.opinion(), watched.ann.page().npc.id],
        [["ring"], 1250, "guard#1"],
      );
    });

    it("finds the same things again after ten minutes", () => {
      const { world, ann, play } = scene({}, { host: { pockets: { silver: 2 } } });
      const rob = () => play("steal ring from host", "steal from host", "steal from host").map(({ ok }) => ok);
      const first = rob();
      world.advance(600);
      assert.deepEqual(
        [first, rob(), ann.carried(), [...ann.bag.coins]],
        [[true, true, false], [true, true, false], ["ring", "ring"], [["silver", 4]]],
      );
    });

    it("leaves a person the rest of their things when they are next loaded", () => {
      const hob = { ...FARMER, pockets: { gold: 1 }, inventory: ["ring", "ring", "key"] };
      const { world } = village({ hob }, { items: { ring: {}, key: {} } });
      const loot = ["coins", "ring", "coins", "ring", "ring", "key"].map((what, index) => {
        const thief = world.join(`thief${index}`, { at: [3, 5] });
        const { ok } = thief.command(`steal ${what} from hob`);
        thief.leave();
        return ok;
      });
      assert.deepEqual(loot, [true, true, false, true, false, true]);
    });

    it("always works on a sleeper, who has nothing new after going through a door", () => {
      const { world, until } = village(
        { hob: { ...FARMER, inventory: ["ring"] } },
        { items: { ring: {} }, rules: NEVER },
      );
      const ann = world.join("ann", { at: [3, 5] });
      assert.equal(ann.command("steal from hob").ok, true);
      const again = (time) => {
        until(time);
        ann.command("approach hob steal");
        world.advance(10);
        return world.eventsOf("refused").at(-1).reason;
      };
      assert.deepEqual([world.eventsOf("witnessed"), again("7:00")], [[], "not-found"]);
    });
  });

  describe("knocking out", () => {
    it("leaves someone who sees nothing, can be dragged, and wakes", () => {
      const { world, ann, play, fights } = scene({}, { host: { greeting: "Hello." } });
      const state = () => stateOf(world.npc("host#1"), world.zone().minds);
      assert.deepEqual(
        play("knock out host", "talk host", "steal from host", "drag host", "goto 15 10").map(({ reason }) => reason),
        [undefined, "asleep", undefined, undefined, undefined],
      );
      assert.deepEqual([state(), world.npc("host#1").x], ["unconscious", 14]);
      world.advance(30);
      assert.deepEqual(
        [state(), world.npc("host#1").x, ann.creature.speed, ann.opinion(), fights()],
        ["idle", 10, 5, 1500, []],
      );
    });

    it("starts a fight if it fails", () => {
      const { play, fights } = scene({}, { rules: NEVER });
      assert.deepEqual([play("knock host out")[0].reason, fights()], ["caught", ["ann > host#1"]]);
    });

    it("leaves a person as evidence through their zone's sleep, which gives the culprit away once", () => {
      const npcs = { hob: { ...FARMER, faction: "town" }, maid: { faction: "town" } };
      const plan = {
        factions: { town: {} },
        rules: { "unconscious for": 600 },
        spawns: [{ npc: "maid", at: [19, 9] }],
      };
      const { world } = village(npcs, plan);
      const ann = visit(world, "ann", { at: [3, 5] });
      const goOutAndBack = () => {
        for (const zone of ["road", "here"]) {
          ann.zone.players.send(ann.creature, zone, { x: 3, y: 5 });
          world.advance(1);
        }
      };
      ann.command("knock out hob");
      goOutAndBack();
      world.actor("maid#1").command("goto 6 5");
      world.advance(3);
      const seen = () => world.eventsOf("witnessed").map(({ sight, culprit }) => [sight, culprit]);
      assert.deepEqual([seen(), ann.opinion()], [[["body", undefined]], 1500]);
      world.zone().population.teleport(world.npc("maid#1"), ann.creature.tile + 2);
      for (let time = 0; time < 2; time++) {
        assert.ok(ann.command("drag hob").ok);
        goOutAndBack();
      }
      assert.deepEqual([seen().at(-1), ann.opinion()], [["body", "ann"], 1250]);
    });

    it("holds a person through their zone's sleep", () => {
      const { world, until, place } = village();
      until("1:40");
      const ann = world.join("ann", { at: [3, 5] });
      ann.command("knock out hob");
      ann.leave();
      until("2:05");
      world.join("bob");
      assert.deepEqual([place(), world.npc("hob#1").isUnconscious], [["here", 2, 5], true]);
      until("2:12");
      assert.deepEqual(place(), ["here", 10, 5]);
    });
  });

  it("has an NPC react to the mere sight of a player, and scripts hear of what it sees", () => {
    const actions = [{ when: "witness", value: "theft", do: [{ say: "Tut, {player}." }] }];
    const { world, play, said } = scene({
      deer: [{ faction: null, reactions: { player: "flee" } }, 14, 10],
      nun: [{ actions, reactions: { theft: "flee" } }, 8, 10],
    });
    play("steal from host");
    assert.deepEqual([world.npc("deer#1").x > 18, said("nun#1")], [true, ["Tut, ann."]]);
  });
});

describe("talk between NPCs", () => {
  it("stops two who are near for an exchange that players overhear", () => {
    const { world } = scene(
      { maid: [{}, 9, 9] },
      { host: { "small talk": [["Cold, {target}.", "Bitter, {target}.", "Aye."]] } },
    );
    world.advanceUntil(() => world.eventsOf("said").length > 0, 70);
    assert.deepEqual(
      ["host#1", "maid#1"].map((id) => stateOf(world.npc(id), world.zone().minds)),
      ["talking", "talking"],
    );
    world.advance(8);
    assert.deepEqual(
      world.eventsOf("said").map(({ who, text, to }) => [who, text, to]),
      [
        ["host#1", "Cold, maid.", undefined],
        ["maid#1", "Bitter, host.", undefined],
        ["host#1", "Aye.", undefined],
      ],
    );
  });

  it("passes news along a row of people who stand still, and then falls silent", () => {
    const row = [17, 20, 23, 26].map((x) => [`n${x}`, [{ reactions: { theft: "shout" } }, x, 10]]);
    const { world, play } = scene(Object.fromEntries(row));
    play("steal from host");
    world.advance(600);
    assert.deepEqual(
      world.eventsOf("gossiped").map(({ target }) => target),
      ["n20#1", "n23#1", "n26#1"],
    );
  });

  it("never tells a person who is back from the dead of their own murder", () => {
    for (const isGuard of [false, true]) {
      const hob = { routine: [{ at: "bed", from: "0:00" }], isGuard };
      const maid = { faction: "town", reactions: { murder: "flee", body: "ignore" } };
      const spawns = [2, 3].map((x) => ({ npc: x === 2 ? "maid" : "deaf", at: [x, 6] }));
      const deaf = { "small talk": [["Hm."]], reactions: { murder: "ignore", body: "ignore" } };
      const plan = { spawns, factions: { town: {} }, player: { damage: 1e5 }, rules: { respawn: 10 } };
      const { world } = village({ hob, maid, deaf }, plan);
      world.join("ann", { at: [3, 5] }).command("murder hob");
      world.advance(300);
      assert.deepEqual(
        [world.eventsOf("gossiped").map(({ target }) => target), world.zone().npcMemory.rumoursOf(world.npc("hob#1"))],
        [["deaf#1"], []],
      );
    }
  });

  it("has a witness say `me` of nobody else, though the victim had the same name", () => {
    const { play, said } = scene({ twin: [{ name: "host", reactions: { theft: "shout" } }, 8, 10] });
    play("steal from host");
    assert.equal(said("twin#1")[0], "Help! ann has robbed host!");
  });

  it("carries what was seen through doors to a guard, who then knows the culprit", () => {
    const farm = {
      start: [[10, 9]],
      places: { barn: [8, 5] },
      doors: { west: { at: [0, 5], to: "road/east" } },
      spawns: [
        { npc: "guard", at: [10, 4] },
        { npc: "maid", at: [4, 7] },
      ],
    };
    const npcs = {
      hob: { ...FARMER, reactions: { theft: "shout" } },
      miser: { faction: "town", pockets: { gold: 1 } },
      guard: { "is guard": true, ...TIRELESS },
      maid: {
        faction: "town",
        greeting: "Hello.",
        actions: [{ when: "speech", value: "hi", if: { suspected: "theft" }, do: [{ say: "Thief." }] }],
      },
    };
    const { world, until } = village(npcs, {
      factions: { town: {} },
      zones: { farm },
      spawns: [{ npc: "miser", at: [4, 4] }],
    });
    until("1:10");
    const ann = world.join("ann", { at: [4, 3] });
    ann.command("steal from miser");
    world.advance(1);
    world.zone().players.send(ann.creature, "farm", { x: 2, y: 10 });
    until("3:00");
    assert.deepEqual(
      world
        .eventsOf("gossiped")
        .filter(({ zone }) => zone === "farm")
        .map(({ who, target, culprit }) => [who, target, culprit]),
      [
        ["hob#1", "maid#1", "ann"],
        ["hob#1", "guard#1", "ann"],
      ],
    );
    for (const line of ["say hi", "talk maid", "choose 1", "bye", "goto 9 8"]) ann.command(line);
    world.advance(5);
    assert.deepEqual(
      world
        .eventsOf("said", "maid#1")
        .slice(1)
        .map(({ text }) => text)
        .slice(0, 3),
      ["Thief.", "Hello.", "They say that ann has robbed miser."],
    );
    assert.match(world.eventsOf("said", "guard#1").at(-1).text, /wanted for robbing miser/);
  });
});
