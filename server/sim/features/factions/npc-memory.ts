import type { Creature, Identity } from "../../core/creatures/creature.js";
import { type Grudge, isSettled } from "../../core/creatures/grudge.js";
import { FULL, UNCONSCIOUS } from "../../core/creatures/sheet.js";
import type { Needs } from "../../core/needs.js";
import { Signal } from "../../core/signal.js";
import type { Share } from "../combat/damage.js";
import { Bag, type BagRecord, fillBag, recordOfBag } from "../items/bag.js";
import { type Acquaintance, grievanceIn, isAbout, type Offence, type Rumour } from "./standings.js";

const MAX_RUMOURS = 5;
const MAX_GRUDGES = 50;

/** Something stolen, which is not there to steal again `until` then. */
export interface Loss {
  /** Absent for the coins in its pockets. */
  readonly item?: string;
  readonly until: number;
}

/** All that one player has given an NPC of one item, or of coins, and the opinion that it bought. */
export interface Gift {
  readonly giver: Acquaintance;
  readonly faction: string;
  readonly item?: string;
  /** How many, or for coins their worth. */
  amount: number;
  opinion: number;
  /** What that did to the opinion of each faction, its own among them. Older saves lack it. */
  shifts?: Record<string, number>;
}

interface Memories {
  rumours: Rumour[];
  losses: Loss[];
  gifts: Gift[];
  /** The assault that it lies unconscious from. */
  knockout?: Offence;
}

/** The JSON in which a person takes all this from zone to zone. It is saved, so only optional keys may be added. */
interface PersonRecord extends Omit<Memories, "gifts"> {
  /** Older saves have only identities, which are grudges of their own side. */
  grudges: (string | Grudge)[];
  hurt?: { health: number; time: number; shares?: [Identity, Share][] };
  wakesAt?: number;
  gifts?: Gift[];
  /** What they carry and were not made with, once they have had anything of a player's. */
  goods?: BagRecord;
}

/** Each is about someone whose goods have changed. */
const HANDLINGS = ["gave", "dropped", "took", "gained", "lost", "paid"] as const;
const BLANK = JSON.stringify({ rumours: [], grudges: [], losses: [] });
const PREFIX = "memoir:";
const keyOf = ({ id }: Creature) => PREFIX + id;

/** What NPCs have seen, heard, suffered and been given. A person's is kept among the world's variables. */
export class NpcMemory {
  /** An NPC has come to know of a crime, or has arrived knowing of one. */
  readonly learned = new Signal<Creature>();
  private readonly all = new WeakMap<Creature, Memories>();
  /** The record that each person arrived with, until this zone has written one of its own. */
  private readonly arrivedWith = new WeakMap<Creature, string>();

  constructor(private readonly zone: Needs<"factions">) {
    const { inventories, kernel, population } = zone;
    inventories.received.on(({ receiver }) => this.keepSoon(receiver));
    for (const type of HANDLINGS) kernel.events.on(type, ({ who }) => this.keepSoon(population.npcs.get(who)));
  }

  /** Call `keep` after changing it. */
  of(npc: Creature): Memories {
    return this.all.get(npc) ?? this.all.set(npc, { rumours: [], losses: [], gifts: [] }).get(npc)!;
  }

  giftsTo(npc: Creature): Gift[] {
    return this.all.get(npc)?.gifts ?? [];
  }

  rumoursOf(npc: Creature): Rumour[] {
    return this.all.get(npc)?.rumours.filter((rumour) => this.isLive(rumour, npc)) ?? [];
  }

  /** A rumour that names the culprit is news to those who knew only of the crime. A victim is never told of it. */
  isNewsTo(npc: Creature, rumour: Rumour): boolean {
    if (!this.isLive(rumour, npc) || (!rumour.wasSeen && isAbout(npc, rumour))) return false;
    const known = this.rumoursOf(npc);
    const isCrowdedOut = known.length >= MAX_RUMOURS && known.every(({ time }) => time >= rumour.time);
    const same = known.find(({ id }) => id === rumour.id);
    return same
      ? Boolean((rumour.culprit && !same.culprit) || (rumour.crime === "murder" && same.crime !== "murder"))
      : !isCrowdedOut;
  }

  learn(npc: Creature, rumour: Rumour): void {
    const known = this.rumoursOf(npc);
    const same = known.find(({ id }) => id === rumour.id);
    const crime = same?.crime === "murder" ? same.crime : rumour.crime;
    const rumours = [
      ...known.filter((other) => other !== same),
      { ...rumour, crime, culprit: rumour.culprit ?? same?.culprit, grievance: rumour.grievance ?? same?.grievance },
    ];
    this.of(npc).rumours = rumours.sort((a, b) => a.time - b.time).slice(-MAX_RUMOURS);
    this.keep(npc);
    this.learned.emit(npc);
  }

