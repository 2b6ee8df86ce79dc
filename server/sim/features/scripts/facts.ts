import type { Needs } from "../../core/needs.js";
import type { Value } from "../../core/variables.js";
import { ownerOfCreature } from "./locator.js";
import { placeKey } from "./memory.js";

type Entry = [key: string, value: Value];

/** Has the variables of places, ordinary NPCs and items outlast a crash. A player's are saved with their character. */
export function keepVariables({ kernel, population, spawner, memory }: Needs<"scripts", "memory">): void {
  const notePlace = kernel.facts.define<Entry>("place", {
    names: () => [...memory.ofPlaces].flatMap(([name, { size }]) => (size > 0 ? name : [])),
    save: (name) => [...(memory.ofPlaces.get(name) ?? [])],
    restore: (name, entries) => void memory.ofPlaces.set(name, new Map(entries)),
  });
  population.recordParts.add<Entry[]>("variables", {
    save(npc) {
      // A person's are among the world's.
      const entries = npc.lastingId === undefined ? memory.entriesOf(ownerOfCreature(npc)) : [];
      return entries.length > 0 ? entries : undefined;
    },
    restore(npc, entries) {
      for (const [key, to] of entries) memory.write(ownerOfCreature(npc), key, { to });
    },
  });
  memory.changed.on(({ holder }) => {
    if (holder === "world") return;
    const { creature, item, spot } = holder;
    if (creature) spawner.noteChange(creature);
    // Not by `bodies.changed`, which would set off the scripts that wait for something to be put down.
    else if (item) kernel.facts.changed.emit({ key: `tile ${spot.x} ${spot.y}`, spot });
    else notePlace(placeKey(holder));
  });
}
