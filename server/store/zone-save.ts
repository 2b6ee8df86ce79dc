import { randomUUID } from "node:crypto";
import { CompiledQuery, sql, type Transaction } from "kysely";
import type { Definitions } from "../sim/core/definitions.js";
import { type Change, type Check, changed, type Value, type Variables } from "../sim/core/variables.js";
import { isTally, type Renames } from "../sim/renames.js";
import { inSharedTransaction } from "./group-commit.js";
import { keepTile, mergeRenamedZones } from "./renames.js";
import { type Database, inChunks, ONE_ROW, precompiled, SNAPSHOT_KEY, type Tables } from "./tables.js";

/** Everything that changed in a zone since its last commit. It is one transaction, so no item is duplicated or lost. */
export interface Commit {
  /** Counts from 1, with no gaps. */
  number: number;
  time: number;
  itemsMade: number;
  characters: Tables["characters"][];
  /** By key. With no data, the fact is deleted. */
  facts: Map<string, string | undefined>;
  /** Changes to world variables, and what the zone relied on as it made them, in order. */
  assignments: [key: string, step: Change | Check][];
}

/** Another process has changed a world variable that a commit relied on. Nothing of the commit was written. */
export class Conflict extends Error {
  constructor(key: string) {
    super(`another process changed the world's variable "${key}" first`);
  }
}

const selectCharacter = precompiled((db, id: string) =>
  db
    .selectFrom("characters")
    .innerJoin("accounts", "accounts.id", "characters.id")
    .select(["zone", "data", "name", "role", "visit"])
    .where("characters.id", "=", id)
    .limit(ONE_ROW),
);

const selectZoneOf = precompiled((db, id: string) =>
  db.selectFrom("characters").select("zone").where("id", "=", id).limit(ONE_ROW),
);

/** Changes no row unless the commit is the holder's next. */
const countCommit = precompiled((db, id: string, holder: string, number: number, itemsMade: number, time: number) =>
  db
    .updateTable("zones")
    .set({ commits: number, items_made: itemsMade, time })
    .where((eb) => eb.and({ id, holder }))
    .where((eb) => eb(eb("commits", "+", 1), "=", number)),
);

/**
 * The right to write one zone and its characters. Taking it makes the commits of any earlier holder fail, even if that
 * process is frozen and does not know.
 */
export class ZoneSave {
  private constructor(
    private readonly db: Database,
    readonly zone: string,
    private readonly holder: string,
  ) {}

  static take(db: Database, zone: string, renames?: Renames) {
    const holder = randomUUID();
    return db.transaction().execute(async (trx) => {
      await trx
        .insertInto("zones")
        .values({ id: zone, holder, commits: 0, items_made: 0, time: 0 })
        .onConflict((on) => on.column("id").doUpdateSet({ holder, commits: 0 }))
        .execute();
      if (renames?.isEmpty === false) await mergeRenamedZones(trx, zone, renames);
      const { items_made: itemsMade } = await trx
        .selectFrom("zones")
        .select("items_made")
        .where("id", "=", zone)
        .executeTakeFirstOrThrow();
      const facts = await trx.selectFrom("zone_facts").select(["key", "data"]).where("zone", "=", zone).execute();
      return { save: new ZoneSave(db, zone, holder), itemsMade, facts };
    });
  }

  async readCharacter(id: string) {
    return (await selectCharacter(this.db, [id])).rows[0];
  }

  /**
   * Resolves to the saved values of the commit's variables, or to `false` if another holds the zone now. After any error
   * but a `Conflict`, send the same commit again: it is applied once.
   */
  write(commit: Commit): Promise<Variables | false> {
    const { db, zone, holder } = this;
    return inSharedTransaction(db, async (trx) => {
      const counted = await countCommit(db, [zone, holder, commit.number, commit.itemsMade, commit.time], trx);
      if (!counted.numAffectedRows) {
        const row = await trx.selectFrom("zones").select("holder").where("id", "=", zone).executeTakeFirst();
        const keys = commit.assignments.map(([key]) => key);
        return row?.holder === holder && readVariables(trx, keys);
      }
      await writeCharacters(trx, commit.characters);
      await writeFacts(trx, zone, commit.facts);
      return writeVariables(trx, commit.assignments);
    });
  }
}

export type TakenZone = Awaited<ReturnType<typeof ZoneSave.take>>;

/** A pruned guest has no row, and is skipped. */
async function writeCharacters(trx: Transaction<Tables>, characters: Commit["characters"]): Promise<void> {
  for (const rows of inChunks(characters)) {
    // Both databases read these placeholders, and Kysely would take longer to make them than the update takes.
    const values = rows.map((_, at) => `($${3 * at + 1}, $${3 * at + 2}, $${3 * at + 3})`);
    const update = `update characters set zone = saved.column2, data = saved.column3
      from (values ${values}) as saved where characters.id = saved.column1`;
    await trx.executeQuery(
      CompiledQuery.raw(
        update,
        rows.flatMap(({ id, zone, data }) => [id, zone, data]),
      ),
    );
  }
}

