import assert from "node:assert/strict";
import fc from "fast-check";
import { wealthOf } from "../../server/sim/features/items/bag.js";
import { testWorld } from "../../server/testing/index.js";
import { edit, remove } from "../support/editing.js";
import { on, scriptedFolder } from "../support/scripted.js";
import { visit } from "../support/society.js";

const COIN_VALUES = { copper: 1, silver: 10, gold: 100, platinum: 1000 };
const fee = (copper) => ({ "take coins": { copper } });
const KEY = { "give object": "key" };
const hello = (steps, rest) => on("speech", steps, { value: "hello", ...rest });

/** `host#1` has `actions`, and ann has `copper`. */
function market(actions, { copper = 7, inventory = [], seed = 1, ...plan } = {}) {
  const dir = scriptedFolder(actions, {
    doors: { out: { at: [12, 10], to: "yard" } },
    zones: { yard: { start: [[1, 1]] } },
    ...plan,
    items: { gem: {}, ...plan.items },
    world: { player: { inventory } },
  });
  const world = testWorld(dir, { seed });
  const ann = visit(world, "ann");
  ann.bag.addCoins("copper", copper);
  const goods = (who = ann) => [wealthOf(who.bag, COIN_VALUES), ...who.carried()];
  const play = (line, seconds = 0.1) => {
    const outcome = ann.command(line);
    world.advance(seconds);
    return outcome;
  };
  const failures = () => world.eventsOf("failed").map(({ message }) => message);
  return { dir, world, ann, goods, play, failures };
}

const withChoice = (choice, nodes, plan) =>
  market([], {
    host: { dialog: "deal" },
    dialogs: {
      deal: { nodes: { hi: { say: "Hi.", choices: [{ say: "Deal", ...choice }, { say: "No" }] }, ...nodes } },
    },
    ...plan,
  });

