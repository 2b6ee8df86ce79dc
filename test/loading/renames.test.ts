import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { renamedPlan, rewrite } from "../support/renaming.js";
import { problemsOf, where, worldFolder } from "../support/worlds.js";

const on = (word, steps, keys) => ({ when: "speech", value: word, do: steps, ...keys });
const COIN = { "give coins": { copper: 1 } };

describe("formerly", () => {
  it("is refused where a save could mean two things", () => {
    const problems = problemsOf(
      worldFolder({
        items: { gem: {}, jewel: { formerly: "Gem" }, a: { formerly: "x" }, b: { formerly: ["y", "x"] } },
        quests: { gem: { formerly: "gem", steps: [{ wait: "Wait." }] } },
        places: { yard: [1, 1], pen: { at: [2, 2], formerly: "yard" } },
        actions: [
          on("a", [COIN], { formerly: "old" }),
          on("b", [COIN], { name: "one", formerly: "two" }),
          on("c", [COIN], { name: "two" }),
        ],
      }),
    );
    assert.deepEqual(problems.map((line) => /:\d+: ([^.,]*)/.exec(line)[1]).sort(), [
      'the item "Gem" still exists',
      'the item "a" was formerly "x" too',
      'the place "yard" still exists',
      'the quest "gem" still exists',
      'the script "two" still exists',
      'this is for a script that has a "name"',
    ]);
  });

  it("is not inherited, and may be another spelling of the id", () => {
    const npcs = { big_wolf: { formerly: ["hound", "BigWolf"] }, pup: { type: "big_wolf" } };
    const content = loadContent(worldFolder({ npcs }));
    assert.equal(content.npcs.get("pup").formerly, undefined);
    for (const old of ["hound", "BigWolf"]) assert.equal(content.renames.idOf("npcs", old), "big_wolf");
  });
});

const IDS = {
  gem: "jewel",
  letter: "note",
  post: "mail",
  easy: "simple",
  monks: "friars",
  abbot: "prior",
  cell: "vault",
};
const ABBEY = {
  world: { "start zone": "cell" },
  factions: { monks: {} },
  items: { gem: { value: 9 }, letter: {} },
  quests: {
    post: { steps: [{ reach: "cell/altar" }, { fetch: "gem", count: 9, to: "abbot" }] },
    easy: { steps: [{ wait: "Wait." }], reward: { coins: { gold: 1 }, opinion: { monks: 700 } } },
    parcel: { steps: [{ deliver: "letter", to: "abbot" }] },
  },
  zones: {
    cell: {
      start: [[5, 5]],
      places: { altar: [15, 15] },
      spawns: [{ npc: "abbot", at: [4, 5] }],
      actions: [on("ring", [{ "set variable": { name: "zone.rung", add: 1 } }], { cooldown: 1000 })],
    },
  },
  npcs: {
    abbot: {
      unique: true,
      faction: "monks",
      actions: [
        on("stone", [{ "give object": "gem" }]),
        on("tasks", [...["post", "easy", "parcel"].map((id) => ({ "start quest": id })), { "advance quest": "easy" }]),
        on("again", [{ "start quest": "easy" }, { "advance quest": "easy" }]),
        on("alms", [COIN], { once: "per player" }),
        on("relic", [COIN], { once: true, name: "relic" }),
        on("slow", [{ "give coins": { silver: 1 } }, { delay: 30 }, { "give object": "gem" }]),
        on("vow", [{ "set plot": { abbot: "sworn", "cell/altar": "lit" } }, { "set world plot": { abbot: "glad" } }]),
        on("sworn", [{ say: "Yes." }], {
          if: { plot: { abbot: "sworn", "cell/altar": "lit" }, "world plot": { abbot: "glad" } },
        }),
      ],
    },
  },
};

function abbey(plan = ABBEY) {
  const dir = worldFolder(plan);
  const world = testWorld(dir);
  const say = (player, ...words) => {
    for (const word of words) {
      player.command(`say ${word}`);
      world.advance(2);
    }
  };
  const become = (next) => {
    rewrite(dir, next);
    world.reload();
    world.advance(1);
  };
  return { world, say, become, ann: world.join("ann") };
}

const kindsIn = ({ items }) => [...items].map(({ kind }) => kind).sort();

