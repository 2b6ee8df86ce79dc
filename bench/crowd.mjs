// Wandering crowds, beside the baseline.
import { testWorld } from "populace/testing";
import { makeWorld, readFile, report, writeFiles } from "./harness.mjs";
import { compare } from "./side-by-side.mjs";

const cpu = (atMost, headline) => ({ cpuMsPerSecond: { atMost, headline } });
const walked = { atLeast: 0.99 };

/** Everyone is in view of everyone else, wherever they are. */
function plaza() {
  const dir = makeWorld({ size: 45, npcs: 500, players: 200 });
  writeFiles(dir, { "zones/field/zone.lpml": { ...readFile(dir, "zones/field/zone.lpml"), view: 64 } });
  return dir;
}

export default async function crowd() {
  const dir = makeWorld({ size: 400, npcs: 10_000, players: 100 });
  await compare(
    "10,000 NPCs and 100 players standing",
    { dir },
    {
      ...cpu(1 / 5, "10,000 NPCs, 100 players: CPU"),
      bytesPerClientPerSecond: { atMost: 1 / 2, headline: "10,000 NPCs, 100 players: bytes" },
      rssMB: { atMost: 1.5 },
      walked,
    },
  );
  const simulated = testWorld(dir);
  simulated.join("ann");
  simulated.advance(18);
  const walkers = new Set(simulated.eventsOf("walked").map(({ who }) => who));
  report("NPCs that walked, seen or not / all NPCs", walkers.size, 10_000, walked);

  await compare(
    "The same with every player walking",
    { dir, walking: true },
    cpu(1 / 3, "The same, players walking: CPU"),
  );
  // What the players' sockets and steps cost by themselves.
  const bare = makeWorld({ size: 400, npcs: 1, players: 100 });
  await compare("The same with one NPC", { dir: bare, walking: true });
  await compare(
    "200 players and 500 NPCs all in sight",
    { dir: plaza() },
    cpu(1 / 2, "200 players, 500 NPCs, all in sight: CPU"),
  );
  const small = makeWorld({ size: 128, npcs: 1000, players: 20 });
  await compare("1,000 NPCs and 20 players", { dir: small }, { ...cpu(1 / 3, "1,000 NPCs, 20 players: CPU"), walked });
}