describe("an exchange that cannot be paid in full", () => {
  const UNAFFORDABLE = {
    "two prices that add up": [fee(5), fee(5), KEY],
    "a gift before two prices in kind": [KEY, { "take item": "gem" }, { "take item": "gem" }],
    "a price in a branch": [KEY, { if: { level: 1 }, then: [fee(8)] }],
    "a price that its own variable leads to": [
      KEY,
      { "set variable": { name: "zone.due", to: true } },
      { if: { variable: "zone.due" }, then: [fee(8)] },
    ],
    "a price after a wait": [KEY, { delay: 1 }, fee(8)],
    "a price left to chance": [KEY, { ...fee(8), chance: 1 }],
    "a bet that it could not lose": [{ "one of": [{ weight: 99, do: [KEY] }, { do: [fee(8)] }] }],
    "a price asked of everyone": [KEY, { ...fee(8), target: { everyone: "player" } }],
    "a price asked at random": [KEY, { ...fee(8), target: { random: "player" } }],
  };
  for (const [what, steps] of Object.entries(UNAFFORDABLE)) {
    it(`changes nothing, with ${what}`, () => {
      const script = market([hello(steps, { once: "per player" })], { inventory: ["gem"] });
      script.play("say hello", 3);
      const choice = withChoice({ do: steps }, {}, { inventory: ["gem"] });
      choice.play("talk host");
      assert.equal(choice.play("choose 1", 3).ok, false);
      for (const { goods, world } of [script, choice]) {
        assert.deepEqual(goods(), [7, "gem"]);
        assert.match(world.eventsOf("refused")[0].message, /do not have|You have no gem/);
      }
    });
  }

  it("counts a choice and the node after it as one", () => {
    const { play, goods } = withChoice({ do: [fee(5), KEY], next: "more" }, { more: { say: "More.", do: [fee(5)] } });
    play("talk host");
    assert.deepEqual([play("choose 1").reason, goods()], ["too-poor", [7]]);
  });

  it("may be paid with what it has itself given", () => {
    const { play, goods } = market([hello([{ "give coins": { copper: 3 } }, KEY, { "take item": "key" }, fee(10)])]);
    play("say hello");
    assert.deepEqual(goods(), [0]);
  });

  it("keeps its once, and still bars the way", () => {
    const toll = on("action", [{ "prevent action": true }, fee(8), KEY], { value: "bow", once: "per player" });
    const { play, goods, ann, world } = market([toll]);
    assert.equal(play("bow").reason, "too-poor");
    ann.bag.addCoins("copper", 1);
    play("bow");
    assert.deepEqual([goods(), world.eventsOf("emoted")], [[0, "key"], []]);
  });

  it("cannot be dodged by dropping the price during a wait", () => {
    const { play, goods, world } = market([hello([KEY, { delay: 2 }, fee(5)])]);
    play("say hello");
    play("drop coins", 3);
    assert.deepEqual([goods(), world.eventsOf("dropped")[0].count], [[0, "key"], 2]);
  });

  it("is all or nothing for any script of prices, gifts, branches and waits", () => {
    const leaf = fc.oneof(
      fc.integer({ min: 1, max: 6 }).map(fee),
      fc.constantFrom(KEY, { "take item": "gem" }, { "give coins": { copper: 2 } }, { delay: 0.5 }),
    );
    const { steps } = fc.letrec((tie) => ({
      steps: fc.array(tie("step"), { minLength: 1, maxLength: 4 }),
      step: fc.oneof(
        { maxDepth: 2 },
        leaf,
        leaf.map((step) => ({ ...step, chance: 50 })),
        fc.record({ if: fc.constantFrom({ level: 1 }, { level: 2 }), then: tie("steps"), else: tie("steps") }),
        fc.array(fc.record({ do: tie("steps") }), { minLength: 2, maxLength: 2 }).map((all) => ({ "one of": all })),
      ),
    }));
    const property = fc.property(steps, fc.nat(12), fc.nat(), (list, copper, seed) => {
      const { play, goods, world, failures } = market([hello([...list, { say: "Done." }])], {
        copper,
        inventory: ["gem"],
        seed,
      });
      play("say hello", 40);
      assert.deepEqual(failures(), []);
      if (world.eventsOf("said", "host#1").length === 0) assert.deepEqual(goods(), [copper, "gem"]);
    });
    fc.assert(property, { seed: 15, numRuns: Number(process.env.RUNS ?? 60) });
  });
});

