import { MAX_OPINION } from "../../core/creatures/bands.js";
import type { Creature, Identity } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { type Spot, tilesApart } from "../../core/space/geometry.js";
import type { Coin } from "../items/bag.js";
import { pay, wealthOf } from "../items/bag.js";
import type { Item } from "../items/item.js";
import { keepMemories } from "./facts.js";
import type { Gift } from "./npc-memory.js";
import { acquaintanceOf } from "./standings.js";

/** An NPC remembers this many gifts. It then uses up the oldest, whose reputation can no longer be taken back. */
const MAX_GIFTS = 100;
const MAX_DROPS = 100;

/** An item's variable: the most that it is worth as a gift, if it was stolen or bought cheap. */
const WORTH = "gift:worth";
/** A player's variable: the worth of the stolen goods and coins that they have had, and not given up. */
const LOOT = "gift:loot";
/** A stolen item's variable: the player whose loot it counts towards, or "" for nobody's. */
const HOLDER = "gift:holder";

const lootOf = ({ sheet }: Creature) => Number(sheet.story.variables.get(LOOT) ?? 0);

interface Drop extends Spot {
  thief: Identity;
  worth: number;
}

/**
 * Reputation from a gift is taken back if the NPC drops the item or dies, so no gift counts twice.
 * A gift is worth no more than was paid for it, and stolen goods are worth nothing.
 */
export class Gifts {
  /** Where stolen coins were last dropped, so that an accomplice who takes them has them as stolen too. */
  private drops: Drop[] = [];
  private readonly noteDrops: (name: string, spot: Spot) => void;

  constructor(private readonly zone: Needs<"factions", "standings" | "npcMemory" | "pendingReputation">) {
    const { inventories, damage, spawner, kernel, population } = zone;
    this.noteDrops = kernel.facts.define<Drop>("coins", {
      names: () => (this.drops.length > 0 ? ["stolen"] : []),
      save: () => this.save(),
      restore: (_, drops) => this.restore(drops),
    });
    inventories.received.on(({ receiver, giver, isOwed, item, worth = item?.value ?? 0 }) => {
      const holder = item?.variables?.get(HOLDER);
      if (holder !== undefined && receiver.isPlayer && holder !== receiver.lastingId) {
        item!.variables!.set(HOLDER, receiver.lastingId!);
        if (!giver?.isPlayer) this.noteLoot(receiver, worth);
      }
      if (!giver?.isPlayer || isOwed || !(receiver.isPlayer || receiver.side !== undefined)) return;
      const loot = this.writeOff(giver, worth);
      const honest = Math.min(worth - loot, Number(item?.variables?.get(WORTH) ?? worth));
      if (receiver.isPlayer) this.noteLoot(receiver, loot);
      else this.accept(receiver, giver, item, worth, honest);
    });
    kernel.events.on("bought", ({ who, item: kind, price }) => {
      const item = [...inventories.carriedBy(population.get(who)!)].findLast((each) => each.kind === kind);
      for (const key of [WORTH, HOLDER]) item?.variables?.delete(key);
      if (item && price < item.value) item.variables = (item.variables ?? new Map()).set(WORTH, price);
    });
    for (const type of ["dropped", "took"] as const)
      kernel.events.on(type, (event) => {
        const player = population.players.get(event.who);
        if (!player || !("coin" in event)) return;
        const worth = event.count * zone.rules.coinValues[event.coin as Coin];
        if (type === "dropped") this.noteDrop(player, worth);
        else this.noteTaking(player, worth);
      });
    damage.died.on(({ victim }) => this.undoAll(victim));
    spawner.dismissing.on((npc) => this.undoAll(npc));
    for (const type of ["gave", "dropped"] as const)
      kernel.events.on(type, (event) => {
        const npc = population.npcs.get(event.who);
        if (!npc || npc.dead) return;
        if ("item" in event) this.undo(npc, event.item, 1);
        else this.undo(npc, undefined, event.count * zone.rules.coinValues[event.coin as Coin]);
      });
  }

  save(): Drop[] {
    return this.drops;
  }

  restore(drops: Drop[]): void {
    this.drops = drops;
  }

  /** Call before anyone receives it. */
  markStolen(item: Item): void {
    item.variables = (item.variables ?? new Map()).set(WORTH, 0).set(HOLDER, "");
  }

  /** Coins are all alike, and goods can be sold, so this much of whatever they give next counts as stolen. */
  noteLoot(player: Creature, worth: number): void {
    if (worth > 0) player.sheet.story.variables.set(LOOT, lootOf(player) + worth);
  }

