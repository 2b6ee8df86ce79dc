import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { field, SURE_HITS, worldFolder } from "./worlds.js";

export const on = (when, steps, rest) => ({ when, do: [steps].flat(), ...rest });

/** `host#1`, which has `actions`, stands at (10, 10) in the place `hall`, which ends at x = 14. */
export const scriptedFolder = (actions, { host, at = [11, 10], hall, ...plan } = {}) =>
  worldFolder({
    rows: field(40, 21),
    start: [at],
    ...plan,
    world: { rules: SURE_HITS, ...plan.world },
    places: { hall: { at: [5, 5, 10, 10], actions: hall }, yard: [30, 3], ...plan.places },
    npcs: { host: { actions, ...host }, wolf: {}, ...plan.npcs },
    items: { key: {}, ...plan.items },
    spawns: [{ npc: "host", at: [10, 10] }, ...(plan.spawns ?? [])],
  });

/** That world with `ann` in it. `play` runs her commands, a second apart, and `heard` gives the lines that no player said. */
export function scripted(actions, { words, ...plan } = {}) {
  const dir = scriptedFolder(actions, plan);
  const world = testWorld(loadContent(dir, { words }));
  const ann = world.join("ann");
  const play = (...lines) => {
    for (const line of lines) {
      ann.command(line);
      world.advance(1);
    }
  };
  const heard = () =>
    world.events
      .filter(({ type, who }) => /^(said|echoed|emoted)$/.test(type) && !["ann", "bob"].includes(who))
      .map(({ text }) => text);
  const carried = () => [...ann.bag.items].map(({ kind }) => kind);
  const count = (kind) => [...world.zone().population.npcs.values()].filter((npc) => npc.kind === kind).length;
  return { dir, world, ann, play, heard, carried, count, host: world.npc("host#1") };
}