describe("what a player has paid for", () => {
  const forge = (rest, steps = [KEY]) =>
    market([hello([{ "take item": "gem" }, { delay: 3 }, ...steps], rest)], { inventory: ["gem", "gem"] });

  for (const [company, watch] of [
    ["alone", false],
    ["with the zone awake", true],
  ]) {
    it(`reaches them once if they are away when it is ready, ${company}`, () => {
      const { play, world, ann, goods } = forge({ once: "per player" });
      if (watch) world.watch();
      play("say hello");
      ann.leave();
      world.advance(4);
      const back = visit(world, "ann");
      back.command("say hello");
      world.advance(10);
      assert.deepEqual(goods(back), [7, "gem", "key"]);
    });
  }

  it("comes once, and no sooner, to one who reconnects", () => {
    const { play, world, ann, goods } = forge();
    play("say hello");
    ann.leave();
    const back = visit(world, "ann");
    world.advance(2);
    assert.deepEqual(goods(back), [7, "gem"]);
    world.advance(10);
    assert.deepEqual(goods(back), [7, "gem", "key"]);
  });

  it("follows them through a door", () => {
    const { play, ann, goods } = forge();
    play("say hello");
    play("goto 12 10", 5);
    assert.deepEqual([ann.zone.id, goods()], ["yard", [7, "gem", "key"]]);
  });

  it("is refunded if it cannot follow them, and can be bought again", () => {
    const { play, world, ann, goods } = forge({ once: "per player" }, [{ "create mobile": "wolf" }]);
    world.watch();
    play("say hello");
    ann.leave();
    world.advance(4);
    const back = visit(world, "ann");
    world.advance(1);
    assert.deepEqual([goods(back), world.eventsOf("spawned", "wolf#1")], [[7, "gem", "gem"], []]);
    back.command("say hello");
    world.advance(4);
    assert.deepEqual([goods(back), world.eventsOf("spawned", "wolf#1").length], [[7, "gem"], 1]);
  });

  it("reaches them if the seller dies, or its file changes, and the script says that it failed", () => {
    const killed = forge();
    killed.play("say hello");
    killed.world.zone().damage.slay(killed.ann.creature, killed.world.npc("host#1"));
    const edited = forge();
    edited.play("say hello");
    edit(edited.dir, { "npcs/host.lpml": { actions: [] } });
    edited.world.reload();
    for (const { world, goods, failures } of [killed, edited]) {
      world.advance(5);
      assert.deepEqual(goods(), [7, "gem", "key"]);
      assert.match(failures().join(), /^its (owner died or went|file changed) before it had finished$/);
    }
  });

  it("is refunded if it no longer exists", () => {
    const { play, dir, world, goods } = forge();
    play("say hello");
    edit(dir, { "npcs/host.lpml": { actions: [] } });
    remove(dir, "items/key.lpml");
    world.reload();
    assert.deepEqual(goods(), [7, "gem", "gem"]);
  });

  it("is refunded if the script fails, with its variables as they were", () => {
    const steps = [fee(5), { "set variable": { name: "zone.busy", to: true } }, { "walk to": [0, 0] }, KEY];
    const { play, goods, failures, world } = market(
      [hello(steps), on("speech", { say: "{zone.busy}" }, { value: "busy" })],
      { rows: [".#".padEnd(40, "."), ...Array(20).fill("#".padEnd(40, "."))] },
    );
    play("say hello");
    play("say busy");
    assert.deepEqual([goods(), failures()], [[7], ["host#1 has no way to 0, 0"]]);
    assert.equal(world.eventsOf("said", "host#1")[0].text, "0");
  });

  it("comes for each thing handed over, however quickly", () => {
    const { play, goods } = market([on("receive item", [{ delay: 2 }, KEY])], { inventory: ["gem", "gem"] });
    play("give gem to host");
    play("give gem to host", 3);
    assert.deepEqual(goods(), [7, "key", "key"]);
  });

  it("is not won by leaving, where it is for those who stay", () => {
    const { play, world, ann, goods } = market([hello([{ delay: 9 }, { if: { near: "player" }, then: [KEY] }])]);
    play("say hello");
    play("goto 12 10", 20);
    assert.deepEqual([ann.zone.id, goods(), world.eventsOf("failed")], ["yard", [7], []]);
  });

  it("goes into a bag that is full, where nobody else can take it", () => {
    const items = { gem: { mass: 1000 }, key: { mass: 1 } };
    const { play, goods, world } = market([hello(KEY, { once: "per player" })], { inventory: ["gem"], items });
    play("say hello");
    assert.deepEqual([goods(), world.zone().bodies.byId.size], [[7, "gem", "key"], 0]);
  });
});

