import type { Creature, Identity } from "../../core/creatures/creature.js";
import { type Grudge, isSettled } from "../../core/creatures/grudge.js";
import { FULL, UNCONSCIOUS } from "../../core/creatures/sheet.js";
import type { Needs } from "../../core/needs.js";
import { Signal } from "../../core/signal.js";
import type { Share } from "../combat/damage.js";
import { type BagRecord, fillBag, recordOfBag } from "../items/bag.js";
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
  /** The zone that has them. No other changes the record, but to take them over. */
  zone?: string;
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
export const recordKey = (id: string) => PREFIX + id;
export const recordedId = (key: string) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : undefined);

/** The part of a record that says who has which items. */
const propertyIn = ({ goods, gifts, losses }: PersonRecord) => JSON.stringify([goods, gifts, losses]);

/** What NPCs have seen, heard, suffered and been given. A person's is kept among the world's variables. */
export class NpcMemory {
  /** An NPC has come to know of a crime, or has arrived knowing of one. */
  readonly learned = new Signal<Creature>();
  private readonly all = new WeakMap<Creature, Memories>();
  /** Each person's property, as this zone last read or wrote it. */
  private readonly property = new WeakMap<Creature, string>();

  constructor(private readonly zone: Needs<"factions">) {
    const { inventories, kernel, population } = zone;
    inventories.received.on(({ receiver }) => this.keepSoon(receiver));
    for (const type of HANDLINGS) kernel.events.on(type, ({ who }) => this.keepSoon(population.npcs.get(who)));
  }

  /** Call `keep` after changing it. */
  of(npc: Creature): Memories {
    return this.all.get(npc) ?? this.all.set(npc, { rumours: [], losses: [], gifts: [] }).get(npc)!;
  }

  /** Unlike `of`, it makes none for an NPC that has none. */
  find(npc: Creature): Memories | undefined {
    return this.all.get(npc);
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
    const { kernel, damage } = this.zone;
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
    const property = propertyIn(record);
    if (property !== this.property.get(npc)) this.relyOnHolding(npc.id);
    this.property.set(npc, property);
    if (this.holderOf(npc.id) === this.zone.id) this.store(npc.id, record, this.zone.id);
  }

  /** The zone that has a person, as far as this process has heard. */
  holderOf(id: string): string | undefined {
    return this.recordOf(id).zone;
  }

  /** Takes a person for this zone. If their record is out of date here, the database undoes that. */
  claim(id: string): void {
    if (this.holderOf(id) !== this.zone.id) this.store(id, this.recordOf(id), this.zone.id);
  }

  /** Lets any zone claim a person, if this one has them. */
  release(id: string): void {
    const record = this.recordOf(id);
    if (record.zone === this.zone.id) this.store(id, record, undefined);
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

  /** The dead forget, and no zone has them. */
  erase({ id }: Creature): void {
    this.relyOnHolding(id);
    if (this.holderOf(id) === this.zone.id) this.zone.memory.swap(recordKey(id), undefined);
  }

  /** What has just happened to a person is saved only if the database agrees that this zone has them. */
  private relyOnHolding(id: string): void {
    const { memory } = this.zone;
    const key = recordKey(id);
    const [text, isHeld] = [memory.read("world", key), this.holderOf(id) === this.zone.id];
    memory.required.emit({ key, check: { holds: (stored) => isHeld && stored === text } });
  }

  private recordOf(id: string): PersonRecord {
    return JSON.parse(`${this.zone.memory.read("world", recordKey(id)) ?? BLANK}`);
  }

  private store(id: string, record: PersonRecord, zone: string | undefined): void {
    const text = JSON.stringify({ ...record, zone });
    this.zone.memory.swap(recordKey(id), text === BLANK ? undefined : text);
  }

  /** For a person who has only their starting items. It returns their whole record. */
  private recallGoods(npc: Creature): PersonRecord {
    const { inventories, kernel } = this.zone;
    const record = this.recordOf(npc.id);
    const losses = record.losses.filter(({ until }) => until > kernel.now);
    this.property.set(npc, propertyIn({ ...record, losses }));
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
