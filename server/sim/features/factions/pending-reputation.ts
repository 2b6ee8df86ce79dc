import type { Creature } from "../../core/creatures/creature.js";
import type { Faction } from "../../core/creatures/faction.js";
import type { Needs } from "../../core/needs.js";
import { ownerOfCreature } from "../scripts/locator.js";
import type { Acquaintance } from "./standings.js";

const PREFIX = "dues:";
/** Before a faction's id, it marks changes that do not spread to other factions. */
const ALONE = "=";
const keyOf = ({ identity }: Pick<Acquaintance, "identity">, account: string) => `${PREFIX}${identity}:${account}`;

/**
 * Changes of opinion that follow a player who has left the zone. Only the zone that has a character may write it, so a
 * variable of the world adds up what is due until that zone collects it.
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

  /** The variables of the world that hold something for a character. */
  keysOf(identity: string): string[] {
    const { standings, memory } = this.zone;
    return [...standings.factions.keys()]
      .flatMap((id) => [keyOf({ identity }, id), keyOf({ identity }, ALONE + id)])
      .filter((key) => memory.read("world", key) !== undefined);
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
    const { memory } = this.zone;
    const [key, owner] = [keyOf(player, account), ownerOfCreature(player)];
    const total = memory.read("world", key);
    if (total === undefined) return 0;
    // In older saves the total never shrank, and the player's own variable says how much of it they have had.
    const settled = memory.read(owner, PREFIX + account) ?? 0;
    memory.erase(owner, PREFIX + account);
    memory.write("world", key, { take: Number(total) });
    return Number(total) - Number(settled);
  }
}