describe("a price that is paid at one node for goods at a later one", () => {
  const CUPS = {
    say: "Which cup?",
    choices: [
      { say: "Left", do: [KEY] },
      { say: "Right", next: "lost" },
      { say: "Rules?", next: "cups" },
      { say: "Middle", do: [{ say: "Empty." }] },
      { say: "Never mind" },
    ],
  };
  function paid(nodes = { cups: CUPS }, choice = { do: [fee(5)], next: "cups" }) {
    const game = withChoice(choice, { lost: { say: "Empty." }, ...nodes });
    game.play("talk host");
    game.play("choose 1");
    assert.deepEqual(game.goods(), [2]);
    return game;
  }
  const ENDINGS = {
    "say goodbye": ({ play }) => play("bye"),
    "think better of it": ({ play }) => play("choose 5"),
    "begin again": ({ play }) => play("talk host"),
    "take a door": ({ play }) => play("goto 12 10", 2),
    "lose the seller": ({ world, ann }) => world.zone().damage.slay(ann.creature, world.npc("host#1")),
    "have the file changed": ({ dir, world }) => {
      edit(dir, { "dialogs/deal.lpml": { nodes: { hi: { say: "Closed." } } } });
      world.reload();
    },
    leave: ({ ann }) => ann.leave(),
  };
  for (const [what, end] of Object.entries(ENDINGS)) {
    it(`comes back once if they ${what}`, () => {
      const onNode = paid({ cups: { ...CUPS, do: [fee(5)] } }, { next: "cups" });
      for (const game of [paid(), onNode]) {
        const { world, ann, play, goods } = game;
        play("choose 3", 0);
        const spent = 7 - goods()[0];
        end(game);
        world.advance(1);
        if (what !== "leave") ann.leave();
        const back = visit(world, "ann");
        world.advance(1);
        assert.deepEqual([spent, goods(back)], [5, [7]]);
      }
    });
  }

  for (const [line, outcome] of [
    ["choose 1", [2, "key"]],
    ["choose 2", [2]],
    ["choose 4", [2]],
  ]) {
    it(`is kept after "${line}"`, () => {
      const { play, goods, ann, world } = paid();
      play(line);
      ann.leave();
      const back = visit(world, "ann");
      world.advance(1);
      assert.deepEqual(goods(back), outcome);
    });
  }

  it("is kept if it bought a line, though the dialog has other goods", () => {
    const hi = {
      say: "Hi.",
      choices: [
        { say: "News?", do: [fee(5)], next: "news" },
        { say: "Key?", do: [KEY] },
      ],
    };
    const { play, goods } = paid({ hi, news: { say: "None.", choices: [{ say: "Back", next: "hi" }] } });
    play("bye");
    assert.deepEqual(goods(), [2]);
  });

  it("is kept if the goods came first", () => {
    const { play, goods } = withChoice(
      { do: [KEY], next: "cups" },
      { lost: { say: "No." }, cups: { ...CUPS, do: [fee(5)] } },
    );
    for (const line of ["talk host", "choose 1", "bye"]) play(line);
    assert.deepEqual(goods(), [2, "key"]);
  });

  it("comes back if the next node's goods cannot follow them", () => {
    const { ann, world, goods } = paid({ cups: { say: "Wait.", do: [{ delay: 3 }, { "create object": "key" }] } });
    ann.leave();
    world.advance(5);
    const back = visit(world, "ann");
    world.advance(5);
    assert.deepEqual([goods(back), world.zone().bodies.byId.size], [[7], 0]);
  });
});

describe("goods that come before a wait", () => {
  it("are lent no second time to one who left with them", () => {
    const { world, ann, goods } = market([hello([KEY, { delay: 5 }, { "take item": "key" }])]);
    world.watch();
    let player = ann;
    for (let round = 0; round < 3; round++) {
      player.command("say hello");
      world.advance(1);
      player.leave();
      world.advance(6);
      player = visit(world, "ann");
    }
    assert.deepEqual(goods(player), [7, "key"]);
    for (const held of [["key"], [], ["key"], []]) {
      if (held.length > 0) player.command("say hello");
      world.advance(3);
      assert.deepEqual(goods(player), [7, ...held]);
    }
  });

  it("are paid for next time by one who had dropped the price", () => {
    const { play, goods } = market([hello([KEY, { delay: 2 }, { if: { level: 1 }, then: [fee(5)] }])], { copper: 12 });
    play("say hello");
    play("drop coins", 3);
    play("take");
    play("say hello", 3);
    assert.deepEqual(goods(), [2, "key", "key"]);
  });

  it("are not refunded to one whom they have sent away", () => {
    const zones = { isle: { places: { jetty: [1, 1] } } };
    const steps = [fee(5), { "teleport all": "isle/jetty" }, { delay: 1 }, { "create object": "key" }];
    const { play, goods, ann } = market([hello(steps)], { zones, doors: {} });
    play("say hello", 3);
    assert.deepEqual([ann.zone.id, goods()], ["isle", [2]]);
  });

  it("are not refunded when only words were left to say", () => {
    const { play, goods, world, ann } = market([
      hello([fee(5), { "create mobile": "wolf" }, { delay: 3 }, { say: "Bye." }]),
    ]);
    play("say hello");
    world.zone().damage.slay(ann.creature, world.npc("host#1"));
    world.advance(1);
    assert.deepEqual(goods(), [2]);
  });
});

