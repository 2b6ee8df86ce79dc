// One zone among walking players, run with no sockets.
import { loadContent } from "populace";
import { Character } from "../dist/server/sim/features/players/character.js";
import { Zone } from "../dist/server/sim/zone.js";
import { cpuMs, median } from "./harness.mjs";
import { seeded } from "./world.mjs";

const STEP_MS = 50;
/** Each player sets out this often, for a tile up to `STROLL` away. */
const WALK_MS = 5000;
const STROLL = 8;
const ROUNDS = 11;
const ROUND_SECONDS = 20;

/** Returns a function that runs a further round, and gives its CPU milliseconds and its emotes, each for a second. */
export function stage(dir, { size, players: count }) {
  const zone = new Zone(loadContent(dir), { id: "field", seed: 1, worldVariables: new Map() });
  const below = seeded(2);
  const near = (at) => Math.max(0, Math.min(size - 1, at + below(2 * STROLL + 1) - STROLL));
  for (let index = 0; index < count; index++) zone.enter(new Character(`p${index}`, "field"), 0);
  const players = [...zone.population.players.values()];
  let [now, runs] = [0, 0];
  zone.kernel.events.on("emoted", () => runs++);
  return () => {
    const start = cpuMs();
    let walks = 0;
    runs = 0;
    for (const end = now + ROUND_SECONDS * 1000; now < end; ) {
      now += STEP_MS;
      zone.advanceTo(now);
      const player = players[(now % WALK_MS) / STEP_MS];
      if (player && zone.command(player.id, `goto ${near(player.x)} ${near(player.y)}`).ok) walks++;
    }
    const spent = cpuMs() - start;
    if (walks < (count * ROUND_SECONDS * 1000) / WALK_MS / 2) throw new Error("the players have stopped walking");
    return { cost: spent / ROUND_SECONDS, runs: runs / ROUND_SECONDS };
  };
}

/** Runs the stages in turn, and gives the median cost of each, and the emotes of the first. */
export function compareStages(stages) {
  const rounds = Array.from({ length: ROUNDS }, () => stages.map((run) => run()));
  const of = (index, key) => median(rounds.map((round) => round[index][key]));
  return { costs: stages.map((_, index) => of(index, "cost")), runs: Math.round(of(0, "runs")) };
}
