// The fields of a record.
const PORTAL = 0;
const COST = 1;
const PREVIOUS = 2;
const IS_SETTLED = 3;
const FIELDS = 4;

const EMPTY = -1;
const FIRST_SIZE = 256 * FIELDS;

/**
 * The cheapest way that one search has found through each pair of portals. Whichever side of a pair is reached
 * first, coming back through it gains nothing, so the two share a record.
 * It is a hash table: a `Map` of objects doubles the time of a search, and an array by portal would make each
 * search under way as large as the map.
 */
export class Visits {
  private records = new Int32Array(FIRST_SIZE).fill(EMPTY);
  private count = 0;

  get size(): number {
    return this.count;
  }

  clear(): void {
    this.records.fill(EMPTY);
    this.count = 0;
  }

  /** Records a way to `portal`, unless one as cheap is known or it is settled. Says whether it did. */
  improve(portal: number, cost: number, previous: number): boolean {
    const { records } = this;
    const at = find(records, portal);
    if (records[at + PORTAL] === EMPTY) this.count++;
    else if (records[at + COST]! <= cost || records[at + IS_SETTLED]) return false;
    records[at + PORTAL] = portal;
    records[at + COST] = cost;
    records[at + PREVIOUS] = previous;
    records[at + IS_SETTLED] = 0;
    if (this.count * FIELDS * 2 > records.length) this.grow();
    return true;
  }

  /** Makes the way to `portal` final and gives its cost, or -1 if it is final already or leads the other way. */
  settle(portal: number): number {
    const { records } = this;
    const at = find(records, portal);
    if (records[at + IS_SETTLED] || records[at + PORTAL] !== portal) return -1;
    records[at + IS_SETTLED] = 1;
    return records[at + COST]!;
  }

  costOf(portal: number): number {
    return this.records[find(this.records, portal) + COST]!;
  }

  previousOf(portal: number): number {
    return this.records[find(this.records, portal) + PREVIOUS]!;
  }

  private grow(): void {
    const old = this.records;
    const records = new Int32Array(old.length * 2).fill(EMPTY);
    for (let from = 0; from < old.length; from += FIELDS) {
      if (old[from + PORTAL] === EMPTY) continue;
      const to = find(records, old[from + PORTAL]!);
      for (let field = 0; field < FIELDS; field++) records[to + field] = old[from + field]!;
    }
    this.records = records;
  }
}

/** Where the record of a portal's pair is, or would go. */
function find(records: Int32Array, portal: number): number {
  const mask = records.length - 1;
  const pair = portal >> 1;
  // Pairs are numbered in runs, which the multiplication scatters.
  let at = (Math.imul(pair, 0x9e3779b1) >>> Math.clz32(mask)) & -FIELDS;
  while (records[at + PORTAL] !== EMPTY && records[at + PORTAL]! >> 1 !== pair) at = (at + FIELDS) & mask;
  return at;
}