  keep(npc: Creature): void {
    const { kernel, memory, damage } = this.zone;
    if (npc.lastingId === undefined || npc.dead || !npc.present) return;
    const health = npc.health.at(kernel.now);
    const { losses, gifts, knockout } = this.of(npc);
    const record: PersonRecord = {
      rumours: this.rumoursOf(npc),
      grudges: npc.grudges.slice(-MAX_GRUDGES),
      losses: losses.filter(({ until }) => until > kernel.now),
      hurt: health < FULL ? { health, time: kernel.now, shares: damage.sharesIn(npc) } : undefined,
      wakesAt: npc.wakesAt,
      knockout: npc.isUnconscious ? knockout : undefined,
      gifts: gifts.length > 0 ? gifts : undefined,
      goods: this.goodsOf(npc),
    };
    const to = JSON.stringify(record);
    if (to === this.storedFor(npc)) return;
    this.arrivedWith.delete(npc);
    memory.write("world", keyOf(npc), { to });
  }

  /** For a person who is about to arrive. */
  recall(npc: Creature): void {
    const { kernel, damage } = this.zone;
    const { rumours, knockout, grudges, hurt, wakesAt = 0 } = this.recallGoods(npc);
    Object.assign(this.of(npc), { rumours, knockout });
    if (rumours.length > 0) this.learned.emit(npc);
    for (const grudge of grudges)
      npc.bear(typeof grudge === "string" ? { identity: grudge, side: npc.side, pardons: 0 } : grudge);
    if (hurt) {
      npc.health.set(hurt.health, Math.min(hurt.time, kernel.now));
      damage.restoreShares(npc, hurt.shares);
    }
    if (wakesAt > kernel.now)
      npc.sheet.boons.set(UNCONSCIOUS, { name: UNCONSCIOUS, curse: true, state: "stunned", until: wakesAt });
  }

  /** A person may get here from another process before their record does. What they carry is then put right. */
  responsesTo(key: string): (() => void)[] {
    const { inventories, population } = this.zone;
    const npc = key.startsWith(PREFIX) && population.npcs.get(key.slice(PREFIX.length));
    if (!npc || !this.arrivedWith.has(npc) || this.arrivedWith.get(npc) === this.storedFor(npc)) return [];
    const putRight = () => {
      inventories.assign(npc, inventories.outfit(npc, new Bag()));
      this.recallGoods(npc);
      population.changed.emit(npc);
    };
    return [putRight];
  }

  /** The dead forget. */
  erase(npc: Creature): void {
    if (this.storedFor(npc) !== BLANK) this.zone.memory.write("world", keyOf(npc), { to: BLANK });
  }

  private storedFor(npc: Creature): string {
    return `${this.zone.memory.read("world", keyOf(npc)) ?? BLANK}`;
  }

  /** For a person who has only their starting items. It returns their whole record. */
  private recallGoods(npc: Creature): PersonRecord {
    const { inventories, kernel } = this.zone;
    const text = this.storedFor(npc);
    const record: PersonRecord = JSON.parse(text);
    const losses = record.losses.filter(({ until }) => until > kernel.now);
    this.arrivedWith.set(npc, text);
    Object.assign(this.of(npc), { losses, gifts: record.gifts ?? [] });
    for (const { item } of losses) {
      const bag = inventories.bagOf(npc);
      const stolen = [...bag.items].find((each) => each.kind === item && !bag.isEquipped(each));
      if (stolen) bag.items.delete(stolen);
    }
    if (record.goods) fillBag(inventories.bagOf(npc), record.goods, this.zone.content.items).hasBelongings = true;
    return record;
  }

  /** A rumour is forgotten after a day, or when its culprit is about and has settled for it. */
  private isLive(rumour: Rumour, npc: Creature): boolean {
    const { kernel, day, population } = this.zone;
    const culprit = rumour.culprit && population.playerWith(rumour.culprit.identity);
    if (culprit && isSettled(grievanceIn(rumour, npc), culprit)) return false;
    return rumour.time > kernel.now - day.dayLength * 1000;
  }

  /** A player's loss and a person's gain are saved together. */
  private keepSoon(npc: Creature | undefined): void {
    if (npc?.lastingId !== undefined && !npc.isPlayer) this.zone.kernel.scheduler.after(0, () => this.keep(npc));
  }

  private goodsOf(npc: Creature): BagRecord | undefined {
    const { inventories } = this.zone;
    const bag = inventories.findBag(npc);
    if (!bag?.hasBelongings) return undefined;
    const record = recordOfBag(bag, inventories.pickedUpBy(npc));
    return record.items.length + record.coins.length > 0 ? record : undefined;
  }
}
