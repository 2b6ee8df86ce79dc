// The command line on the usual world and on one of ten times the size, and a command's delay in a crowd.
import { execFileSync } from "node:child_process";
import { setTimeout as wait } from "node:timers/promises";
import { connect } from "populace/client";
import { CLI, makeWorld, measurePopulace, median, percentile, report } from "./harness.mjs";

function timeCli(...args) {
  const once = () => {
    const start = performance.now();
    execFileSync(process.execPath, [CLI, ...args], { stdio: "ignore" });
    return performance.now() - start;
  };
  return median([once(), once(), once()]);
}

async function commandDelays(dir) {
  const delays = [];
  await measurePopulace(dir, {
    players: 100,
    warmSeconds: 0,
    seconds: 0.1,
    async connect(url, index) {
      const game = await connect(url, { name: `p${index}` });
      for (let turn = 0; index === 99 && turn < 300; turn++) {
        await wait(47);
        const start = performance.now();
        await game.command(["north", "east", "south", "west"][turn % 4]);
        delays.push(performance.now() - start);
      }
      return game;
    },
  });
  return delays;
}

export default async function scale() {
  console.log("100,000 NPCs / 10,000 NPCs");
  const usual = makeWorld({ size: 400, npcs: 10_000, players: 100, seed: 2 });
  const large = makeWorld({ size: 1265, npcs: 100_000, players: 100, seed: 2 });
  report("check, ms", timeCli("check", large), timeCli("check", usual), { atMost: 12 });
  const minute = (dir) => timeCli("simulate", dir, "--seconds", "60");
  report("simulate for 60 seconds, ms", minute(large), minute(usual), { atMost: 12 });

  console.log("From a command to its effect in the client's state, among 10,000 NPCs and 100 players");
  const delays = await commandDelays(usual);
  report("median, ms / 50", median(delays), 50);
  report("99th percentile, ms / 50", percentile(delays, 0.99), 50, { atMost: 1 });
}
