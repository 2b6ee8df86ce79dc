import assert from "node:assert/strict";
import fc from "fast-check";
import { Random } from "../../server/sim/core/random.js";
import { demoContent } from "../support/demo.js";
import { twinWorlds } from "../support/restarts.js";
import { visit } from "../support/society.js";
import { playLine, SOCIETY_WORLD, societyPlay } from "../support/society-play.js";
import { worldFolder } from "../support/worlds.js";
import { demoPlayer, randomLine } from "./demo-player.js";
import { CHAPTERS } from "./demo-story.js";

const RUNS = Number(process.env.RUNS ?? 2);
const FIRST_SEED = Number(process.env.SEED ?? 1);
const MOVES = Number(process.env.MOVES ?? 200);
const NAMES = ["ann", "bob", "cy"];

/** Twins that restart, by chance, before whatever is done to them. Each world has its players by name. */
function restless(content, seed, join) {
  const twins = twinWorlds(content, seed);
  const random = new Random(`restarts ${seed}`);
  function act(action) {
    if (random.chance(25)) twins.restart({ readsFolder: random.chance(3) });
    const [steady, restarted] = twins.both(action);
    assert.deepEqual(restarted, steady);
  }
  const enter = (name) => act((world) => void Object.assign(world, { [name]: join(world, name) }));
  NAMES.forEach(enter);
  return { ...twins, act, enter };
}

describe("a world that is restarted at random moments", function () {
  this.timeout(MOVES * 100 + 60_000);

  for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
    it(`has the same trades, quests and crimes as one that ran on, with seed ${seed}`, () => {
      const dir = worldFolder(SOCIETY_WORLD);
      const { steady, act } = restless(dir, seed, visit);
      for (const name of NAMES) act((world) => world[name].bag.addCoins("gold", 1));
      const [moves] = fc.sample(societyPlay(MOVES), { seed, numRuns: 1 });
      for (const [index, lines, seconds] of moves) {
        for (const line of lines) act((world) => playLine(world, dir, world[NAMES[index]], line));
        for (const share of seconds > 0 ? [0.3, 0.7] : []) act((world) => world.advance(seconds * share));
      }
      for (const type of ["talked", "engaged", "judged"]) assert.ok(steady.eventsOf(type).length > 0, type);
    });

    it(`plays the demo as one that ran on, with seed ${seed}`, () => {
      const random = new Random(`${seed}`);
      const { steady, act, enter } = restless(demoContent, seed, demoPlayer);
      // One starts some way into the story, so that its later scenes are restarted too.
      for (const chapter of CHAPTERS.slice(0, seed % (CHAPTERS.length + 1))) act(({ ann }) => void chapter(ann));
      for (let move = 0; move < MOVES; move++) {
        const [name, roll] = [random.pick(NAMES), random.below(100)];
        const line = steady[name] && randomLine(steady[name], random);
        if (!line) enter(name);
        else if (roll < 3)
          act((world) => {
            world[name].leave();
            world[name] = undefined;
          });
        else act((world) => world[name].command(line));
        const seconds = random.pick([0, 0.1, 0.5, 1, 2]);
        act((world) => world.advance(seconds));
      }
    });
  }
});
