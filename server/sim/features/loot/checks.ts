import type { Checked, Load } from "../../core/load.js";
import { entriesOf, type LootTable, lootTableSchema, sharesOf } from "./loot-table.js";

const MAX_NESTING = 32;
const MAX_ROLLS = 1000;

/** Refuses tables that hold themselves, nest too deep, or could make one death roll too much. */
export function checkLoot(load: Load): void {
  const tables = load.read("tables", lootTableSchema);
  const sizes = new Map<LootTable, { rolls: number; depth: number }>();
  const open: LootTable[] = [];
  for (const file of [...tables.values(), ...load.npcFiles.values()]) sizeOf(file);
  for (const { value, at } of load.npcFiles.values()) {
    for (const [index, entry] of value.loot.entries()) {
      if (typeof entry !== "object" || Array.isArray(entry) || Object.keys(entry).length > 1) continue;
      const message = 'in a list this number is a weight, not a chance. Write ["item", chance].';
      load.report(at(["loot", index]), message, "warning");
    }
  }

  function sizeOf(file: Checked<LootTable>): { rolls: number; depth: number } {
    const { value: table, at } = file;
    const known = sizes.get(table);
    if (known) return known;
    const refuse = (message: string) => load.report(at(["loot"]), message) ?? { rolls: 0, depth: 0 };
    const tooDeep = `tables may nest ${MAX_NESTING} deep. Flatten some of them.`;
    if (open.includes(table)) return refuse("this table holds itself, directly or through others. Remove one entry.");
    if (open.length > MAX_NESTING) return refuse(tooDeep);

    open.push(table);
    let size = { rolls: 0, depth: 0 };
    for (const [source] of entriesOf(table)) {
      let most = 0;
      for (const [id] of typeof source === "function" ? [] : sharesOf(source)) {
        const inner = tables.get(id);
        const { rolls, depth } = inner ? sizeOf(inner) : { rolls: 0, depth: -1 };
        most = Math.max(most, rolls);
        size.depth = Math.max(size.depth, depth + 1);
      }
      size.rolls += 1 + most;
    }
    open.pop();
    if (size.depth > MAX_NESTING) size = refuse(tooDeep);
    if (size.rolls > MAX_ROLLS) size = refuse(`one death could roll over ${MAX_ROLLS} entries here. Use fewer.`);
    sizes.set(table, size);
    return size;
  }
}
