// Steering from code, on a few NPCs and on many. What each call costs must not grow with their number.
import { createNpcs } from "../dist/server/core/index.js";
import { cpuMs, median, report } from "./harness.mjs";

const SIZE = 512;
const CALLS = 10_000;
const content = { grid: Array(SIZE).fill(".".repeat(SIZE)), npcs: { orc: { name: "orc" } } };

const STEERING = {
  "moveTo, and a walk of 4 tiles": (npcs, { id, x, y }, round) => npcs.moveTo(id, { x: x + (round % 2 ? 0 : 4), y }),
  "push, and the walk back": (npcs, { id }) => npcs.push(id, { direction: "east", distance: 2 }),
};

/** In CPU microseconds for each call, with all that it sets off. */
function cost(count, steer) {
  const npcs = createNpcs({ content, seed: 1, maxSpawned: count });
  npcs.setPlayer("ann", { x: SIZE - 1, y: SIZE - 1 });
  const orcs = Array.from({ length: count }, (_, n) => {
    const at = { x: (n % 80) * 6, y: Math.floor(n / 80) * 4 };
    return { ...at, id: npcs.spawn("orc", at).id };
  });
  const start = cpuMs();
  for (let round = 0; round < CALLS / count; round++) {
    for (const orc of orcs) if (!steer(npcs, orc, round).ok) throw new Error(`${orc.id} was not steered`);
    for (let updates = 0; updates < 40; updates++) npcs.update(50);
  }
  return ((cpuMs() - start) * 1000) / CALLS;
}

export default async function steering() {
  console.log("Steering 5,000 NPCs / 100, in CPU microseconds a call");
  for (const [name, steer] of Object.entries(STEERING))
    report(name, ...[5000, 100].map((count) => median([1, 2, 3].map(() => cost(count, steer)))), { atMost: 2 });
}
