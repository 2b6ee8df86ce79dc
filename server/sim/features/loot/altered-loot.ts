import type { Population } from "../../core/creatures/population.js";
import { type Choice, entriesOf, type LootEntry } from "./loot-table.js";

/** A function is saved as its place in the NPC's own table. One that code has added cannot be saved. */
type SavedEntry = [source: Choice | number, chance: number];

const isComputed = ([source]: LootEntry) => typeof source === "function";

/** Saves the loot that a game's code has given an NPC. */
export function keepAlteredLoot(population: Population): void {
  population.recordParts.add<SavedEntry[]>("loot", {
    save({ overrides, traits, baseTraits }) {
      if (!overrides?.loot) return undefined;
      const own = entriesOf(baseTraits).map(([source]) => source);
      return entriesOf(traits).flatMap(([source, chance]): SavedEntry[] => {
        if (typeof source !== "function") return [[source, chance]];
        return own.includes(source) ? [[own.indexOf(source), chance]] : [];
      });
    },
    restore(npc, saved) {
      const own = entriesOf(npc.baseTraits);
      const loot = saved.flatMap(([source, chance]): LootEntry[] => {
        if (typeof source !== "number") return [[source, chance]];
        return own[source] && isComputed(own[source]) ? [[own[source][0], chance]] : [];
      });
      // Its `setup` has just run again.
      const fromSetup = entriesOf(npc.traits).filter(
        (entry) => isComputed(entry) && !own.some(([it]) => it === entry[0]),
      );
      population.alter(npc, { loot: [...loot, ...fromSetup] });
    },
  });

  // One that is restored may be `spawned` again. A listener that adds to its loot must not add the same twice.
  population.announced.on((npc) => {
    if (!(npc.overrides?.loot || npc.overrides?.coins)) return;
    const [had, { coins }] = [entriesOf(npc.traits), npc.traits];
    population.kernel.scheduler.after(0, () => {
      const added = entriesOf(npc.traits).filter(
        (entry) => isComputed(entry) && !had.some(([old]) => old === entry[0]),
      );
      if (npc.overrides?.loot) population.alter(npc, { loot: [...had, ...added] });
      if (npc.overrides?.coins) population.alter(npc, { coins });
    });
  });
}
