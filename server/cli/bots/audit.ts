import { addTo } from "../../sim/core/lists.js";
import type { Variables } from "../../sim/core/variables.js";
import { recordedId } from "../../sim/features/factions/npc-memory.js";
import type { BagRecord } from "../../sim/features/items/bag.js";
import type { CharacterRecord } from "../../sim/features/players/records.js";
import { isPostgres } from "../../store/database.js";
import type { Database, Tables } from "../../store/tables.js";
import { readVariables } from "../../store/zone-save.js";
import type { Bot } from "./bot.js";

/** A kind of coin or item of which one quest gives `count`, and which nothing else makes or takes. */
export interface Conserved {
  quest: string;
  kind: string;
  count: number;
}

type HeldBag = [holder: string, bag: BagRecord];

export interface Save {
  /** By name. */
  characters: Map<string, CharacterRecord>;
  /** Those of characters, NPCs and shops, and those on the ground. */
  bags: HeldBag[];
  facts: Tables["zone_facts"][];
  variables: Variables;
  /** By zone. */
  itemsMade: Map<string, number>;
}

/** Reads one consistent snapshot, so the server can keep running. */
export function readSave(db: Database, location: string): Promise<Save> {
  const transaction = isPostgres(location) ? db.transaction().setIsolationLevel("repeatable read") : db.transaction();
  return transaction.execute(async (trx) => {
    const rows = await trx
      .selectFrom("characters")
      .innerJoin("accounts", "accounts.id", "characters.id")
      .select(["name", "data"])
      .where("data", "is not", null)
      .execute();
    const facts = await trx.selectFrom("zone_facts").selectAll().execute();
    const variables = await readVariables(trx);
    const zones = await trx.selectFrom("zones").select(["id", "items_made"]).execute();
    const characters = new Map(rows.map(({ name, data }) => [name, JSON.parse(data!) as CharacterRecord]));
    const bags = [
      ...[...characters].map(([name, { bag }]): HeldBag => [name, bag]),
      ...facts.flatMap(bagsInFact),
      ...bagsOfPeople(variables),
    ];
    return {
      characters,
      bags,
      facts,
      variables,
      itemsMade: new Map(zones.map(({ id, items_made }) => [id, items_made])),
    };
  });
}

/** A snapshot is left out, because it is saved with the facts of the same moment. */
function bagsInFact({ zone, key, data }: Tables["zone_facts"]): HeldBag[] {
  if (key.startsWith("tile ")) return (JSON.parse(data) as BagRecord[]).map((bag) => [`${zone} ${key}`, bag]);
  if (!key.startsWith("post ")) return [];
  const [{ npc, parts }] = JSON.parse(data);
  const bags: HeldBag[] = [
    [`${zone} ${npc?.id}`, npc?.parts?.bag],
    [`the shop of ${zone} ${key}`, parts?.stock?.secondHand],
  ];
  return bags.filter(([, bag]) => bag);
}

function bagsOfPeople(variables: Variables): HeldBag[] {
  return [...variables].flatMap(([key, record]): HeldBag[] => {
    const id = recordedId(key);
    const goods = id && JSON.parse(`${record}`).goods;
    return goods ? [[id, goods]] : [];
  });
}

/** The faults that show in the save alone. */
export function faultsIn({ characters, bags, itemsMade }: Save, conserved: readonly Conserved[] = []): string[] {
  const keys = bags.map(([holder, { items }]): [string, string[]] => [holder, items.map(({ key }) => key)]);
  const faults = duplicatesIn(keys).map((fault) => `${fault} in the save`);
  for (const key of keys.flatMap(([, held]) => held)) {
    const [, zone = "", number] = /^(.*):(\d+)$/.exec(key) ?? [];
    if (!(Number(number) <= (itemsMade.get(zone) ?? 0))) faults.push(`duplicate: the key ${key} will be given again`);
  }
  for (const { quest, kind, count } of conserved) {
    const made = count * [...characters.values()].filter(({ finished }) => finished.includes(quest)).length;
    const found = totalOf(bags, kind);
    if (found !== made)
      faults.push(`${found > made ? "duplicate" : "loss"}: the save has ${found} ${kind}, and ${quest} gave ${made}`);
  }
  return faults;
}

/** How many there are of a kind of item or coin. */
export const totalOf = (bags: readonly HeldBag[], kind: string): number =>
  bags.reduce((total, [, bag]) => total + countIn(bag, kind), 0);

const countIn = ({ items, coins }: BagRecord, kind: string) =>
  items.filter((item) => item.kind === kind).length + (coins.find(([coin]) => coin === kind)?.[1] ?? 0);

/** Looks for one item in two places, in what the bots are shown. */
export class DuplicateFinder {
  private suspects = new Set<string>();
  private takenAt = 0;

  /**
   * During play, a receiver can see a gift before the giver sees it go. So a duplicate counts only if the last check
   * found it too, and both bags have been updated since.
   */
  duringPlay(bots: readonly Bot[]): string[] {
    const current = bots.filter(({ books }) => books.currentAt > this.takenAt);
    const found = duplicatesIn(current.map(({ game, books }) => [game.id, books.ledger.told!.items.keys()]));
    const confirmed = found.filter((duplicate) => this.suspects.has(duplicate));
    this.suspects = new Set(found);
    this.takenAt = performance.now();
    return confirmed;
  }

  /** With every bot still and up to date, the ground that they see can be counted too. */
  atRest(bots: readonly Bot[]): string[] {
    const holders = new Map<string, Iterable<string>>();
    for (const { game } of bots) {
      const { zone, loot } = game.room.state;
      holders.set(game.id, game.bag?.items.keys() ?? []);
      for (const [id, { items }] of loot) holders.set(`${zone} ${id}`, items.keys());
    }
    return duplicatesIn(holders);
  }
}

/** Describes each item that has more than one holder. */
function duplicatesIn(holders: Iterable<[holder: string, keys: Iterable<string>]>): string[] {
  const byKey = new Map<string, string[]>();
  for (const [holder, keys] of holders) for (const key of keys) addTo(byKey, key, holder);
  return [...byKey].flatMap(([key, all]) => (all.length > 1 ? `duplicate: ${key} is with ${all.join(" and ")}` : []));
}
