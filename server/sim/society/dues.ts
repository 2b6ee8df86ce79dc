import type { Creature } from "../body/creature.js";
import type { Faction } from "../body/faction.js";
import type { Arena } from "../combat/arena.js";
import type { WorldMemory } from "../kernel/variables.js";
import type { Acquaintance } from "./offence.js";
import type { Standings } from "./standings.js";

const PREFIX = "dues:";
const keyOf = ({ identity }: Acquaintance, { id }: Faction) => `${PREFIX}${identity}:${id}`;

/**
 * Changes of opinion that follow a player who has left the zone. Only the zone that has a character may write it, so a
 * variable of the world adds up all that ever fell due, and one of the player's own holds how much of that is settled.
 */
export class Dues {
  constructor(private readonly scene: Arena & { readonly memory: WorldMemory; readonly standings: Standings }) {
    scene.population.arrived.on((creature) => creature.isPlayer && this.settleSoon(creature));
  }

  charge(debtor: Acquaintance, faction: Faction, amount: number): void {
    const { population, standings, memory } = this.scene;
    const player = population.playerWith(debtor.identity);
    if (player) standings.change(player, faction, amount);
    else if (amount !== 0) memory.write("world", keyOf(debtor, faction), { add: amount });
  }

  /** Whether a variable of the world holds the dues of a player who is here. */
  isConcernedBy(key: string): boolean {
    return this.debtorIn(key) !== undefined;
  }

  hear(key: string): void {
    const player = this.debtorIn(key);
    if (player) this.settleSoon(player);
  }

  private debtorIn(key: string): Creature | undefined {
    if (!key.startsWith(PREFIX)) return undefined;
    return this.scene.population.playerWith(key.slice(PREFIX.length, key.lastIndexOf(":")));
  }

  private settleSoon(player: Creature): void {
    this.scene.kernel.scheduler.after(0, () => player.present && this.settle(player));
  }

  private settle(player: Creature): void {
    const { standings, memory } = this.scene;
    const { variables } = player.sheet.story;
    for (const faction of standings.factions.values()) {
      const total = memory.read("world", keyOf(player, faction));
      if (total === undefined) continue;
      const settled = variables.get(PREFIX + faction.id) ?? 0;
      variables.set(PREFIX + faction.id, total);
      standings.change(player, faction, Number(total) - Number(settled));
    }
  }
}
