// A wandering crowd: `populace serve` beside the baseline's `tile` mode, with the same world and real clients.
import { connect } from "populace/client";
import { testWorld } from "populace/testing";
import { makeWorld, measurePopulace, median, report } from "./harness.mjs";
import { baseline } from "./measure.mjs";

const ROUNDS = 3;

const CASES = [
  [
    { size: 400, npcs: 10_000, players: 100 },
    { cpuMsPerSecond: 0.25, bytesPerClientPerSecond: 0.5, rssMB: 1.5 },
  ],
  [{ size: 128, npcs: 1000, players: 20 }, {}],
];

/** A server whose NPCs stood still would look cheap, so each client counts those that set off while in its view. */
async function measureWalking(dir, players) {
  const tally = { seen: 0, walked: 0 };
  const result = await measurePopulace(dir, {
    players,
    async connect(url, index) {
      const game = await connect(url, { name: `p${index}` });
      const first = new Map([...game.room.state.npcs].map(([id, { walk }]) => [id, walk]));
      return {
        leave() {
          for (const [id, walk] of first) {
            tally.seen++;
            if (game.room.state.npcs.get(id)?.walk !== walk) tally.walked++;
          }
          return game.leave();
        },
      };
    },
  });
  return { ...result, ...tally };
}

export default async function crowd() {
  for (const [world, targets] of CASES) {
    console.log(`${world.npcs} NPCs and ${world.players} players: Populace / baseline, medians of ${ROUNDS} rounds`);
    const dir = makeWorld(world);
    const ours = [];
    const theirs = [];
    for (let round = 0; round < ROUNDS; round++) {
      theirs.push(await baseline(dir, "tile"));
      ours.push(await measureWalking(dir, world.players));
    }
    const [ourCpu, theirCpu] = [ours, theirs].map((rounds) => rounds.map((round) => round.cpuMsPerSecond).join(", "));
    console.log(`  CPU in each round: ${ourCpu} / ${theirCpu}`);
    for (const figure of ["cpuMsPerSecond", "bytesPerClientPerSecond", "rssMB"]) {
      const of = (rounds) => median(rounds.map((round) => round[figure]));
      report(figure, of(ours), of(theirs), { atMost: targets[figure] });
    }
    report("NPCs in view that walked / NPCs in view", ours[0].walked, ours[0].seen, { atLeast: 0.99 });

    const simulated = testWorld(dir);
    simulated.join("ann");
    simulated.advance(18);
    const walkers = new Set(simulated.eventsOf("walked").map(({ who }) => who));
    report("NPCs that walked, seen or not / all NPCs", walkers.size, world.npcs, { atLeast: 0.99 });
  }
}