async function writeFacts(trx: Transaction<Tables>, zone: string, facts: Commit["facts"]): Promise<void> {
  for (const entries of inChunks([...facts])) {
    const keys = entries.map(([key]) => key);
    await trx.deleteFrom("zone_facts").where("zone", "=", zone).where("key", "in", keys).execute();
    const rows = entries.flatMap(([key, data]) => (data === undefined ? [] : [{ zone, key, data }]));
    if (rows.length > 0) await trx.insertInto("zone_facts").values(rows).execute();
  }
}

/** Rows are locked in the order of their keys, so that two zones never wait for each other. */
async function writeVariables(trx: Transaction<Tables>, assignments: Commit["assignments"]): Promise<Variables> {
  const keys = [...new Set(assignments.map(([key]) => key))].sort();
  const upsert = (names: string[], dataOf: (key: string) => string, kept: "variables.data" | "excluded.data") =>
    trx
      .insertInto("variables")
      .values(names.map((key) => ({ key, data: dataOf(key) })))
      .onConflict((on) => on.column("key").doUpdateSet({ data: sql.ref(kept) }));
  const values: Variables = new Map();
  // A variable that is not set needs a row too, or there would be nothing to lock.
  for (const chunk of inChunks(keys)) {
    const locking = upsert(chunk, () => "null", "variables.data");
    for (const { key, data } of await locking.returningAll().execute())
      if (data !== "null") values.set(key, JSON.parse(data));
  }
  for (const [key, step] of assignments) {
    if ("holds" in step && !step.holds(values.get(key))) throw new Conflict(key);
    const value = "holds" in step ? values.get(key) : changed(values.get(key), step);
    if (value === undefined) values.delete(key);
    else values.set(key, value);
  }
  for (const chunk of inChunks([...values.keys()]))
    await upsert(chunk, (key) => JSON.stringify(values.get(key)), "excluded.data").execute();
  for (const chunk of inChunks(keys.filter((key) => !values.has(key))))
    await trx.deleteFrom("variables").where("key", "in", chunk).execute();
  return values;
}

/** Reads all of them if no keys are given. */
export async function readVariables(db: Database, keys?: readonly string[]): Promise<Variables> {
  const all = db.selectFrom("variables").selectAll();
  const queries = keys ? [...inChunks(keys)].map((chunk) => all.where("key", "in", chunk)) : [all];
  const rows = (await Promise.all(queries.map((query) => query.execute()))).flat();
  return new Map(rows.map(({ key, data }) => [key, JSON.parse(data)]));
}

/** Updates renamed ids in world variables, and resolves to the changed keys. Safe in several processes at once. */
export async function renameVariables(db: Database, renames: Renames): Promise<string[]> {
  const isStale = ([key, value]: [string, Value]) => {
    const [keyNow, valueNow] = renames.variableOf(key, value);
    return keyNow !== key || valueNow !== value;
  };
  const stale = [...(await readVariables(db))].filter(isStale).map(([key]) => key);
  const rewritten = [...stale];
  for (const keys of inChunks(stale.sort()))
    await db.transaction().execute(async (trx) => {
      for (const row of await trx.deleteFrom("variables").where("key", "in", keys).returningAll().execute()) {
        const [key, value] = renames.variableOf(row.key, JSON.parse(row.data));
        rewritten.push(key);
        if (isTally(key)) await writeVariables(trx, [[key, { add: Number(value) }]]);
        else
          await trx
            .insertInto("variables")
            .values({ key, data: JSON.stringify(value) })
            .onConflict((on) => on.doNothing())
            .execute();
      }
    });
  return rewritten;
}

/**
 * The zone that a character is in. If the content no longer has it, the character moves to the zone's new id, or else
 * to the start zone, and the old zone's holder can no longer write to it.
 */
export async function locateCharacter(db: Database, id: string, { zones, world, renames }: Definitions) {
  const zone = (await selectZoneOf(db, [id])).rows[0]?.zone;
  if (zone === undefined) throw new Error(`there is no character ${id}`);
  if (zones.has(zone)) return zone;
  const currentId = renames.idOf("zones", zone);
  const destination = currentId === zone ? world.startZone : currentId;
  await db.transaction().execute(async (trx) => {
    await trx.updateTable("zones").set({ holder: null }).where("id", "=", zone).execute();
    if (currentId !== zone) await keepTile(trx, id, zone, currentId);
    // Its snapshot may hold this character, who would be in two places if the zone came back.
    else
      await trx
        .deleteFrom("zone_facts")
        .where((eb) => eb.and({ zone, key: SNAPSHOT_KEY }))
        .execute();
    await trx
      .updateTable("characters")
      .set({ zone: destination })
      .where((eb) => eb.and({ id, zone }))
      .execute();
  });
  return destination;
}
