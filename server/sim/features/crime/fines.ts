import { isBelow } from "../../core/creatures/bands.js";
import type { Creature } from "../../core/creatures/creature.js";
import { fines } from "../../core/creatures/faction.js";
import { NO_FACTION } from "../../core/creatures/grudge.js";
import { DONE, type Outcome, type Refusal, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { describeAmount, MONEY, pay, tooPoorFor } from "../items/bag.js";
import type { Charge } from "./charges.js";

const USUAL_FINES = { theft: 50, assault: 100, murder: 500 };

export const fineRules = {
  fines: fines
    .default({})
    .describe(
      "What a guard asks for each crime: 50 for a theft, 100 for an assault and 500 for a murder, unless given. With `false`, guards attack at once.",
    ),
};

/** What one side wants a player for, and what settles it. */
export interface Warrant {
  side: string;
  name: string;
  crimes: string;
  /** In copper. Absent if they cannot pay for it. */
  fine?: number;
  /** All the ways, in a sentence. */
  remedy: string;
}

const DEEDS = { theft: "robbing", assault: "attacking", murder: "murdering", fighting: "fighting" };

const describe = (charges: readonly Charge[]) =>
  charges
    .map(
      ({ crime, victim, count }) => `${DEEDS[crime]} ${victim}${count > 1 ? ` (and ${count - 1} more like it)` : ""}`,
    )
    .join(" and ");

/** What crimes cost, and the closing of those that are paid for or punished. A fine buys no opinion. */
export class Fines {
  constructor(private readonly zone: Needs<"crime", "charges">) {
    const { population, damage, fights, charges, kernel } = zone;
    population.created.on((npc) => {
      npc.law = this;
    });
    damage.died.on(({ victim, killer }) => {
      if (!victim.isPlayer) return;
      const guards = fights.enemiesOf(victim).filter(({ traits }) => traits.isGuard);
      const sides = guards.flatMap((guard) => this.sidesOf(guard, victim));
      if (charges.of(victim).some(({ side }) => side === killer.side)) sides.push(killer.side!);
      // The end of their fights may yet bring an assault to light.
      if (sides.length > 0) kernel.scheduler.after(0, () => charges.pardon(victim, sides));
    });
  }

  /** Whether a guard offers a fine. It does not while the player is fighting a guard. */
  wouldFine(guard: Creature, player: Creature): boolean {
    if (!guard.traits.isGuard || !guard.isCivilTo(player)) return false;
    const isResisting = this.zone.fights.enemiesOf(player).some(({ traits }) => traits.isGuard);
    return !isResisting && this.billFrom(guard, player)?.fine !== undefined;
  }

  /** What a guard has against a player. With nothing of its own, it collects for the factions that it does not dislike. */
  billFrom(guard: Creature, player: Creature): { charges: Charge[]; crimes: string; fine?: number } | undefined {
    const all = this.zone.charges.of(player);
    const sides = this.sidesOf(guard, player);
    const own = all.filter(({ side }) => sides.includes(side));
    const isCollected = ({ side }: Charge) =>
      this.collectsFor(guard, side) && this.fineFor(all.filter((other) => other.side === side)) !== undefined;
    const charges = own.length > 0 ? own : all.filter(isCollected);
    return charges.length > 0 ? { charges, crimes: describe(charges), fine: this.fineFor(charges) } : undefined;
  }

  shortfall(player: Creature, fine: number): Refusal | undefined {
    return tooPoorFor(this.zone.inventories.bagOf(player), fine, this.zone.rules.coinValues);
  }

  inWords(fine: number): string {
    return describeAmount(fine, this.zone.rules.coinValues);
  }

  pay(player: Creature, guard: Creature): Outcome {
    const { inventories, kernel, charges, gifts } = this.zone;
    const bill = this.billFrom(guard, player);
    if (!bill) return refuse("not-wanted", `${guard.name} has no fine to collect from you.`);
    if (bill.fine === undefined) return refuse("not-allowed", `${guard.name} takes no fine for ${bill.crimes}.`);
    const shortfall = this.shortfall(player, bill.fine) ?? inventories.bagOf(player).request([MONEY, -bill.fine]);
    if (shortfall) return shortfall;
    pay(inventories.bagOf(player), bill.fine, this.zone.rules.coinValues);
    for (const { loot } of bill.charges) gifts.writeOff(player, loot);
    kernel.events.emit("paid", player, { price: bill.fine });
    kernel.events.emit("said", guard, { text: "That settles it. Keep the peace.", to: player.id });
    charges.pardon(player, [...this.sidesOf(guard, player), ...bill.charges.map(({ side }) => side)]);
    return DONE;
  }

  warrantsFor(player: Creature): Warrant[] {
    const { charges } = this.zone;
    const all = charges.of(player);
    return [...new Set(all.map(({ side }) => side))].map((side) => {
      const theirs = all.filter((charge) => charge.side === side);
      const [fine, opinion] = [this.fineFor(theirs), charges.amendsAt(player, side)];
      const amends = opinion === undefined ? undefined : Math.ceil(opinion);
      const ways = [
        ...(fine === undefined ? [] : [`pay a guard ${this.inWords(fine)}`]),
        ...(amends === undefined ? [] : [`raise your standing to ${amends}`]),
      ];
      const remedy = `To settle it, ${ways.join(" or ") || "face the guards"}.`;
      return { side, name: charges.nameOf(side), crimes: describe(theirs), fine, remedy };
    });
  }

  /** The guard's own faction, the NPCs with none, and any faction that it has heard was wronged. */
  private sidesOf(guard: Creature, player: Creature): string[] {
    return [guard.side!, NO_FACTION, ...guard.grudgesAgainst(player).flatMap(({ side }) => side ?? [])];
  }

  private collectsFor({ faction }: Creature, side: string): boolean {
    const other = this.zone.standings.factions.get(side);
    return !faction || !other || !isBelow(faction.bandAt(faction.opinionOfFaction(other)), "distrustful");
  }

  /** It includes the worth of what was stolen, so that no theft pays. */
  private fineFor(charges: readonly Charge[]): number | undefined {
    let total = 0;
    for (const { side, crime, count, loot } of charges) {
      const key = crime === "fighting" ? "assault" : crime;
      const tariffs = [this.zone.standings.factions.get(side)?.traits.fines, this.zone.rules.fines, USUAL_FINES];
      const each = tariffs.map((tariff) => tariff !== false && tariff?.[key]).find((fine) => fine !== undefined)!;
      if (each === false) return undefined;
      total += each * count + loot;
    }
    return total;
  }
}
