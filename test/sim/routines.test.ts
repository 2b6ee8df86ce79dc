import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { stateOf } from "../../server/sim/features/routines/routine.js";
import { FARMER, village, villageFolder } from "../support/village.js";
import { field, problemsOf, TIRELESS } from "../support/worlds.js";

/** Where someone is found by a player who arrives in one zone at that time, with no other loaded. */
function found(npcs, zone, time, day, plan) {
  const scene = village(npcs, plan);
  scene.until(time, day);
  scene.world.join("ann", { zone });
  return scene.place();
}

describe("routines", () => {
  it("put someone who passes from 0:10 to 0:15 three fifths of the way at 0:13", () => {
    const hob = {
      routine: [
        { pass: ["road/west", "road/east"], from: "0:10", until: "0:15" },
        { at: "barn", from: "1:00" },
        { at: "bed", from: "22:00" },
      ],
    };
    assert.deepEqual(
      ["0:09", "0:10", "0:13", "0:15"].map((time) => found({ hob }, "road", time)),
      [undefined, ["road", 0, 5], ["road", 12, 5], undefined],
    );
  });

  it("have someone do their activity as they pass, and begin it once", () => {
    const pass = { pass: ["road/west", "road/east"], from: "0:10", until: "0:15", do: "patrol" };
    const { world, until } = village({
      hob: { routine: [pass, { at: "barn", from: "1:00" }, { at: "bed", from: "22:00" }] },
    });
    world.join("ann", { zone: "road" });
    until("0:13");
    assert.equal(world.zone("road").population.get("hob#1").activity, "patrol");
    until("0:30");
    assert.deepEqual(
      world.eventsOf("began").map(({ activity }) => activity),
      ["patrol"],
    );
  });

  it("are the reason that someone at work gives", () => {
    const { world, until } = village({
      hob: {
        routine: [
          { at: "barn", from: "1:00", do: "milk" },
          { at: "bed", from: "22:00" },
        ],
      },
    });
    const ann = world.join("ann", { zone: "farm", operator: true });
    until("1:30");
    ann.command("why hob");
    assert.match(world.eventsOf("told").at(-1).text, /^hob#1 follows its routine: milk\./);
  });

  it("work out the way through doors and when to set off, and are never early", () => {
    const at = (zone, time) => found({ hob: FARMER }, zone, time);
    assert.deepEqual(
      [at("here", "1:48"), at("here", "1:50"), at("road", "1:55"), at("farm", "1:59"), at("farm", "2:00")],
      [
        ["here", 2, 5],
        ["here", 8, 5],
        ["road", 8, 5],
        ["farm", 4, 5],
        ["farm", 8, 5],
      ],
    );
  });

  it("keep to the times to arrive, act and leave, across midnight", () => {
    const hob = {
      routine: [
        { at: "barn", arrive: "21:50", from: "10 pm", until: "5:30", leave: "5:38", do: "sleep" },
        { at: "bed", from: "12:00" },
      ],
    };
    const at = (time) => found({ hob }, "farm", time);
    assert.deepEqual(["21:49", "21:55", "23:59", "5:30", "5:34", "5:38"].map(at), [
      undefined,
      ["farm", 4, 5],
      ["farm", 8, 5],
      ["farm", 8, 5],
      ["farm", 4, 5],
      undefined,
    ]);
  });

  it("take a gate guard with a spawn from watch, past the north door, to a bunk and back", () => {
    const routine = [
      { at: "here/gate", from: "06:00", until: "18:00", do: "keep watch" },
      { pass: ["here/gate", "here/north"], from: "18:10", until: "18:15" },
      { at: "barracks/bunk", arrive: "21:40", from: "22:00", until: "05:30", leave: "05:50", do: "sleep" },
    ];
    const { world, until, watchAll, place } = village(
      { watchman: {}, hob: { type: "watchman", routine, randomMovement: { maxTiles: 2 } } },
      {
        places: { gate: [10, 2] },
        doors: { east: { at: [20, 5], to: "road/west" }, north: { at: [10, 0], to: "barracks/door" } },
        spawns: [{ npc: "hob", at: [10, 2] }],
        zones: { barracks: { places: { bunk: [9, 9] }, doors: { door: { at: [0, 5], to: "here/north" } } } },
      },
    );
    watchAll();
    const at = (time, day) => [until(time, day), place()][1];
    for (let day = 0; day < 5; day++)
      assert.deepEqual(
        [at("5:29", day), at("5:51", day)[0], at("18:15", day), at("21:39", day)[0], at("22:00", day)],
        [["barracks", 9, 9], "here", ["here", 10, 0], "here", ["barracks", 9, 9]],
      );
    assert.equal(world.eventsOf("began").filter(({ activity }) => activity === "keep watch").length, 5);
  });

  it("find the shortest way past dead ends, through a house with two doors, and by a door within a zone", () => {
    const rows = field(21, 11).map((row) => `${row.slice(0, 5)}#${row.slice(6, 15)}#${row.slice(16)}`);
    const doors = {
      east: { at: [20, 5], to: "road/west" },
      shed: { at: [2, 4], to: "shed/door" },
      front: { at: [4, 5], to: "house/front" },
      back: { at: [6, 5], to: "house/back" },
      down: { at: [14, 5], to: "here/up" },
      up: { at: [16, 5], to: "here/down" },
    };
    const zones = {
      shed: { doors: { door: { at: [0, 0], to: "here/shed" }, stair: { at: [5, 0], to: "loft/stair" } } },
      loft: { places: { hay: [3, 3] }, doors: { stair: { at: [0, 0], to: "shed/stair" } } },
      house: { doors: { front: { at: [0, 0], to: "here/front" }, back: { at: [9, 0], to: "here/back" } } },
    };
    const routine = ["bed", "barn", "hay"].map((at, index) => ({ at, from: `${2 * index}:00` }));
    const { world, until, watchAll, place } = village({ hob: { routine } }, { rows, doors, zones });
    watchAll();
    until("4:01");
    assert.deepEqual(
      [
        world
          .eventsOf("spawned")
          .map(({ zone }) => zone)
          .join(" "),
        place(),
      ],
      ["here house here here road farm road here here house here shed loft", ["loft", 3, 3]],
    );
  });

  it("read times as people write them", () => {
    for (const from of ["6:00", "06:00", "6 am", "6:00 AM", 6]) {
      const hob = {
        routine: [
          { at: "barn", from, until: "6:00 PM" },
          { at: "bed", from: "19:00", until: "24:00" },
        ],
      };
      assert.deepEqual(
        [found({ hob }, "farm", "5:59"), found({ hob }, "farm", "18:00")],
        [
          ["farm", 4, 5],
          ["farm", 8, 5],
        ],
      );
    }
  });

  it("A gap in the day: one who spawns at 02:00 follows the 22:00 entry, like one who was there all night", () => {
    const routine = [
      { at: "barn", from: "06:00" },
      { at: "bed", from: "22:00", do: "sleep" },
    ];
    for (const [start, hours] of [
      ["02:00", 0],
      ["20:00", 6],
    ]) {
      const { world, place, watchAll } = village({ hob: { routine } }, { world: { "start time": start } });
      watchAll();
      world.advance(hours * 60);
      const ann = world.join("ann", { at: [3, 5] });
      assert.deepEqual(
        [place(), stateOf(world.npc("hob#1"), ann.zone.minds), ann.command("talk hob").reason],
        [["here", 2, 5], "asleep", "asleep"],
      );
      world.advance(4 * 60 + 15);
      assert.deepEqual(place(), ["farm", 8, 5]);
    }
  });

  it("Time jumps: after a sleep from night to noon or for a year, or a clock set forward, all are at their noon activity", () => {
    const routine = ["1:00", "4:00", "9:00", "13:00"].map((from, index) => ({
      at: ["inn", "inn", "bed", "inn"][index],
      from,
      do: index === 2 ? "sleep" : "wait",
    }));
    for (const [day, isSetForward] of [
      [0, false],
      [365, false],
      [0, true],
    ]) {
      const { world, until, place } = village({ hob: FARMER, owl: { routine } });
      const ann = world.join("ann");
      if (isSetForward) world.zone().skipTo(12 * 60_000);
      else ann.leave();
      until("12:00", day);
      world.join("bob");
      const states = ["hob#1", "owl#1"].map((id) => stateOf(world.npc(id), world.zone().minds) === "asleep");
      assert.deepEqual(
        [place(), place("owl#1"), states],
        [
          ["here", 12, 2],
          ["here", 2, 5],
          [false, true],
        ],
      );
      assert.deepEqual(world.eventsOf("walked"), []);
    }
  });

  it("follow the days of the week", () => {
    const hob = {
      routine: [
        { at: "barn", from: "8:00", days: "Weekdays" },
        { at: "inn", from: "8:00", days: ["sat"] },
        { at: "bed", from: "20:00" },
      ],
    };
    const noons = [4, 5, 6, 7].map((day) => found({ hob }, "here", "12:00", day));
    assert.deepEqual(noons, [undefined, ["here", 12, 2], ["here", 2, 5], undefined]);
    assert.deepEqual(found({ hob }, "here", "12:00", 0, { world: { "start day": "Saturday" } }), ["here", 12, 2]);
  });

  it("take a player who follows someone through a whole day and every door", () => {
    const { world, until, zonesOf } = village();
    const ann = world.join("ann");
    ann.command("follow hob");
    for (const time of ["3:00", "7:00", "23:00"]) {
      until(time);
      const hob = world.npc("hob#1", ann.zone.id);
      assert.ok(Math.max(Math.abs(hob.x - ann.creature.x), Math.abs(hob.y - ann.creature.y)) <= 2, time);
    }
    assert.deepEqual(
      [world.eventsOf("joined").map(({ zone }) => zone), zonesOf()],
      [["here", "road", "farm", "road", "here"], ["here"]],
    );
  });

  it("give each of a crowd their own tile, and keep each one's level from zone to zone", () => {
    const { world, until, watchAll } = village(
      { hob: { ...FARMER, level: [1, 999] } },
      { spawns: [{ npc: "hob", area: "inn", count: 6 }] },
    );
    watchAll();
    until("12:00");
    assert.equal(new Set([...world.zone().population.npcs.values()].map(({ tile }) => tile)).size, 6);
    assert.equal(new Set(world.eventsOf("spawned").map(({ who, level }) => who + level)).size, 6);
  });

  it("let a crowd that is too big for its place come to rest round it", () => {
    const { world, until, watchAll } = village(undefined, { spawns: [{ npc: "hob", at: [5, 5], count: 40 }] });
    until("1:58");
    watchAll();
    until("2:10");
    const walks = world.eventsOf("walked").length;
    until("5:30");
    assert.deepEqual([world.zone("farm").population.npcs.size, world.eventsOf("walked").length], [40, walks]);
    until("6:30");
    assert.equal(world.zone().population.npcs.size, 40);
  });

  it("add up work, reactions and talk from the general type down to the individual", () => {
    const npcs = {
      person: { topics: { "Who are you?": "I am {self}." }, reactions: { murder: "flee", theft: "shout" } },
      worker: { type: "person", work: { sweep: { sign: "sweeping" } }, topics: { "Hard work?": "Always." } },
      groom: { type: "worker", work: { muck: {} }, reactions: { murder: "attack" } },
      hob: {
        type: "groom",
        routine: [{ at: "inn", from: "0:00", do: "work" }],
        actions: [{ when: "activity", value: "muck", do: [{ say: "Phew." }] }],
      },
    };
    const { world, until } = village(npcs);
    const ann = world.join("ann", { at: [12, 3] });
    ann.command("talk hob");
    assert.deepEqual(
      ann.zone.conversations.of(ann.creature).choices.map(({ say }) => say),
      ["Who are you?", "Hard work?", "Goodbye."],
    );
    assert.deepEqual(world.npc("hob#1").traits.reactions, { murder: ["attack"], theft: ["shout"] });
    until("12:00", 9);
    const begun = world.eventsOf("began").map(({ activity }) => activity);
    assert.deepEqual([...new Set(begun)].sort(), ["muck", "sweep"]);
    assert.equal(
      world.eventsOf("said").filter(({ text }) => text === "Phew.").length,
      begun.filter((name) => name === "muck").length,
    );
  });

  describe("when interrupted", () => {
    const atBarn = (time, npcs, plan) => {
      const scene = village(npcs, plan);
      scene.until(time);
      scene.watchAll();
      return { ...scene, ann: scene.world.join("ann", { zone: "farm", at: [9, 5] }) };
    };

    it("by talk, say that they are busy after 20 seconds, and hurry to catch up", () => {
      const { world, ann, until, place } = atBarn("5:40");
      ann.command("talk hob");
      until("5:59");
      assert.deepEqual(place(), ["farm", 8, 5]);
      until("6:01");
      assert.deepEqual(
        [world.eventsOf("said").at(-1).text, world.eventsOf("parted")[0].reason],
        ["I am busy. I must be going.", "busy"],
      );
      assert.deepEqual([ann.command("talk hob").reason, place()], ["busy", ["farm", 4, 5]]);
      until("6:11");
      assert.deepEqual(place(), ["here", 12, 2]);
    });

    it("stay longer with a lone player if they serve, or came looking for them", () => {
      const serving = { ...FARMER, routine: FARMER.routine.map((entry) => ({ ...entry, do: "serve" })) };
      const seeking = { ...FARMER, actions: [{ when: "speech", value: "hob", do: [{ seek: true }] }] };
      for (const [hob, line] of [
        [serving, "talk hob"],
        [seeking, "say hob"],
      ]) {
        const { world, ann, until, zonesOf } = atBarn("4:50", { hob });
        ann.command(line);
        until("6:30");
        assert.deepEqual([world.eventsOf("talked").length, world.eventsOf("parted"), zonesOf()], [1, [], ["farm"]]);
      }
    });

    it("Clocking off mid-fight: finish the fight, and then take up the activity for the present time", () => {
      const { world, ann, until, place, zonesOf } = atBarn(
        "4:50",
        { hob: { ...FARMER, ...TIRELESS } },
        { player: TIRELESS },
      );
      ann.command("attack hob");
      until("23:00");
      assert.deepEqual(zonesOf(), ["farm"]);
      assert.ok(world.now - world.eventsOf("hit", "hob#1").at(-1).t < 5, "he has stopped fighting");
      ann.leave();
      until("23:12");
      assert.deepEqual([place(), stateOf(world.npc("hob#1"), world.zone().minds)], [["here", 2, 5], "asleep"]);
    });

    it("carry their wounds, grudges and variables into the next zone, even if theirs falls asleep", () => {
      const actions = [
        { when: "engage", do: [{ "set variable": { name: "self.fights", add: 1 } }, { say: "{self.fights}" }] },
      ];
      const { world, until } = village(
        { hob: { ...FARMER, actions, damage: 0.1, toughness: 0.4, race: "slow" } },
        { races: { slow: { regeneration: { hp: 0 } } }, player: { damage: 10 } },
      );
      until("5:40");
      const ann = world.join("ann", { zone: "farm", at: [9, 5] });
      ann.command("attack hob");
      world.advance(0.5);
      const health = world.actor("hob#1", "farm").vitals.hp;
      world.zone("farm").players.send(ann.creature, "here", { x: 12, y: 4 });
      world.advanceUntil(() => world.zone().population.npcs.has("hob#1"));
      assert.ok(health < 100);
      assert.equal(world.actor("hob#1").vitals.hp, health);
      world.advance(5);
      assert.deepEqual(
        world.eventsOf("said").map(({ text }) => text),
        ["1", "2"],
      );
    });

    it("remember who wounded them, who pays for a death that comes after their zone has slept", () => {
      const { world, until } = village(
        { hob: { ...FARMER, faction: "town", damage: 0.1, toughness: 0.4, race: "slow" } },
        {
          races: { slow: { regeneration: { hp: 0 } } },
          factions: { town: { murder: 0, kill: -300 } },
          player: { damage: 10 },
        },
      );
      until("4:00");
      const ann = world.join("ann", { zone: "farm", at: [9, 5] });
      ann.command("murder hob");
      world.advance(0.5);
      world.zone("farm").players.send(ann.creature, "road", { x: 10, y: 10 });
      world.advance(5);
      assert.equal(world.zone("farm").isAwake, false);
      const bob = world.join("bob", { zone: "farm", at: [9, 5] });
      world.actor("bob", "farm").set({ damage: 1e5 });
      bob.command("murder hob");
      world.advance(1);
      assert.equal(world.eventsOf("died", "hob#1").length, 1);
      assert.equal(ann.creature.sheet.story.opinions.get("town"), 1200);
    });

    it("by death, are in no zone until they come back where the clock puts them", () => {
      const { world, ann, until, place } = atBarn(
        "4:00",
        { hob: FARMER },
        { player: { damage: 1e5 }, rules: { respawn: 600 } },
      );
      ann.command("attack hob");
      until("13:59");
      assert.deepEqual([place(), world.eventsOf("died").length], [undefined, 1]);
      until("14:02");
      assert.deepEqual(place(), ["here", 12, 2]);
    });
  });

  it("keep a unique NPC that has none at its spawn, and dead while its zone sleeps", () => {
    const { world, place } = village(
      { hob: { unique: true, shouldRespawn: false } },
      { player: { damage: 1e5 }, spawns: [{ npc: "hob", at: [9, 9] }] },
    );
    const ann = world.join("ann");
    assert.deepEqual(place(), ["here", 9, 9]);
    ann.command("attack hob");
    world.advance(2);
    ann.leave();
    world.advance(1e6);
    world.join("bob");
    assert.equal(place(), undefined);
  });

  it("take a saved file from where the person stands, and neither double nor keep them", () => {
    const { dir, world, until, place, watchAll } = village();
    watchAll();
    until("12:00");
    const save = (keys) => {
      writeFileSync(`${dir}/npcs/hob.lpml`, JSON.stringify({ name: "hob", ...keys }));
      world.reload();
    };
    save({ routine: [{ at: "barn", from: "0:00" }] });
    assert.deepEqual(place(), ["here", 12, 2]);
    world.advance(20);
    assert.deepEqual(place(), ["farm", 8, 5]);
    rmSync(`${dir}/npcs/hob.lpml`);
    world.reload();
    world.advance(1);
    assert.equal(place(), undefined);
  });

  it("are checked for overlaps, places out of reach and journeys that do not fit", () => {
    const zones = { isle: { places: { rock: [1, 1], barn: [2, 2] } } };
    const bed = { at: "bed", from: "0:00", until: "8:00" };
    const cases = [
      [[bed, { at: "inn", from: "7:00" }], /overlaps the entry for "bed" from 00:00/],
      [[bed, { at: "inn", from: "20:00", until: "0:30" }], /overlaps the entry for "inn" from 20:00/],
      [[bed, { at: "rock", from: "9:00" }], /"rock" cannot be reached after "bed"/],
      [
        [bed, { at: "farm/barn", from: "8:05" }],
        /the walk to "farm\/barn" takes 12 minutes of the day, and has 5 minutes/,
      ],
      [
        [bed, { pass: ["road/west", "road/east"], from: "9:00", until: "9:02" }],
        /takes 5 minutes of the day, and has 2/,
      ],
      [
        [
          { ...bed, leave: "8:01" },
          { at: "farm/barn", from: "9:00" },
        ],
        /the walk out of the zone takes 5 minutes/,
      ],
      [[{ at: "barn", from: "0:00" }], /more than one zone has this place/],
      [[{ at: "here/bde", from: "0:00" }], /no open place "here\/bde". Did you mean "bed"/],
      [[{ at: "bed", from: "25:00" }], /must be a time of day/],
      [[{ at: "bed", from: "1:00", days: "someday" }], /must be a day/],
    ];
    for (const [routine, message] of cases)
      assert.match(
        problemsOf(villageFolder({ hob: { routine } }, { zones })).join("\n"),
        new RegExp(`^npcs/hob.lpml:\\d+:\\d+: .*${message.source}`, "m"),
      );
    const spawns = [{ npc: "hob", at: [1, 1], patrol: ["bed", "inn"] }];
    assert.match(problemsOf(villageFolder({ hob: { unique: true } }, { spawns })).join(), /does not walk the "patrol"/);
    const rows = field(21, 11).map((row) => `${row.slice(0, 5)}#${row.slice(6)}`);
    assert.match(problemsOf(villageFolder({ hob: FARMER }, { rows })).join(), /cannot be reached/);
  });
});

describe("plot", () => {
  it("changes a routine from another zone while theirs sleeps, and they walk from where they were", () => {
    const hob = { ...FARMER, routines: { hiding: [{ at: "barn", from: "0:00" }] } };
    const crier = { actions: [{ when: "speech", value: "run", do: [{ "set world plot": { hob: "Hiding" } }] }] };
    const { world, until, place } = village(
      { hob, crier },
      {
        zones: {
          farm: {
            places: { barn: [8, 5] },
            start: [[10, 9]],
            doors: { west: { at: [0, 5], to: "road/east" } },
            spawns: [{ npc: "crier", at: [11, 9] }],
          },
        },
      },
    );
    until("12:00");
    world.join("ann", { zone: "farm" }).command("say run");
    world.advance(7);
    assert.equal(place(), undefined);
    until("12:00", 1);
    assert.deepEqual(
      [place(), world.eventsOf("spawned", "hob#1").map(({ t, x }) => [t, x])],
      [["farm", 8, 5], [[727.76, 0]]],
    );
  });

  it("needs both a prepared place and an NPC, for each player apart, whoever arrives last", () => {
    const prepare = { when: "speech", value: "trap", do: [{ "set plot": { self: "ready" } }] };
    const spring = {
      when: "arrival",
      value: "hob",
      if: { plot: { hob: "curious", "here/inn": "ready" } },
      do: [{ echo: "Got him, {player}." }, { "set plot": { self: "sprung" } }],
    };
    const hob = { ...FARMER, actions: [{ when: "speech", value: "psst", do: [{ "set plot": { self: "curious" } }] }] };
    const { world, until } = village({ hob }, { places: { inn: { at: [10, 1, 5, 3], actions: [prepare, spring] } } });
    const [ann, bob, cy] = ["ann", "bob", "cy"].map((name) => world.join(name, { at: [3, 5] }));
    for (const player of [ann, cy]) player.command("say psst");
    for (const player of [ann, bob, cy]) player.command("goto 10 1");
    until("2:00");
    for (const player of [ann, bob, cy]) player.command("say trap");
    cy.command("goto 3 5");
    until("7:00");
    const heard = () => world.eventsOf("echoed").map(({ text }) => text);
    assert.deepEqual(heard(), ["Got him, ann."]);
    cy.command("goto 10 1");
    until("12:00", 1);
    assert.deepEqual(heard(), ["Got him, ann.", "Got him, cy."]);
  });

  it("is checked", () => {
    const asking = (plot) => ({
      hob: {
        ...FARMER,
        actions: [{ when: "speech", value: "x", if: { plot }, do: [{ "set plot": { hob: "curious" } }] }],
      },
    });
    assert.match(problemsOf(villageFolder(asking({ hbo: "curious" })))[0], /no NPC "hbo"/);
    assert.match(problemsOf(villageFolder(asking({ "here/inm": "start" })))[0], /no open place/);
    assert.match(
      village(asking({ hob: "curius" })).content.warnings[0].message,
      /no script sets the plot of "hob" to "curius". Did you mean "curious"/,
    );
  });
});
