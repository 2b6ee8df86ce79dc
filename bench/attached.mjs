// The large crowd in someone else's room, at its own 20 patches a second.
import { makeWorld } from "./harness.mjs";
import { compare } from "./side-by-side.mjs";

export default function attached() {
  const dir = makeWorld({ size: 400, npcs: 10_000, players: 100 });
  const targets = { walked: { atLeast: 0.99 } };
  return compare("attachNpcs, 10,000 NPCs and 100 players standing", { dir, side: "attached" }, targets);
}
