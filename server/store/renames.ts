import { setImmediate } from "node:timers/promises";
import type { Transaction } from "kysely";
import { nounOf } from "../loading/renames.js";
import type { Definitions } from "../sim/core/definitions.js";
import { Character } from "../sim/features/players/character.js";
import { type CharacterRecord, restoreCharacter } from "../sim/features/players/records.js";
import type { RenamedKind, Renames } from "../sim/renames.js";
import { type Database, pagesOf, SNAPSHOT_KEY, type Tables } from "./tables.js";

/**
 * Moves the saved facts of a zone's former ids to it, and cancels their holders. The old `zones` rows stay, so that
 * item keys are not repeated if an old id is used again.
 */
export async function mergeRenamedZones(trx: Transaction<Tables>, zone: string, renames: Renames): Promise<void> {
  const ids = await trx.selectFrom("zones").select("id").orderBy("id").execute();
  for (const { id } of ids.filter(({ id }) => id !== zone && renames.idOf("zones", id) === zone)) {
    const { items_made } = await trx
      .updateTable("zones")
      .set({ holder: null })
      .where("id", "=", id)
      .returning("items_made")
      .executeTakeFirstOrThrow();
    await trx
      .updateTable("zones")
      .set({ items_made })
      .where("id", "=", zone)
      .where("items_made", "<", items_made)
      .execute();
    const theirs = trx.selectFrom("zone_facts").where("zone", "=", id);
    const ours = trx.selectFrom("zone_facts").where("zone", "=", zone);
    // A snapshot of either zone would hide what the other holds, so two that are joined open from their other facts.
    await trx
      .deleteFrom("zone_facts")
      .where("zone", "in", [id, zone])
      .where("key", "=", SNAPSHOT_KEY)
      .where((eb) => eb.and([ours, theirs].map((facts) => eb.exists(facts.select("key")))))
      .execute();
    const shared = await trx
      .deleteFrom("zone_facts")
      .where("zone", "=", zone)
      .where("key", "in", theirs.select("key"))
      .returning(["key", "data"])
      .execute();
    // Ground items and variables are both stored as lists. If two variables have one name, the later wins.
    for (const { key, data } of shared) {
      const old = await theirs.select("data").where("key", "=", key).executeTakeFirstOrThrow();
      await trx
        .updateTable("zone_facts")
        .set({ data: JSON.stringify([...JSON.parse(old.data), ...JSON.parse(data)]) })
        .where((eb) => eb.and({ zone: id, key }))
        .execute();
    }
    await trx.updateTable("zone_facts").set({ zone }).where("zone", "=", id).execute();
  }
}

/** Keeps a character on their tile when their zone is renamed. The old zone must have no holder. */
export async function keepTile(trx: Transaction<Tables>, id: string, from: string, to: string): Promise<void> {
  const row = await trx.selectFrom("characters").select(["zone", "data"]).where("id", "=", id).executeTakeFirst();
  const record: CharacterRecord | null = JSON.parse(row?.data ?? "null");
  if (row?.zone !== from || record?.at?.zone !== from) return;
  await trx
    .updateTable("characters")
    .set({ data: JSON.stringify({ ...record, at: { ...record.at, zone: to } }) })
    .where((eb) => eb.and({ id, zone: from }))
    .execute();
}

/** Few enough that no zone of a running server waits long. */
const ROWS_PER_PAGE = 250;
const MAX_WARNINGS = 20;

async function eachRow<Table extends keyof Tables>(db: Database, table: Table, visit: (row: Tables[Table]) => void) {
  for await (const rows of pagesOf(db, table, ROWS_PER_PAGE)) {
    for (const row of rows) visit(row);
    await setImmediate();
  }
}

/** A warning for each id that a save holds, and that the content has neither now nor `formerly`. It only reads. */
export async function lostIdWarnings(db: Database, content: Definitions): Promise<string[]> {
  const lost = new Map<string, [RenamedKind, string]>();
  const renames = content.renames.reporting((kind, id) => lost.set(`${kind} ${id}`, [kind, id]));
  await eachRow(db, "characters", ({ zone, data }) => {
    if (!data) return;
    const record: CharacterRecord = JSON.parse(data);
    const character = new Character("", renames.idOf("zones", zone));
    // Items are checked from their records, because creating one whose file has gone is slow.
    for (const { kind, parcelOf, variables } of record.bag.items.splice(0)) {
      renames.idOf("items", kind);
      if (parcelOf || variables) renames.recordOf({ parcelOf, variables });
    }
    restoreCharacter(character, record, content.items, 0);
    renames.followCharacter(character);
  });
  await eachRow(db, "zone_facts", ({ zone, key, data }) => {
    const [id, place] = [renames.idOf("zones", zone), /^place (.*)/s.exec(key)?.[1]];
    if (place !== undefined) renames.placeOf(id, place);
    renames.recordOf(JSON.parse(data), place === undefined ? "" : "variables");
  });
  await eachRow(db, "variables", ({ key, data }) => renames.variableOf(key, JSON.parse(data)));

  const warnings = [...lost.values()].sort().map(([kind, id]) => {
    const old = kind === "places" ? id.slice(id.indexOf("/") + 1) : id;
    return `The save holds the ${nounOf(kind)} "${id}", which the content no longer has. If it was renamed, give it the key formerly: "${old}". If it was removed, nothing need be done.`;
  });
  const more = warnings.splice(MAX_WARNINGS).length;
  return more > 0 ? [...warnings, `The save holds ${more} more ids that the content no longer has.`] : warnings;
}