describe("a quest's reward with a price", () => {
  it("is kept for a player who cannot pay yet, who is told", () => {
    const quests = { errand: { steps: [{ wait: "Wait." }], reward: { do: [KEY, fee(8)] } } };
    const { play, goods, world, ann } = market([hello([{ "start quest": "errand" }, { "advance quest": "errand" }])], {
      quests,
    });
    play("say hello");
    assert.match(world.eventsOf("told")[0].text, /reward for errand must wait. That costs 8 copper/);
    ann.bag.addCoins("copper", 1);
    play("goto 12 10", 2);
    assert.deepEqual(goods(), [0, "key"]);
  });
});

describe("a gift for each player", () => {
  it("comes once to one who is away each time that it is due", () => {
    const { world, ann } = market([hello([{ delay: 2 }, { "create object": "key" }], { once: "per player" })]);
    world.watch();
    let player = ann;
    for (const stay of [1, 1, 3, 3]) {
      player.command("say hello");
      world.advance(stay);
      player.leave();
      world.advance(3);
      player = visit(world, "ann");
    }
    assert.deepEqual(
      [...world.zone().bodies.byId.values()].map(({ goods }) => goods.items.size),
      [1],
    );
  });
});

describe("a bet", () => {
  const prize = { "give coins": { copper: 10 } };
  const BETS = {
    "a stake": [fee(5), { delay: 1 }, { ...prize, chance: 50 }],
    "a roll before the wait": [
      fee(5),
      { "set variable": { name: "self.won", to: true }, chance: 50 },
      { delay: 1 },
      { if: { variable: "self.won" }, then: [prize, { "set variable": { name: "self.won", to: false } }] },
    ],
    "a forfeit": [{ delay: 1 }, { "one of": [{ do: [prize] }, { do: [fee(10)] }] }],
  };
  for (const [what, steps] of Object.entries(BETS)) {
    for (const away of [0, 2]) {
      it(`with ${what} is no better for leaving for ${away} s`, () => {
        const { world, ann, goods } = market([hello(steps)], { copper: 5000 });
        world.watch();
        let player = ann;
        for (let round = 0; round < 400; round++) {
          player.command("say hello");
          world.advance(0.1);
          player.leave();
          world.advance(away);
          player = visit(world, "ann");
          world.advance(2);
        }
        assert.ok(Math.abs(goods(player)[0] - 5000) < 400, `${goods(player)}`);
      });
    }
  }
});

