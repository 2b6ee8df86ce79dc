import assert from "node:assert/strict";
import { appendFileSync, cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { loadContent } from "../../server/index.js";
import { Random } from "../../server/sim/core/random.js";
import { wealthOf } from "../../server/sim/features/items/bag.js";
import { testWorld } from "../../server/testing/index.js";
import { tempFolder } from "../support/temp-folder.js";
import { DEMO } from "../support/worlds.js";
import { demoPlayer, randomLine } from "./demo-player.js";
import { CHAPTERS, ENDINGS, outwitHim } from "./demo-story.js";

const RUNS = Number(process.env.RUNS ?? 2);
const FIRST_SEED = Number(process.env.SEED ?? 1);
const MOVES = Number(process.env.MOVES ?? 1200);
const NAMES = ["ann", "Alfred", "rat", "dee"];
const COIN_VALUES = { copper: 1, silver: 10, gold: 100, platinum: 1000 };

/** What each event adds to a player's goods, as `[player, item or "coins", amount]`. */
function movementsIn({ type, who, target, item, coin, count, price }) {
  const [what, amount] = item ? [item, 1] : ["coins", count * COIN_VALUES[coin]];
  const trade = (sign) => [
    [who, item, sign],
    [who, "coins", -sign * price],
  ];
  return (
    {
      gained: [[who, what, amount]],
      took: [[who, what, amount]],
      lost: [[who, what, -amount]],
      dropped: [[who, what, -amount]],
      gave: [
        [who, what, -amount],
        [target, what, amount],
      ],
      paid: [[who, "coins", -price]],
      bought: trade(1),
      sold: trade(-1),
    }[type] ?? []
  );
}

function goodsIn(bag) {
  const goods = { coins: wealthOf(bag, COIN_VALUES) };
  for (const { kind } of bag.items) goods[kind] = (goods[kind] ?? 0) + 1;
  return goods;
}

const withoutZeros = (goods) => Object.fromEntries(Object.entries(goods).filter(([, count]) => count !== 0));

/** Saves a file with a harmless change, or gives a quest a first step or takes that away again. */
function editSomething(dir, content, random) {
  const [folder, ids] = random.pick([
    ["npcs", content.npcs],
    ["dialogs", content.dialogs],
    ["items", content.items],
  ]);
  const file = path.join(dir, folder, `${random.pick([...ids.keys()])}.lpml`);
  if (existsSync(file)) appendFileSync(file, "\n// saved again\n");
  const quest = path.join(dir, "quests", `${random.pick(["rat_catcher", "apple_pie", "sealed_orders"])}.lpml`);
  const [text, step] = [readFileSync(quest, "utf8"), 'steps: [{ talk: "alfred" },'];
  writeFileSync(quest, text.includes(step) ? text.replace(step, "steps: [") : text.replace("steps: [", step));
}

describe("the demo, under random players who leave, rejoin and die while it is reloaded", function () {
  this.timeout(MOVES * 100 + 60_000);

  for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
    it(`keeps its accounts, finishes its scripts and lets a newcomer play to the end, with seed ${seed}`, () => {
      const random = new Random(`${seed}`);
      const dir = tempFolder({});
      cpSync(DEMO, dir, { recursive: true, filter: (file) => !file.includes(".populace") });
      const content = loadContent(dir);
      const world = testWorld(content, { seed });
      const zones = [...content.zones.keys()].map((id) => world.zone(id));
      const runs = [];
      const failed = new Set();
      for (const { scripts } of zones) {
        scripts.runner.observer = (run, fate) =>
          fate === "ran" ? runs.push(run) : fate === "failed" && failed.add(run);
      }

      const players = new Map(NAMES.map((name) => [name, demoPlayer(world, name)]));
      const bags = new Map(NAMES.map((name) => [name, players.get(name).bag]));
      const accounts = new Map(NAMES.map((name) => [name, goodsIn(bags.get(name))]));
      const completed = new Set();
      let read = world.events.length;
      let coinsMade = 0;
      const audit = (what) => {
        for (const event of world.events.slice(read)) {
          for (const [name, thing, amount] of movementsIn(event)) {
            const account = accounts.get(name);
            if (account) account[thing] = (account[thing] ?? 0) + amount;
            if (
              thing === "coins" &&
              (/gained|paid|bought|sold/.test(event.type) || (event.type === "dropped" && !account))
            )
              coinsMade += event.type === "dropped" ? -amount : amount;
          }
          if (event.type !== "completed") continue;
          assert.ok(!completed.has(`${event.who} ${event.quest}`), `${event.who} was paid twice for ${event.quest}`);
          completed.add(`${event.who} ${event.quest}`);
        }
        read = world.events.length;
        for (const [name, bag] of bags)
          assert.deepEqual(withoutZeros(goodsIn(bag)), withoutZeros(accounts.get(name)), `${name}, after ${what}`);
        const others = zones.flatMap(({ population, bodies, inventories }) => [
          ...[...population.npcs.values()].flatMap((npc) => inventories.findBag(npc) ?? []),
          ...[...bodies.byId.values()].map(({ goods }) => goods),
        ]);
        const all = [...bags.values(), ...others];
        const keys = all.flatMap(({ items }) => [...items].map(({ key }) => key));
        assert.equal(new Set(keys).size, keys.length, `An item is in two places after ${what}.`);
        const coins = all.reduce((sum, bag) => sum + wealthOf(bag, COIN_VALUES), 0);
        assert.ok(coins <= coinsMade, `${coins} copper exist and ${coinsMade} were made, after ${what}`);
      };

      // One starts some way into the story, so that its later scenes are abused too.
      for (const chapter of CHAPTERS.slice(0, seed % (CHAPTERS.length + 1))) chapter(players.get("ann"));
      for (let move = 0; move < MOVES; move++) {
        const name = random.pick(NAMES);
        const player = players.get(name);
        const roll = random.below(200);
        let what = `${name}'s leaving, joining or death, or a reload`;
        if (!player) players.set(name, demoPlayer(world, name));
        else if (roll < 6) {
          player.leave();
          players.delete(name);
        } else if (roll < 7) {
          if (!player.creature.dead) player.zone.damage.slay(player.creature, player.creature);
        } else if (roll < 8) {
          editSomething(dir, content, random);
          world.reload();
        } else {
          const line = randomLine(player, random);
          what = `${name}: ${line}`;
          player.command(line);
        }
        world.advance(random.pick([0, 0.1, 0.5, 1, 2]));
        audit(`move ${move}, ${what}`);
      }

      const onceRuns = runs.filter((run) => run.script.once === "perPlayer" && run.changed === "reward");
      const gifts = onceRuns.map(({ script, cause, owner }) => `${script.key} ${cause.id} ${owner.creature?.kind}`);
      assert.deepEqual(gifts, [...new Set(gifts)]);

      for (const player of players.values()) player.leave();
      const begun = [...runs];
      for (const { id } of zones) world.watch(id);
      world.advance(180);
      for (const run of begun)
        assert.ok(
          run.isOver && (run.rest.length === 0 || failed.has(run)),
          `${run.script.key} neither ended nor failed`,
        );
      assert.deepEqual(
        world.eventsOf("failed").filter(({ interrupted }) => !interrupted),
        [],
      );
      for (const { population } of zones)
        for (const { id, holds } of population.npcs.values())
          assert.deepEqual(
            holds.filter(({ owner }) => !population.npcs.has(owner)),
            [],
            `${id} is still held`,
          );

      const newcomer = demoPlayer(world, "newcomer");
      for (const chapter of CHAPTERS) chapter(newcomer);
      outwitHim(newcomer, world);
      newcomer.travel("stairs", "town");
      ENDINGS[seed % 2 ? "millbrook" : "othertown"](newcomer);
      newcomer.talk("alfred");
      assert.ok(newcomer.hasDone("whose_bell"));
    });
  }
});
