// biome-ignore-all lint/suspicious/noThenProperty: it is a key of content
import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { town, townFolder, visit } from "../support/society.js";
import { problemsOf } from "../support/worlds.js";

const BYE = { say: "Bye." };
const plan = (nodes, rest) => ({
  host: { dialog: "talk" },
  dialogs: { talk: { nodes } },
  items: { key: {}, gem: {} },
  ...rest,
});
const warningsOf = (nodes) => loadContent(townFolder(plan(nodes))).warnings.map(({ message }) => message);

describe("dialogs with conditions and actions", () => {
  const TRADE = {
    ask: {
      say: "Well?",
      choices: [
        {
          say: "A key.",
          if: { "has item": "key" },
          do: [{ "take item": "key" }, { "give object": "gem" }],
          next: "ask",
        },
        BYE,
      ],
    },
  };

  it("have variants by band, each serving those above it", () => {
    const say = { distrustful: "What now?", cordial: "Hello, {player}.", hero: "My hero!" };
    const heard = [0, 1500, 3000, 4500].map((opinion) => {
      const { ann } = town(plan({ start: { say } }, { opinion }));
      ann.command("talk host");
      return ann.page().text;
    });
    assert.deepEqual(heard, ["What now?", "Hello, ann.", "Hello, ann.", "My hero!"]);
  });

  it("offer each player only the choices whose conditions hold for them", () => {
    const { world, ann } = town(plan(TRADE, { player: { inventory: ["key"] } }));
    const bob = visit(world, "bob");
    for (const player of [ann, bob]) player.command("talk host");
    ann.pick("key");
    assert.deepEqual([ann.choices(), ann.carried()], [["Bye."], ["gem"]]);
    assert.deepEqual([bob.choices(), bob.carried()], [["A key.", "Bye."], ["key"]]);
  });

  it("refuse a choice that has gone stale, is sent twice or was never offered, and change nothing", () => {
    const { ann } = town(plan(TRADE, { player: { inventory: ["key", "key"] } }));
    ann.command("talk host");
    const first = ann.page().turn;
    ann.command(`choose 1 ${first}`);
    assert.equal(ann.command(`choose 1 ${first}`).reason, "stale-choice");
    ann.command("drop key");
    const before = { ...ann.page() };
    assert.deepEqual(
      ["choose 1", "choose 3", "choose 0"].map((line) => ann.command(line).reason),
      ["stale-choice", "bad-arguments", "bad-arguments"],
    );
    assert.deepEqual([{ ...ann.page() }, ann.carried()], [before, ["gem"]]);
  });

  it("pick a line or another node by the first variant that holds", () => {
    const visits = (is) => ({ variable: { name: "player.visits", is } });
    const nodes = {
      hello: {
        say: "New here?",
        do: [{ "set variable": { name: "player.visits", add: 1 } }],
        variants: [
          { if: visits(1), say: "Visit {player.visits}." },
          { if: visits(2), next: "tired" },
        ],
      },
      tired: { say: "Enough." },
    };
    const { ann, said } = town(plan(nodes));
    for (let time = 0; time < 4; time++) ann.command("talk host");
    assert.deepEqual(said(), ["New here?", "Visit 2.", "Enough.", "Enough."]);
  });

  it("end cleanly when an action starts a fight, removes the NPC or sends the player away", () => {
    for (const action of [{ attack: true }, { despawn: true }, { "teleport player": [60, 10] }]) {
      for (const nodes of [
        { a: { say: "A", choices: [{ say: "Go", do: [action], next: "b" }] }, b: { say: "B" } },
        { a: { say: "A", do: [action] } },
      ]) {
        const { world, ann } = town(plan(nodes));
        ann.command("talk host");
        ann.command("choose 1");
        world.advance(200);
        assert.deepEqual([ann.page(), world.eventsOf("failed"), world.eventsOf("parted").length], [undefined, [], 1]);
      }
    }
  });

  it("never go back to a node that has paid, by way of a shop or a quest", () => {
    const take = { say: "Thanks.", do: [{ "give object": "gem" }, { "take item": "key" }], next: "hello" };
    const nodes = {
      hello: { say: "Hello.", variants: [{ if: { "has item": "key" }, next: "prize" }], choices: [BYE] },
      prize: { say: "You win.", choices: [take] },
    };
    const quests = { job: { giver: "host", steps: [{ wait: "Wait." }] } };
    const { ann } = town(plan(nodes, { host: { dialog: "talk", shop: {} }, quests, player: { inventory: ["key"] } }));
    ann.command("talk host");
    for (const words of ["Thanks", "job", "Not now"]) assert.equal(ann.pick(words).ok, true);
    assert.equal(ann.pick("Thanks").ok, false);
    ann.command("shop");
    assert.deepEqual([ann.pick("Thanks").ok, ann.carried()], [false, ["gem"]]);
  });

  it("cut short a node that starts its own dialog again", () => {
    const { world, ann } = town(plan({ a: { say: "A", do: [{ "interpret command": "talk host", as: "player" }] } }));
    ann.command("talk host");
    assert.match(world.eventsOf("failed")[0].message, /does not end/);
  });

  it("charge with change, and give nothing to one who cannot pay", () => {
    const { ann } = town(
      plan({
        a: {
          say: "A",
          choices: [{ say: "Buy", do: [{ "take coins": { copper: 7 } }, { "give object": "gem" }], next: "a" }, BYE],
        },
      }),
    );
    ann.bag.addCoins("silver", 1);
    for (const line of ["talk host", "choose 1", "choose 1"]) ann.command(line);
    assert.deepEqual([ann.carried(), [...ann.bag.coins]], [["gem"], [["copper", 3]]]);
  });

  describe("with a price that cannot be paid", () => {
    const [gem, key, coin] = [{ "give object": "gem" }, { "take item": "key" }, { "take coins": { copper: 1 } }];
    const prize = { say: "Prize", do: [gem] };
    const asking = (steps, b = prize) => ({ a: { say: "A", choices: [{ say: "Go", do: steps, next: "b" }, BYE] }, b });
    const player = { inventory: ["key"] };
    const cases = {
      coins: [asking([coin, gem]), "That costs 1 copper, which you do not have."],
      "too few items": [asking([{ "take item": { item: "key", count: 2 } }, gem]), "You have fewer than 2 of the key."],
      "one of two things": [asking([key, { "take item": "gem" }]), "You have no gem."],
      "one that is asked last": [asking([gem, coin]), "That costs 1 copper, which you do not have."],
      "one in a branch": [
        asking([{ if: { level: 1 }, then: [coin] }, gem]),
        "That costs 1 copper, which you do not have.",
      ],
      "that of the next node": [
        asking(undefined, { ...prize, do: [gem, coin] }),
        "That costs 1 copper, which you do not have.",
      ],
    };
    for (const [name, [nodes, message]] of Object.entries(cases)) {
      it(`refuse the choice and stay where they are, for ${name}`, () => {
        const { ann } = town(plan(nodes, { player }));
        ann.command("talk host");
        assert.deepEqual([ann.pick("Go").message, ann.page().text, ann.carried()], [message, "A", ["key"]]);
      });
    }

    it("do not open at that node", () => {
      const { ann, said } = town(plan({ a: { say: "A", do: [coin] } }));
      assert.deepEqual([ann.command("talk host").reason, ann.page(), said()], ["too-poor", undefined, []]);
    });

    it("charge each time, though the last time's actions are still waiting", () => {
      const { world, ann } = town(
        plan(asking([coin, { delay: 5 }], { ...prize, choices: [{ say: "More", next: "a" }] })),
      );
      ann.bag.addCoins("copper", 2);
      ann.command("talk host");
      assert.deepEqual(
        ["Go", "More", "Go"].map((words) => ann.pick(words).reason),
        [undefined, undefined, "busy"],
      );
      world.advance(5);
      ann.pick("Go");
      assert.equal(ann.bag.describe(), "gem, gem");
    });

    it("leave a chat's reply unsaid", () => {
      const template = 'Done. <do>take item: "key"</do><do>give object: "gem"</do>';
      const files = {
        "personalities/fence.aiml": `<aiml><category><pattern>*</pattern><template>${template}</template></category></aiml>`,
      };
      const { ann, said } = town({ files, player, host: { personality: "fence" }, items: { key: {}, gem: {} } });
      const reasons = [1, 2].map(() => ann.command("ask host deal").reason);
      assert.deepEqual([reasons, said(), ann.carried()], [[undefined, "not-found"], ["Yes?", "Done."], ["gem"]]);
    });
  });

  it("ask about standing with any faction, and coins", () => {
    const tests = [
      { standing: "cordial" },
      { standing: "friendly" },
      { standing: { with: "foe", "at most": "hostile" } },
      { faction: "town", of: "self" },
      { "has coins": { copper: 10 } },
      { "has coins": { gold: 1 } },
    ];
    const choices = [...tests.map((test, index) => ({ say: `${index}`, if: test })), BYE];
    const { ann } = town(plan({ a: { say: "A", choices } }, { factions: { foe: { "default opinion": -2000 } } }));
    ann.bag.addCoins("silver", 1);
    ann.command("talk host");
    assert.deepEqual(ann.choices(), ["0", "2", "3", "4", "Bye."]);
  });

  describe("are checked for", () => {
    it("nodes that cannot be reached", () => {
      assert.deepEqual(warningsOf(TRADE), []);
      assert.match(
        warningsOf({ a: { say: "A" }, lost: { say: "B" } }).join(),
        /^the node "lost" cannot be reached[^,]*, or remove it.$/,
      );
    });

    it("dead ends", () => {
      const to = (next) => ({ say: "On", next });
      const trap = warningsOf({
        a: { say: "A", choices: [to("b"), BYE] },
        b: { say: "B", choices: [to("c")] },
        c: { say: "C", choices: [to("b")] },
      });
      assert.deepEqual(
        trap.map((message) => message.split(":")[0]),
        ['the node "b" is a dead end', 'the node "c" is a dead end'],
      );
      assert.match(warningsOf({ a: { say: "A", choices: [{ ...BYE, if: { level: 9 } }] } })[0], /dead end when none/);
    });

    it("variants in a circle, and mistakes in conditions and actions", () => {
      const problem = (nodes) => problemsOf(townFolder(plan(nodes)))[0];
      assert.match(problem({ a: { say: "A", variants: [{ if: { level: 1 }, next: "a" }] } }), /circle/);
      assert.match(
        problem({ a: { say: "A", do: [{ "give object": "gme" }] } }),
        /^dialogs\/talk.lpml:\d+:\d+: there is no item "gme"/,
      );
      assert.match(
        problem({ a: { say: "A", choices: [{ ...BYE, if: { "has itme": "key" } }] } }),
        /Did you mean "has item"/,
      );
      assert.match(warningsOf({ a: { say: "{player.vists}" } })[0], /no script sets "player.vists"/);
    });
  });
});
