import { entriesOf, type LootTable, sharesOf } from "../../sim/features/loot/loot-table.js";
import type { Checked, Reader } from "../reader.js";

const MAX_NESTING = 32;
const MAX_ROLLS = 1000;

/** Refuses tables that hold themselves, nest too deep, or could make one death roll too much. */
export class TableChecker {
  private readonly sizes = new Map<LootTable, { rolls: number; depth: number }>();
  private readonly open: LootTable[] = [];

  constructor(
    private readonly reader: Reader,
    private readonly tables: ReadonlyMap<string, Checked<LootTable> | undefined>,
  ) {}

  check(file: Checked<LootTable>): { rolls: number; depth: number } {
    const { value: table, at } = file;
    const known = this.sizes.get(table);
    if (known) return known;
    const refuse = (message: string) => this.reader.report(at(["loot"]), message) ?? { rolls: 0, depth: 0 };
    const tooDeep = `tables may nest ${MAX_NESTING} deep. Flatten some of them.`;
    if (this.open.includes(table))
      return refuse("this table holds itself, directly or through others. Remove one entry.");
    if (this.open.length > MAX_NESTING) return refuse(tooDeep);

    this.open.push(table);
    let size = { rolls: 0, depth: 0 };
    for (const [source] of entriesOf(table)) {
      let most = 0;
      for (const [id] of typeof source === "function" ? [] : sharesOf(source)) {
        const inner = this.tables.get(id);
        const { rolls, depth } = inner ? this.check(inner) : { rolls: 0, depth: -1 };
        most = Math.max(most, rolls);
        size.depth = Math.max(size.depth, depth + 1);
      }
      size.rolls += 1 + most;
    }
    this.open.pop();
    if (size.depth > MAX_NESTING) size = refuse(tooDeep);
    if (size.rolls > MAX_ROLLS) size = refuse(`one death could roll over ${MAX_ROLLS} entries here. Use fewer.`);
    this.sizes.set(table, size);
    return size;
  }
}