describe("a rename in a running world", () => {
  for (const isAway of [false, true])
    it(`is followed, there and back, by all that belongs to a player who is ${isAway ? "away" : "there"}`, () => {
      let { world, say, become, ann } = abbey();
      say(ann, "stone", "stone", "stone", "tasks", "alms", "relic", "vow", "ring");
      for (const line of ["give gem to abbot", "goto 6 7", "drop gem"]) {
        assert.equal(ann.command(line).ok, true, line);
        world.advance(2);
      }
      const facts = () => {
        const { opinions, underway, finished, variables } = ann.creature.sheet.story;
        const abbot = [...ann.zone.population.npcs.values()][0];
        return JSON.stringify({
          story: [[...opinions], [...underway], [...finished], [...variables.keys()].sort()],
          bag: [kindsIn(ann.bag), [...ann.bag.coins], [...ann.bag.items].map(({ parcelOf }) => parcelOf)],
          place: [ann.zone.id, where(ann.creature), ann.zone.memory.read(ann.zone.locator.zone, "rung")],
          heaps: [...ann.zone.bodies.byId.values()].map((heap) => [where(heap), kindsIn(heap.goods)]),
          person: [abbot.id, kindsIn(ann.zone.inventories.bagOf(abbot)), ann.zone.npcMemory.giftsTo(abbot)],
        });
      };
      const before = facts();
      assert.match(before, /"abbot#1",\["gem"\],\[\{.*"faction":"monks"/);
      const renamed = renamedPlan(ABBEY, IDS);
      const back = renamedPlan(renamed, Object.fromEntries(Object.entries(IDS).map((pair) => pair.reverse())));
      const inNewIds = before.replace(new RegExp(`\\b(${Object.keys(IDS).join("|")})\\b`, "g"), (id) => IDS[id]);
      for (const [plan, wanted] of [
        [renamed, inNewIds],
        [back, before],
      ]) {
        if (isAway) ann.leave();
        become(plan);
        if (isAway) ann = world.join("ann");
        world.events.length = 0;
        say(ann, "again", "alms", "relic", "ring", "sworn");
        assert.deepEqual(JSON.parse(facts()), JSON.parse(wanted));
        assert.ok(world.eventsOf("said").some(({ text }) => text === "Yes."));
        assert.deepEqual(world.eventsOf("failed"), []);
      }
    });

  for (const isAway of [false, true])
    it(`pays what a waiting script owes a player who is ${isAway ? "away" : "there"}`, () => {
      let { world, say, become, ann } = abbey();
      say(ann, "slow");
      if (isAway) ann.leave();
      become(renamedPlan(ABBEY, { gem: "jewel" }));
      if (isAway) ann = world.join("ann");
      world.advance(60);
      assert.deepEqual(kindsIn(ann.bag), ["jewel"]);
    });

  it("keeps a player on their step, and their parcel for its quest", () => {
    const steps = [{ wait: "Wait." }, { deliver: "letter", to: "abbot" }, { kill: "abbot" }];
    const actions = [on("go", [{ "start quest": "post" }, { "advance quest": "post" }])];
    const plan = { ...ABBEY, quests: { post: { steps } }, npcs: { abbot: { actions } } };
    const { say, become, ann } = abbey(plan);
    say(ann, "go");
    const next = renamedPlan(plan, { letter: "note", post: "mail" });
    next.quests.mail.steps.splice(1, 0, { talk: "abbot" });
    become(next);
    assert.equal(ann.creature.sheet.story.underway.get("mail").step, 2);
    assert.deepEqual(
      [...ann.bag.items].map(({ kind, parcelOf }) => [kind, parcelOf]),
      [["note", "mail"]],
    );
  });

  it("repeats no `once` of a script that is renamed and rewritten, or that waits for a renamed item", () => {
    const planOf = (item, script, copper) => {
      const pay = [{ "give coins": { copper } }];
      const actions = [
        on("stone", [{ "give object": item }]),
        { when: "receive item", value: item, once: "per player", do: pay },
        on(script.name, pay, { once: "per player", ...script }),
      ];
      return {
        ...ABBEY,
        quests: {},
        items: { [item]: item === "gem" ? {} : { formerly: "gem" } },
        npcs: { abbot: { actions } },
      };
    };
    const { world, say, become, ann } = abbey(planOf("gem", { name: "alms" }, 1));
    const beg = (word, item) => {
      say(ann, word, "stone");
      const { reason } = ann.command(`give ${item} to abbot`);
      world.advance(2);
      return [reason, ann.bag.coins.get("copper")];
    };
    assert.deepEqual(beg("alms", "gem"), [undefined, 2]);
    become(planOf("jewel", { name: "charity", formerly: "alms" }, 5));
    assert.deepEqual(beg("charity", "jewel"), ["not-wanted", 2]);
  });

  it("keeps a place's variables, plot and marks", () => {
    const planOf = (name, formerly) => {
      const count = { "set variable": { name: "self.count", add: 1 } };
      const actions = [
        on("pray", [count, COIN, { "set plot": { self: "lit" } }], { once: true }),
        on("look", [count, { say: "{self.count}" }], { if: { plot: { self: "lit" } } }),
      ];
      return { start: [[5, 5]], places: { [name]: { at: [4, 4, 3, 3], formerly, actions } } };
    };
    const { say, become, ann } = abbey(planOf("altar"));
    say(ann, "pray");
    become(planOf("high shrine", "altar"));
    say(ann, "pray", "look");
    assert.deepEqual([ann.zone.memory.ofPlaces.get("highshrine").get("count"), ann.bag.coins.get("copper")], [2, 1]);
  });

  it("keeps what a player has yet to pay for a loan", () => {
    const loan = on("lend", [{ "give object": "gem" }, { delay: 30 }, { "take item": "gem" }]);
    const plan = { ...ABBEY, npcs: { abbot: { unique: true, actions: [loan] } } };
    const { world, say, become, ann } = abbey(plan);
    const arrearsOf = ({ creature }) =>
      JSON.stringify([...creature.sheet.story.variables].filter(([key]) => key.startsWith("arrears:")));
    say(ann, "lend");
    const before = arrearsOf(ann);
    assert.match(before, /abbot#1 npcs\/abbot.*gem/);
    ann.leave();
    become(renamedPlan(plan, IDS));
    assert.equal(arrearsOf(world.join("ann")), before.replaceAll("abbot", "prior").replace("gem", "jewel"));
  });

  it("keeps living NPCs as they are, the dead dead, and a shop's second-hand goods", () => {
    const plan = {
      start: [[5, 5]],
      world: { player: { inventory: ["gem"] } },
      items: { gem: { value: 50 } },
      quests: { errand: { giver: "pedlar", steps: [{ wait: "Wait." }] } },
      npcs: { pedlar: { shop: { sells: ["gem"] }, actions: [on("alms", [COIN], { once: true })] }, rat: {} },
      spawns: [
        { npc: "pedlar", at: [4, 5] },
        { npc: "rat", at: [9, 9], respawn: 100 },
      ],
    };
    const { world, say, become, ann } = abbey(plan);
    const pedlar = world.npc("pedlar#1");
    ann.zone.damage.slay(ann.creature, world.npc("rat#1"));
    say(ann, "alms");
    for (const line of ["talk pedlar", "sell gem", "bye"]) assert.equal(ann.command(line).ok, true, line);
    const coins = [...ann.bag.coins];
    become(renamedPlan(plan, { pedlar: "hawker", rat: "vole", gem: "jewel" }));
    say(ann, "alms");
    assert.deepEqual(
      [[...ann.zone.population.npcs.values()], pedlar.kind, [...ann.bag.coins]],
      [[pedlar], "hawker", coins],
    );
    assert.deepEqual(kindsIn(ann.zone.shops.allStocks()[0].secondHand), ["jewel"]);
    assert.equal(ann.zone.questTopic.markersFor(ann.creature).get("pedlar"), "offer");
    world.advance(100);
    assert.equal(world.npc("vole#1").kind, "vole");
  });

  it("keeps an ability's cooldown, and the race and class that code has given", () => {
    const plan = {
      abilities: { zap: { effects: [{ stun: 1 }] } },
      races: { elf: { type: "human" } },
      classes: { mage: {} },
    };
    const { world, become, ann } = abbey(plan);
    world.actor("ann").set({ race: "elf", class: "mage" });
    world.actor("ann").startCooldown("zap", 100);
    ann.leave();
    become(renamedPlan(plan, { zap: "bolt", elf: "fey", mage: "wizard" }));
    const { race, class: calling } = world.join("ann").creature.traits;
    assert.deepEqual([race, calling, world.actor("ann").isReady("bolt")], ["fey", "wizard", false]);
  });

  it("leaves a crime on record, and its victim's grudge", () => {
    const { world, become, ann } = abbey({
      ...ABBEY,
      npcs: { abbot: { ...ABBEY.npcs.abbot, toughness: 1000, damage: 0.1 } },
    });
    ann.command("murder abbot");
    world.advance(5);
    ann.leave();
    const again = world.join("ann");
    const sides = () => again.zone.charges.of(again.creature).map(({ side, crime }) => `${side} ${crime}`);
    assert.deepEqual(sides(), ["monks assault"]);
    become(renamedPlan(ABBEY, IDS));
    assert.deepEqual(sides(), ["friars assault"]);
    assert.deepEqual(
      world.npc("prior#1").grudges.map(({ side }) => side),
      ["friars"],
    );
  });
});
