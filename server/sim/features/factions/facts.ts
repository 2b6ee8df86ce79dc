import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import type { NpcMemory } from "./npc-memory.js";

/** Call after changing what an NPC remembers, so that a crash does not make it forget. */
export function keepMemories(npc: Creature, { npcMemory, spawner }: Needs<"factions", "npcMemory">): void {
  if (npc.lastingId === undefined) spawner.noteChange(npc);
  else npcMemory.keep(npc);
}

/** Puts an NPC's rumours, losses and gifts in its record. */
export function recordMemories(zone: Needs<"factions", "npcMemory">): void {
  const { population, spawner, npcMemory } = zone;
  population.recordParts.add<ReturnType<NpcMemory["of"]>>("memories", {
    save(npc) {
      const memories = npcMemory.find(npc);
      if (!memories) return undefined;
      const { rumours, losses, gifts, knockout } = memories;
      if (rumours.length + losses.length + gifts.length === 0 && !knockout) return undefined;
      return { rumours, losses, gifts, knockout };
    },
    restore: (npc, memories) => void Object.assign(npcMemory.of(npc), memories),
  });
  // A person's memories are kept, and recalled, by `NpcMemory` itself.
  npcMemory.learned.on((npc) => npc.lastingId === undefined && spawner.noteChange(npc));
  population.arrived.on((npc) => {
    if (npc.lastingId === undefined && npcMemory.rumoursOf(npc).length > 0) npcMemory.learned.emit(npc);
  });
}