describe("an item that is its own price", () => {
  const box = (steps, when = "item used") =>
    market([], { items: { box: { actions: [on(when, steps)] } }, inventory: ["box"] });

  for (const steps of [
    [{ destroy: true }, { delay: 2 }, KEY],
    [KEY, { delay: 2 }, { destroy: true }],
  ]) {
    it(`is exchanged whole though its file changes in ${JSON.stringify(steps)}`, () => {
      const { play, dir, world, goods } = box(steps);
      play("use box");
      edit(dir, { "items/box.lpml": { name: "box" } });
      world.reload();
      assert.deepEqual(goods(), [7, "key"]);
    });
  }

  it("pays for nothing else while it is half used", () => {
    const items = {
      box: { actions: [on("item used", [{ "give coins": { copper: 1 } }, { delay: 3 }, { destroy: true }])] },
    };
    const { play, goods } = market([hello([{ "take item": "box" }, KEY])], { items, inventory: ["box"] });
    play("use box");
    play("say hello", 4);
    assert.deepEqual(goods(), [8]);
  });

  it("runs on after it has taken itself", () => {
    const { play, goods, world, failures } = box([{ "take item": "box" }, { "create mobile": "wolf" }]);
    play("use box");
    assert.deepEqual([goods(), failures(), world.eventsOf("spawned", "wolf#1").length], [[7], [], 1]);
  });

  it("cannot give itself without end by failing", () => {
    const steps = [{ destroy: true }, { "open shop": true, as: "cause" }, { "give object": "box" }];
    const { play, failures } = box(steps, "receive item");
    play("drop box");
    play("take");
    assert.match(failures().join(), /chain of triggers that does not end/);
  });
});

describe("a price for nothing", () => {
  const abilities = { mend: { target: "ally", range: 3, cooldown: 30, effects: [{ heal: 5 }] } };
  const hurt = ({ world, ann }) => ann.creature.health.set(90, world.now * 1000);

  it("is refused for a potion at full health", () => {
    const tonic = { actions: [on("item used", [{ emote: "drinks." }, { "cast spell": "mend" }, { destroy: true }])] };
    const game = market([], { abilities, items: { tonic }, inventory: ["tonic"] });
    assert.deepEqual(
      [game.play("use tonic").message, game.goods()],
      ["You have no need of that just now.", [7, "tonic"]],
    );
    hurt(game);
    assert.deepEqual([game.play("use tonic").ok, game.goods()], [true, [7]]);
  });

  it("is refused for a signal whose script is spent", () => {
    const { play, goods } = market([
      hello([fee(3), { signal: "open" }]),
      on("signal", KEY, { value: "open", once: true }),
    ]);
    play("say hello");
    play("say hello");
    assert.deepEqual(goods(), [4, "key"]);
  });

  for (const [what, bar] of Object.entries({
    once: { once: true },
    "once for each player": { once: "per player" },
    cooldown: { cooldown: 60 },
    condition: { if: { not: { "has item": "key" } } },
  })) {
    for (const pause of [0, 1]) {
      it(`is refused for a second gift ${pause} s after the first, which a script's ${what} bars`, () => {
        for (const [when, gift, left] of [
          ["receive item", "gem", [7, "gem", "key"]],
          ["receive money", "3 copper", [4, "gem", "gem", "key"]],
        ]) {
          const { play, goods, ann } = market([on(when, KEY, bar)], { inventory: ["gem", "gem"] });
          assert.ok(ann.command(`give ${gift} to host`).ok);
          if (pause) play("stop", pause);
          assert.deepEqual([play(`give ${gift} to host`).ok, goods()], [false, left]);
        }
      });
    }
  }

  it("is refused for a gift whose script asks more than the giver would have left", () => {
    const { play, goods } = market([on("receive money", [fee(5), KEY])]);
    assert.deepEqual([play("give 3 copper to host").reason, goods()], ["too-poor", [7]]);
    assert.deepEqual([play("give 2 copper to host").ok, goods()], [true, [0, "key"]]);
  });

  it("does not stand in the way of a gift that only earns thanks", () => {
    const { play, goods } = market([on("receive money", { say: "Thanks." }, { once: true })]);
    play("give 3 copper to host");
    play("give 3 copper to host");
    assert.deepEqual(goods(), [1]);
  });

  it("is refused for a spell that is not needed, or not ready", () => {
    const game = withChoice(
      { do: [fee(3), { "cast spell": "mend", target: "player" }], next: "hi" },
      {},
      { abilities },
    );
    game.play("talk host");
    assert.equal(game.play("choose 1").reason, "not-wanted");
    hurt(game);
    assert.deepEqual([game.play("choose 1").ok, game.play("choose 1").reason, game.goods()], [true, "cooldown", [4]]);
  });
});
