import { withRoom } from "./jump-points.js";

// The fields of a record. The cost is one more than the true one, so that 0 is none, and is negative once it is final.
const COST = 0;
const PREVIOUS = 1;
const FIELDS = 2;

const PAGE_SHIFT = 5;
const PAGE_POINTS = 1 << PAGE_SHIFT;
const PAGE_LENGTH = PAGE_POINTS * FIELDS;

/**
 * The cheapest way that one search has found to each point. Records are made a page at a time: a `Map` would double
 * the time of a search, and an array by point would make each search under way as large as the map.
 */
export class Visits {
  /** Where each page begins in `records`, or 0. */
  private starts: Int32Array = new Int32Array(16);
  /** The pages that are in use. */
  private pages: Int32Array = new Int32Array(16);
  private pageCount = 0;
  private records: Int32Array = new Int32Array(0);

  get size(): number {
    return this.records.length;
  }

  clear(): void {
    for (let index = 0; index < this.pageCount; index++) this.starts[this.pages[index]!] = 0;
    this.records.fill(0, 0, (this.pageCount + 1) * PAGE_LENGTH);
    this.pageCount = 0;
  }

  /** Records a way to `point`, unless one as cheap is known or it is settled. Says whether it did. */
  improve(point: number, cost: number, previous: number): boolean {
    const page = point >> PAGE_SHIFT;
    if (page >= this.starts.length || this.starts[page] === 0) this.addPage(page);
    const at = this.find(point);
    const { records } = this;
    if (records[at + COST] !== 0 && records[at + COST]! <= cost + 1) return false;
    records[at + COST] = cost + 1;
    records[at + PREVIOUS] = previous;
    return true;
  }

  /** Makes the way to `point` final and gives its cost, which is negative if it was final already. */
  settle(point: number): number {
    const at = this.find(point);
    const cost = this.records[at + COST]! - 1;
    this.records[at + COST] = -1;
    return cost;
  }

  previousOf(point: number): number {
    return this.records[this.find(point) + PREVIOUS]!;
  }

  private find(point: number): number {
    return this.starts[point >> PAGE_SHIFT]! + (point & (PAGE_POINTS - 1)) * FIELDS;
  }

  private addPage(page: number): void {
    this.starts = withRoom(this.starts, page + 1);
    this.pages = withRoom(this.pages, this.pageCount + 1);
    this.pages[this.pageCount++] = page;
    this.starts[page] = this.pageCount * PAGE_LENGTH;
    this.records = withRoom(this.records, (this.pageCount + 1) * PAGE_LENGTH);
  }
}
