import assert from "node:assert/strict";
import { testWorld } from "../../server/testing/index.js";
import { demoContent as content } from "../support/demo.js";
import { visit } from "../support/society.js";

const DOORS = { forest: "north", inn: "inn", othertown: "east" };
const DOORS_TO_TOWN = { forest: "south", inn: "out", othertown: "west" };

/** Plays by commands alone. Only her bare-handed strength is borrowed, so that no fight is left to luck. */
function adventurer(content) {
  const world = testWorld(content);
  const ann = visit(world, "ann");
  ann.command("remove short sword");
  const keepAt = (isDone, ...lines) => {
    for (let tries = 0; !isDone(); tries++) {
      assert.ok(tries < 200, `"${lines}" never brought about ${isDone}`);
      ann.zone.actor("ann").set({ damage: 500, toughness: 1000 });
      if (!ann.creature.walk) lines.some((line) => ann.command(line).ok);
      world.advance(1);
    }
  };
  const towards = (kind) => {
    const { x, y } = [...ann.zone.population.npcs.values()].find((npc) => npc.kind === kind) ?? ann.creature;
    return `goto ${x} ${y}`;
  };
  const choose = (...choices) => {
    for (const words of choices) assert.ok(ann.pick(words).ok, words);
  };
  const talk = (kind, ...choices) => {
    ann.command("bye");
    keepAt(() => ann.page(), `approach ${kind} talk`, towards(kind));
    choose(...choices);
  };
  const stepOf = (id) => ann.creature.sheet.story.underway.get(id)?.step;
  return {
    world,
    ann,
    talk,
    choose,
    keepAt,
    accept: (giver, name) => talk(giver, name, "I will do it."),
    travel: (zone) => keepAt(() => ann.zone.id === zone, `goto ${DOORS[zone] ?? DOORS_TO_TOWN[ann.zone.id]}`),
    finishStep(id, line, kind) {
      const step = stepOf(id);
      keepAt(() => stepOf(id) !== step, line, towards(kind));
    },
  };
}

const PLAYS = {
  rat_catcher({ accept, finishStep, talk }) {
    accept("farmer", "Rat catcher");
    finishStep("rat_catcher", "attack rat", "rat");
    talk("farmer");
  },
  apple_pie(game) {
    PLAYS.rat_catcher(game);
    game.talk("grocer");
    assert.ok(game.ann.command("buy apple 3").ok);
    game.accept("baker", "Apple pie");
    game.choose("I have brought");
  },
  counting_sheep({ accept, choose, finishStep }) {
    accept("child", "Counting sheep");
    choose("Follow me");
    finishStep("counting_sheep", "goto pasture");
  },
  count_the_guards({ accept, finishStep, talk }) {
    accept("sexton", "Count the guards");
    finishStep("count_the_guards", "goto gate");
    talk("sexton");
  },
  sealed_orders({ accept, travel, talk, finishStep }) {
    accept("captain_rick", "Sealed orders");
    travel("forest");
    talk("ranger", "I have brought");
    finishStep("sealed_orders", "goto ruins");
    travel("town");
    talk("captain_rick");
  },
  sore_tooth({ world, ann, talk, travel, keepAt }) {
    const jellies = () => ann.carried().filter((kind) => kind === "jelly").length;
    const slain = () => world.eventsOf("died").filter(({ who }) => who.startsWith("slime#")).length;
    talk("grumble");
    ann.command("say What is wrong?");
    travel("forest");
    keepAt(() => slain() >= 2, "attack slime", "goto bank");
    keepAt(() => jellies() >= 2, ...[1, 2].map((number) => `approach body:slime#${number} take`).reverse());
    travel("town");
    talk("grumble", "I have brought");
  },
  sweethearts({ ann, accept, talk, travel }) {
    travel("inn");
    accept("potboy", "Sweethearts");
    travel("town");
    travel("othertown");
    talk("flower_girl", "I have brought");
    assert.ok(!ann.carried().includes("posy"));
    travel("town");
    travel("inn");
    talk("potboy");
  },
  troll_hunt(game) {
    for (const id of ["apple_pie", "counting_sheep", "sealed_orders"]) PLAYS[id](game);
    game.accept("captain_rick", "A job for a hero");
    game.travel("forest");
    game.finishStep("troll_hunt", "attack troll", "troll");
    game.travel("town");
    game.talk("captain_rick");
  },
};

describe("the demo's side quests", () => {
  for (const [id, { name, reward, giver }] of content.quests) {
    // demo-story.test.ts plays these.
    if (giver === "alfred") continue;
    it(`"${name}" can be played to its end, and pays`, () => {
      const game = adventurer(content);
      PLAYS[id](game);
      const { events } = game.world;
      const end = events.findIndex(({ type, quest }) => type === "completed" && quest === id);
      assert.notEqual(end, -1);
      const gains = events.slice(end).filter(({ type, t }) => type === "gained" && t === events[end].t);
      assert.deepEqual(
        gains.map(({ item, coin, count }) => item ?? [coin, count]),
        [...reward.items.flatMap(({ item, count }) => Array(count).fill(item)), ...Object.entries(reward.coins ?? {})],
      );
      assert.deepEqual(game.world.eventsOf("failed"), []);
    });
  }
});
