import type { Creature } from "../../core/creatures/creature.js";
import type { Faction } from "../../core/creatures/faction.js";
import type { Needs } from "../../core/needs.js";
import type { Acquaintance } from "./standings.js";

const PREFIX = "dues:";
/** Before a faction's id, it marks changes that do not spread to other factions. */
const ALONE = "=";
const keyOf = ({ identity }: Acquaintance, account: string) => `${PREFIX}${identity}:${account}`;

/**
 * Changes of opinion that follow a player who has left the zone. Only the zone that has a character may write it, so a
 * variable of the world adds up all that ever fell due, and one of the player's own holds how much of that is settled.
 */
export class PendingReputation {
  constructor(private readonly zone: Needs<"factions", "standings">) {
    zone.population.arrived.on((creature) => creature.isPlayer && this.settleSoon(creature));
  }

  charge(debtor: Acquaintance, faction: Faction, amount: number): void {
    const { population, standings, memory } = this.zone;
    const player = population.playerWith(debtor.identity);
    if (player) standings.change(player, faction, amount);
    else if (amount !== 0) memory.write("world", keyOf(debtor, faction.id), { add: amount });
  }

  /** As `charge`, but the change does not spread to other factions. */
  chargeAlone(debtor: Acquaintance, faction: Faction, amount: number): void {
    if (amount === 0) return;
    const { population, standings, memory } = this.zone;
    const player = population.playerWith(debtor.identity);
    if (player) standings.shift(player, faction, amount);
    else memory.write("world", keyOf(debtor, ALONE + faction.id), { add: amount });
  }

  /** A variable of the world may hold reputation that is due to a player who is here. */
  responsesTo(key: string): (() => void)[] {
    const player =
      key.startsWith(PREFIX) && this.zone.population.playerWith(key.slice(PREFIX.length, key.lastIndexOf(":")));
    return player ? [() => this.settleSoon(player)] : [];
  }

  private settleSoon(player: Creature): void {
    this.zone.kernel.scheduler.after(0, () => player.present && this.settle(player));
  }

  private settle(player: Creature): void {
    const { standings } = this.zone;
    for (const faction of standings.factions.values()) {
      standings.change(player, faction, this.collect(player, faction.id));
      const alone = this.collect(player, ALONE + faction.id);
      if (alone !== 0) standings.shift(player, faction, alone);
    }
  }

  private collect(player: Creature, account: string): number {
    const { variables } = player.sheet.story;
    const total = this.zone.memory.read("world", keyOf(player, account));
    if (total === undefined) return 0;
    const settled = variables.get(PREFIX + account) ?? 0;
    variables.set(PREFIX + account, total);
    return Number(total) - Number(settled);
  }
}
