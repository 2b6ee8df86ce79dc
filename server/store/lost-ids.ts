import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { nounOf } from "../loading/renames.js";
import type { Definitions } from "../sim/core/definitions.js";
import { Character } from "../sim/features/players/players.js";
import type { RenamedKind } from "../sim/renames.js";
import { type CharacterRecord, restoreCharacter } from "./records.js";
import { type Database, TABLE_KEYS, type Tables } from "./tables.js";

/** Few enough that no zone of a running server waits long. */
const ROWS_PER_PAGE = 250;
const MAX_WARNINGS = 20;

async function eachRow<Table extends keyof Tables>(db: Database, table: Table, visit: (row: Tables[Table]) => void) {
  const keys: readonly string[] = TABLE_KEYS[table];
  const columns = sql.join(keys.map((key) => sql.ref(key)));
  for (let after = sql`true`; ; await setImmediate()) {
    const { rows } = await sql<Tables[Table]>`
      select * from ${sql.table(table)} where ${after} order by ${columns} limit ${sql.lit(ROWS_PER_PAGE)}`.execute(db);
    for (const row of rows) visit(row);
    if (rows.length < ROWS_PER_PAGE) return;
    after = sql`(${columns}) > (${sql.join(keys.map((key) => rows.at(-1)![key as keyof Tables[Table]]))})`;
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
    // Making an item whose file has gone is slow, and its record says as much.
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
