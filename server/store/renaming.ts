import type { Transaction } from "kysely";
import type { Renames } from "../sim/renames.js";
import type { CharacterRecord } from "./records.js";
import type { Tables } from "./tables.js";

/**
 * Moves the facts of the zones that this one was, and takes those from whoever held them. Their rows stay, so that an
 * id that comes back repeats no item's key.
 */
export async function inheritZones(trx: Transaction<Tables>, zone: string, renames: Renames): Promise<void> {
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
    const shared = await trx
      .deleteFrom("zone_facts")
      .where("zone", "=", zone)
      .where("key", "in", theirs.select("key"))
      .returning(["key", "data"])
      .execute();
    // Heaps and variables are both lists. Of two variables with one name, the later counts.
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

/** For a character whose zone has been renamed, and has no holder. They stay on their tile. */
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
