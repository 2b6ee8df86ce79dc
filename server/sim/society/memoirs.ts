import type { Creature, Identity } from "../body/creature.js";
import { UNCONSCIOUS } from "../body/sheet.js";
import { FULL } from "../body/vital.js";
import type { Arena } from "../combat/arena.js";
import type { Inventories } from "../items/inventories.js";
import type { Day } from "../kernel/day.js";
import { Signal } from "../kernel/signal.js";
import type { Assignment, Value } from "../kernel/variables.js";

const MAX_RUMOURS = 5;
const MAX_GRUDGES = 50;

export const CRIMES = ["murder", "assault", "theft"] as const;

/** What an NPC knows of a crime. */
export interface Rumour {
  /** The same for all who know of that crime. */
  readonly id: string;
  readonly crime: (typeof CRIMES)[number];
  readonly victim: string;
  /** Absent unless someone saw who did it. */
  readonly culprit?: { readonly identity: Identity; readonly name: string };
  readonly time: number;
  readonly wasSeen: boolean;
}

/** Something stolen, which is not there to steal again `until` then. */
interface Loss {
  /** Absent for the coins in its pockets. */
  readonly item?: string;
  readonly until: number;
}

interface Memoir {
  rumours: Rumour[];
  losses: Loss[];
}

/** The JSON in which a person takes all this from zone to zone. It is saved, so a change to it needs a migration. */
interface PersonRecord extends Memoir {
  grudges: Identity[];
  hurt?: { health: number; time: number };
  wakesAt?: number;
}

interface Scene extends Arena {
  readonly inventories: Inventories;
  readonly day: Day;
  readonly memory: {
    read(holder: "world", key: string): Value | undefined;
    write(holder: "world", key: string, assignment: Assignment): void;
  };
}

const BLANK = JSON.stringify({ rumours: [], grudges: [], losses: [] });
const keyOf = ({ id }: Creature) => `memoir:${id}`;

/** What NPCs have seen, heard and suffered. A person's is kept among the world's variables. */
export class Memoirs {
  /** An NPC has come to know of a crime, or has arrived knowing of one. */
  readonly learned = new Signal<Creature>();
  private readonly all = new WeakMap<Creature, Memoir>();

  constructor(private readonly scene: Scene) {}

  rumoursOf(npc: Creature): Rumour[] {
    return this.all.get(npc)?.rumours.filter((rumour) => this.isFresh(rumour)) ?? [];
  }

  /** One that names the culprit is news to those who knew only of the crime. */
  isNewsTo(npc: Creature, rumour: Rumour): boolean {
    if (!this.isFresh(rumour)) return false;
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
      { ...rumour, crime, culprit: rumour.culprit ?? same?.culprit },
    ];
    this.of(npc).rumours = rumours.sort((a, b) => a.time - b.time).slice(-MAX_RUMOURS);
    this.keep(npc);
    this.learned.emit(npc);
  }

  hasEmptyPockets(npc: Creature): boolean {
    return this.of(npc).losses.some(({ item }) => item === undefined);
  }

  noteLoss(npc: Creature, loss: Loss): void {
    this.of(npc).losses.push(loss);
    this.keep(npc);
  }

  /** It gets back what was stolen long enough ago. Only a thief can tell, so this waits for the next. */
  restock(npc: Creature): void {
    const { kernel, inventories } = this.scene;
    const memoir = this.of(npc);
    for (const { item, until } of memoir.losses)
      if (item !== undefined && until <= kernel.now) inventories.replace(npc, item);
    memoir.losses = memoir.losses.filter(({ until }) => until > kernel.now);
  }

  keep(npc: Creature): void {
    const { kernel, memory } = this.scene;
    if (npc.lastingId === undefined || npc.dead) return;
    const health = npc.health.at(kernel.now);
    const record: PersonRecord = {
      rumours: this.rumoursOf(npc),
      grudges: npc.remembered.slice(-MAX_GRUDGES),
      losses: this.of(npc).losses.filter(({ until }) => until > kernel.now),
      hurt: health < FULL ? { health, time: kernel.now } : undefined,
      wakesAt: npc.wakesAt,
    };
    const to = JSON.stringify(record);
    if (to !== (memory.read("world", keyOf(npc)) ?? BLANK)) memory.write("world", keyOf(npc), { to });
  }

  /** For a person who is about to arrive. */
  recall(npc: Creature): void {
    const { memory, inventories, kernel } = this.scene;
    const text = memory.read("world", keyOf(npc));
    if (text === undefined) return;
    const { grudges, hurt, wakesAt = 0, ...memoir }: PersonRecord = JSON.parse(`${text}`);
    this.all.set(npc, memoir);
    if (memoir.rumours.length > 0) this.learned.emit(npc);
    for (const identity of grudges) npc.remember({ identity });
    if (hurt) npc.health.set(hurt.health, Math.min(hurt.time, kernel.now));
    if (wakesAt > kernel.now)
      npc.sheet.boons.set(UNCONSCIOUS, { name: UNCONSCIOUS, curse: true, state: "stunned", until: wakesAt });
    memoir.losses = memoir.losses.filter(({ until }) => until > kernel.now);
    for (const { item } of memoir.losses) {
      const bag = inventories.bagOf(npc);
      const stolen = [...bag.items].find((each) => each.kind === item && !bag.isEquipped(each));
      if (stolen) bag.items.delete(stolen);
    }
  }

  /** The dead forget. */
  erase(npc: Creature): void {
    if (this.scene.memory.read("world", keyOf(npc)) !== undefined)
      this.scene.memory.write("world", keyOf(npc), { to: BLANK });
  }

  /** A rumour is forgotten after a day. */
  private isFresh({ time }: Rumour): boolean {
    return time > this.scene.kernel.now - this.scene.day.dayLength * 1000;
  }

  private of(npc: Creature): Memoir {
    return this.all.get(npc) ?? this.all.set(npc, { rumours: [], losses: [] }).get(npc)!;
  }
}
