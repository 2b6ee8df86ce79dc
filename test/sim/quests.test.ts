import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { town, townFolder, visit } from "../support/society.js";
import { problemsOf } from "../support/worlds.js";

const plan = (steps, { job, ...rest } = {}) => ({
  items: { tail: { value: 5 }, letter: { value: 5 }, gem: {} },
  places: { well: [30, 8, 3, 3] },
  player: { damage: 1e5 },
  ...rest,
  npcs: { rat: {}, "big rat": { type: "rat" }, clerk: { shop: {} }, ...rest.npcs },
  spawns: [{ npc: "clerk", at: [12, 11] }, ...(rest.spawns ?? [])],
  quests: { job: { giver: "host", steps, reward: { items: ["gem"] }, ...job }, ...rest.quests },
});

function accept(player) {
  player.command("talk host");
  player.pick("(job)");
  return player.pick("I will");
}

function onQuest(...args) {
  const scene = town(plan(...args));
  assert.equal(accept(scene.ann).ok, true);
  return { ...scene, isDone: (name = "ann") => scene.world.eventsOf("completed", name).length === 1 };
}

const offers = (player) => {
  player.command("talk host");
  return player.choices().flatMap((say) => /\((.*)\)/.exec(say)?.[1] ?? []);
};

describe("quests", () => {
  it("are offered by band, after others, and while their condition holds", () => {
    const steps = [{ talk: "clerk" }];
    const quests = {
      best: { giver: "host", band: "friendly", steps },
      later: { giver: "host", after: ["job"], steps },
      hard: { giver: "host", if: { level: 9 }, steps },
    };
    assert.deepEqual(
      [1499, 1500, 3000].map((opinion) => offers(town(plan(steps, { quests, opinion })).ann)),
      [[], ["job"], ["best", "job"]],
    );
    const { ann } = onQuest(steps, { quests });
    ann.command("talk clerk");
    assert.deepEqual(offers(ann), ["later"]);
  });

  it("cannot be accepted once the band has fallen", () => {
    const { ann } = town(plan([{ talk: "clerk" }]));
    ann.command("talk host");
    ann.pick("job");
    ann.shift(-1);
    assert.equal(ann.command("choose 1").reason, "stale-choice");
  });

  it("count kills of a kind and its heirs, for those who fought", () => {
    const spawns = ["rat", "big rat"].map((npc, index) => ({ npc, at: [11 + index, 9] }));
    const { world, ann, isDone } = onQuest([{ kill: "rat", count: 2 }], { spawns });
    accept(visit(world, "bob"));
    for (const target of ["rat#1", "big rat#1"]) {
      assert.equal(isDone(), false);
      ann.command(`attack ${target}`);
      world.advance(10);
    }
    assert.deepEqual([isDone(), isDone("bob")], [true, false]);
  });

  it("take fetched items by a choice or by hand, and no more than they need", () => {
    const { ann, isDone } = onQuest([{ fetch: "tail", count: 3, say: "Lovely." }], {
      player: { inventory: ["tail", "tail", "tail", "tail"] },
    });
    ann.command("drop tail");
    ann.command("drop tail");
    ann.command("talk host");
    assert.deepEqual(ann.choices(), ["Goodbye."]);
    ann.command("give tail to host");
    ann.command("take heap");
    ann.command("talk host");
    ann.pick("brought");
    assert.deepEqual([isDone(), ann.carried(), ann.page().text], [true, ["tail", "gem"], "Lovely."]);
  });

  it("hand over a parcel that cannot be dropped, sold, given away or doubled", () => {
    const { world, ann, isDone } = onQuest([{ deliver: "letter", to: "clerk" }]);
    visit(world, "bob");
    ann.command("shop clerk");
    const reasons = ["drop letter", "drop all", "give letter to bob", "give letter to host", "sell letter"].map(
      (line) => ann.command(line).reason,
    );
    assert.deepEqual(reasons, ["not-yours", "not-found", "not-yours", "not-yours", "not-wanted"]);
    ann.command("abandon job");
    accept(ann);
    assert.deepEqual(ann.carried(), ["letter"]);
    ann.command("give letter to clerk");
    assert.deepEqual([isDone(), ann.carried()], [true, ["gem"]]);
  });

  it("hand over a parcel that is good for nothing else, since abandoning brings another", () => {
    const reward = [{ "give coins": { gold: 1 } }];
    const actions = [{ when: "action", value: "rub", do: reward }];
    const items = { gem: {}, letter: { value: 500, damage: 99, actions } };
    const fence = {
      actions: [
        { when: "speech", value: "deal", if: { "has item": "letter" }, do: reward },
        { when: "speech", value: "deal", do: [{ "take item": "letter" }] },
      ],
    };
    const { ann } = onQuest([{ deliver: "letter", count: 2, to: "host" }], { items, host: fence });
    const reasons = ["wield letter", "use letter", "rub", "say deal", "give letter to host"].map(
      (line) => ann.command(line).reason,
    );
    assert.deepEqual(reasons, ["not-yours", "not-yours", "unknown-command", undefined, undefined]);
    assert.deepEqual([ann.carried(), [...ann.bag.coins], ann.opinion()], [["letter"], [], 1500]);
  });

  it("take the parcel by hand and not the player's own, with thanks, however little the NPC can carry", () => {
    const { ann, isDone, said } = onQuest([{ deliver: "letter", to: "clerk", say: "For me, {player}?" }], {
      items: { gem: {}, letter: { mass: 1e6 } },
      player: { inventory: ["letter"] },
    });
    ann.command("give letter to clerk");
    assert.deepEqual([isDone(), ann.carried(), said("clerk#1")], [true, ["letter", "gem"], ["For me, ann?"]]);
  });

  describe("run the reward's actions", () => {
    const job = { reward: { do: [{ "give coins": { gold: 1 } }] } };

    it("for a player who is sent away as the quest ends", () => {
      const actions = [
        { when: "speech", value: "go", do: [{ "advance quest": "job" }, { "teleport player": "cave/pool" }] },
      ];
      const zones = { cave: { places: { pool: [5, 5] } } };
      const { world, ann } = onQuest([{ wait: "Say go." }], { job, zones, host: { actions } });
      ann.command("say go");
      world.advance(1);
      assert.deepEqual([ann.zone.id, [...ann.bag.coins]], ["cave", [["gold", 1]]]);
    });

    it("for a ghost, when they revive", () => {
      const { world, ann, isDone } = onQuest([{ kill: "ogre" }], {
        job,
        player: { damage: 1 },
        npcs: { ogre: { damage: 1e5, toughness: 100 }, hunter: { damage: 0.1, toughness: 1e3 } },
        spawns: [
          { npc: "ogre", at: [11, 9] },
          { npc: "hunter", at: [12, 8] },
        ],
        rules: { "revive after": 30 },
      });
      ann.command("attack ogre");
      world.actor("hunter#1").command("attack ogre");
      world.advanceUntil(() => ann.creature.dead);
      world.actor("hunter#1").set({ damage: 1e6 });
      world.advanceUntil(isDone, 20);
      world.advance(60);
      assert.deepEqual([...ann.bag.coins], [["gold", 1]]);
    });
  });

  it("keep an offer open while the giver chats", () => {
    const files = {
      "personalities/plain.aiml": "<aiml><category><pattern>*</pattern><template>Eh?</template></category></aiml>",
    };
    const { ann } = town(plan([{ talk: "clerk" }], { files, host: { personality: "plain" } }));
    ann.command("talk host");
    ann.pick("job");
    ann.command("say what does it pay");
    assert.deepEqual([ann.page().text, ann.choices()], ["Eh?", ["I will do it.", "Not now."]]);
  });

  it("go through their steps in order, across zones", () => {
    const zones = {
      cave: { start: [[1, 1]], places: { pool: [5, 5] }, doors: { out: { at: [0, 0], to: "here/well" } } },
    };
    const { world, ann, isDone } = onQuest([{ reach: "cave/pool" }, { talk: "clerk", say: "So you found it." }], {
      zones,
      doors: { down: { at: [14, 10], to: "cave/pool" } },
    });
    ann.command("talk clerk");
    for (const line of ["goto 14 10", "goto 0 0", "goto 13 11"]) {
      ann.command(line);
      world.advance(10);
    }
    assert.equal(isDone(), false);
    ann.command("talk clerk");
    assert.deepEqual([isDone(), ann.page().text], [true, "So you found it."]);
    assert.deepEqual(
      world.eventsOf("progressed").map(({ task }) => task),
      ["Go to pool, in cave.", "Talk to clerk."],
    );
  });

  describe("with an escort", () => {
    const steps = [{ escort: "clerk", to: "well", say: "Safe at last." }];
    const lead = (player) => [player.command("talk clerk"), player.pick("Follow me")];

    it("end when the NPC gets there, and it then goes home", () => {
      const { world, ann, isDone, said } = onQuest(steps);
      ann.command("goto 31 9");
      world.advance(10);
      ann.command("goto 13 11");
      world.advance(10);
      assert.equal(isDone(), false);
      lead(ann);
      ann.command("goto 31 9");
      world.advance(30);
      assert.deepEqual([isDone(), said("clerk#1").at(-1), world.npc("clerk#1").x], [true, "Safe at last.", 12]);
    });

    it("go on when someone else talks to the NPC", () => {
      const { world, ann, isDone } = onQuest(steps);
      const bob = visit(world, "bob");
      lead(ann);
      ann.command("goto 31 9");
      for (let tick = 0; tick < 600; tick++) {
        if (!bob.page()) bob.command("approach clerk talk");
        world.advance(0.05);
      }
      assert.equal(isDone(), true);
    });

    it("lose an NPC whose faction turns on the player, and it attacks", () => {
      const { world, ann, fights } = onQuest(steps, {
        npcs: { clerk: { faction: "town" } },
        host: { faction: undefined },
      });
      lead(ann);
      ann.shift(-5000);
      world.advance(0.5);
      assert.deepEqual(fights(), ["clerk#1 > ann"]);
    });

    it("pay what their file says when the NPC gets there", () => {
      const { dir, world, ann } = onQuest(steps);
      lead(ann);
      rmSync(`${dir}/items/gem.lpml`);
      writeFileSync(`${dir}/quests/job.lpml`, JSON.stringify({ name: "job", steps, reward: { items: ["tail"] } }));
      world.reload();
      ann.command("goto 31 9");
      world.advance(30);
      assert.deepEqual(ann.carried(), ["tail"]);
    });

    it("lend the NPC to one player at a time, until they leave or take too long", () => {
      const { world, ann } = onQuest(steps);
      const bob = visit(world, "bob");
      accept(bob);
      const isFreeFor = (player) =>
        player.command("talk clerk").ok && player.choices().some((say) => say.includes("Follow"));
      lead(ann);
      assert.equal(isFreeFor(bob), false);
      world.advance(601);
      assert.equal(isFreeFor(bob), true);
      lead(ann);
      ann.leave();
      world.advance(1);
      assert.equal(isFreeFor(bob), true);
    });
  });

  it("give items, coins, experience and opinion, with a loss to a rival, and only once", () => {
    const reward = {
      items: [{ item: "gem", count: 2 }],
      coins: { silver: 5 },
      experience: 30,
      opinion: { town: 500, rival: -700 },
      do: [{ echo: "Done." }],
    };
    const actions = [{ when: "speech", value: "again", do: [{ "start quest": "job" }, { "advance quest": "job" }] }];
    const { world, ann } = onQuest([{ wait: "Say the word." }], {
      job: { reward },
      factions: { rival: {} },
      host: { actions },
    });
    for (let time = 0; time < 3; time++) ann.command("say again");
    const gains = [
      ann.carried(),
      [...ann.bag.coins],
      ann.creature.sheet.experience,
      ann.opinion(),
      ann.opinion("rival"),
    ];
    assert.deepEqual(gains, [["gem", "gem"], [["silver", 5]], 30, 2000, 800]);
    assert.deepEqual(
      [world.eventsOf("echoed").length, offers(ann), ann.command("abandon job").reason],
      [1, [], "not-found"],
    );
  });

  it("can be asked about by scripts", () => {
    const tests = {
      new: { name: "job", is: "new" },
      active: "job",
      second: { name: "job", step: 2 },
      done: { name: "job", is: "done" },
    };
    const actions = Object.entries(tests).map(([say, quest]) => ({
      when: "speech",
      value: "well",
      if: { quest },
      do: [{ say }],
    }));
    const { ann, said } = town(
      plan([{ talk: "clerk" }, { talk: "host" }], {
        npcs: { seer: { actions } },
        spawns: [{ npc: "seer", at: [9, 9] }],
      }),
    );
    ann.command("say well");
    accept(ann);
    for (const line of ["say well", "talk clerk", "say well", "talk host", "say well"]) ann.command(line);
    assert.deepEqual(said("seer#1"), ["new", "active", "active", "second", "done"]);
  });

  it("keep their progress while their file is away, and when it loses steps", () => {
    const { dir, world, ann, isDone } = onQuest([{ talk: "clerk" }, { reach: "well" }]);
    ann.command("talk clerk");
    rmSync(`${dir}/quests/job.lpml`);
    world.reload();
    assert.equal(ann.command("quests").ok, true);
    writeFileSync(`${dir}/quests/job.lpml`, '{ name: "job", steps: [{ talk: "host" }] }');
    world.reload();
    ann.command("talk host");
    assert.equal(isDone(), true);
  });

  it("are checked", () => {
    const cases = [
      [[{ reach: "wel" }], /no open place "wel". Did you mean "well"/],
      [[{ deliver: "letter" }], /"deliver" needs "to"/],
      [[{ deliver: "letter", to: "clark" }], /no NPC "clark"/],
      [[{ kill: "rat", talk: "rat" }], /exactly one/],
      [[{ talk: "rat", count: 2 }], /has no count/],
      [[{ wait: "Think.", to: "clerc" }], /Did you mean "clerk"/],
      [[{ escort: "clerk", to: "cave/pool" }], /cannot leave it/, { zones: { cave: { places: { pool: [5, 5] } } } }],
      [[{ talk: "rat" }], /"standing" must name its faction/, { job: { if: { not: { standing: "hero" } } } }],
      [[{ talk: "rat" }], /"change opinion" must name/, { job: { reward: { do: [{ "change opinion": 5 }] } } }],
      [[{ talk: "rat" }], /can never be offered/, { job: { after: ["job"] } }],
    ];
    for (const [steps, message, rest] of cases) assert.match(problemsOf(townFolder(plan(steps, rest)))[0], message);
  });
});