  /** They have given up something of this worth. Says how much of it was stolen. */
  writeOff(player: Creature, worth: number): number {
    const { variables } = player.sheet.story;
    const loot = lootOf(player);
    if (loot > worth) variables.set(LOOT, loot - worth);
    else variables.delete(LOOT);
    return Math.min(loot, worth);
  }

  private noteDrop(player: Creature, worth: number): void {
    const { x, y, tile, identity: thief } = player;
    if (lootOf(player) === 0) return;
    this.drops.push({ x, y, tile, thief, worth: Math.min(worth, lootOf(player)) });
    if (this.drops.length > MAX_DROPS) this.drops.shift();
    this.noteDrops("stolen", player);
  }

  private noteTaking(player: Creature, worth: number): void {
    let left = worth;
    for (const drop of this.drops.filter((each) => tilesApart(player, each) <= this.zone.rules.reach)) {
      const part = Math.min(left, drop.worth);
      left -= part;
      drop.worth -= part;
      if (part > 0) this.noteDrops("stolen", player);
      if (drop.thief !== player.identity) this.noteLoot(player, part);
    }
  }

  private accept(npc: Creature, giver: Creature, item: Item | undefined, worth: number, honest: number): void {
    const { standings, npcMemory } = this.zone;
    const { faction } = npc;
    if (!faction) return;
    const { opinions } = giver.sheet.story;
    // What is past the top buys nothing, so its loss must cost nothing.
    const opinion = Math.min(honest * faction.traits.gift, MAX_OPINION - faction.opinionIn(opinions));
    if (opinion <= 0) return;
    const { gifts } = npcMemory.of(npc);
    const isLike = (other: Gift) =>
      other.giver.identity === giver.identity &&
      other.item === item?.kind &&
      other.faction === faction.id &&
      other.shifts;
    if (!gifts.some(isLike))
      gifts.push({
        giver: acquaintanceOf(giver),
        faction: faction.id,
        item: item?.kind,
        amount: 0,
        opinion: 0,
        shifts: {},
      });
    const gift = gifts.find(isLike)!;
    gift.amount += item ? 1 : worth;
    gift.opinion += opinion;
    if (gifts.length > MAX_GIFTS) this.useUp(npc, gifts.shift()!);
    const shifts = new Map(Object.entries(gift.shifts!));
    for (const [each, share] of standings.spread(faction, opinion)) {
      const before = each.opinionIn(opinions);
      standings.shift(giver, each, share);
      shifts.set(each.id, (shifts.get(each.id) ?? 0) + each.opinionIn(opinions) - before);
    }
    gift.shifts = Object.fromEntries(shifts);
    keepMemories(npc, this.zone);
  }

  private useUp(npc: Creature, { item: kind, amount }: Gift): void {
    const { inventories } = this.zone;
    const { coinValues } = this.zone.rules;
    const bag = inventories.bagOf(npc);
    const given = inventories.pickedUpBy(npc).filter((item) => item.kind === kind);
    for (const item of given.slice(0, amount)) inventories.remove(npc, item);
    if (kind === undefined) pay(bag, Math.min(amount, wealthOf(bag, coinValues)), coinValues);
  }

  /** What a script has taken from it is gone for good, and undoes nothing. */
  private undoAll(npc: Creature): void {
    const { inventories, npcMemory } = this.zone;
    if (npcMemory.giftsTo(npc).length === 0) return;
    for (const { kind } of inventories.pickedUpBy(npc)) this.undo(npc, kind, 1);
    this.undo(npc, undefined, wealthOf(inventories.bagOf(npc), this.zone.rules.coinValues));
  }

  /** The latest gifts of that item, or of coins, go first. */
  private undo(npc: Creature, item: string | undefined, amount: number): void {
    const { npcMemory, standings, pendingReputation } = this.zone;
    const gifts = npcMemory.giftsTo(npc);
    let left = amount;
    for (const gift of gifts.filter((each) => each.item === item).reverse()) {
      const part = Math.min(left, gift.amount);
      const share = part / gift.amount;
      const [faction, opinion] = [standings.factions.get(gift.faction), gift.opinion * share];
      left -= part;
      gift.amount -= part;
      gift.opinion -= opinion;
      if (gift.amount === 0) gifts.splice(gifts.indexOf(gift), 1);
      if (faction && !gift.shifts) pendingReputation.charge(gift.giver, faction, -opinion);
      // Only what it really did is undone, or an enemy whose opinion could fall no further would gain by it.
      for (const [id, shift] of Object.entries(gift.shifts ?? {})) {
        const judge = standings.factions.get(id);
        gift.shifts![id] = shift * (1 - share);
        if (judge) pendingReputation.chargeAlone(gift.giver, judge, -shift * share);
      }
    }
    if (left < amount) keepMemories(npc, this.zone);
  }
}
