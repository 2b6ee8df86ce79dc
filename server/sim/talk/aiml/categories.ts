import type { Category, Template } from "./template.js";

type Packed = [pattern: string, that: string, topic: string, file: number, line: number, template: Template];

const PAGE_BYTES = 2 ** 18;
const FIRST_PAGE_BYTES = 2 ** 12;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Categories as UTF-8 JSON outside the heap. Most are never used, and each is unpacked when it first is. */
export class Categories {
  private readonly files: string[] = [];
  private readonly pages: Uint8Array[] = [new Uint8Array(FIRST_PAGE_BYTES)];
  private used = 0;
  /** The page, start and end of each category. */
  private readonly places: number[] = [];
  private readonly unpacked = new Map<number, Category>();

  /** Returns the category's number. */
  add({ pattern, that, topic, file, line, template }: Category): number {
    if (this.files.at(-1) !== file) this.files.push(file);
    const json = JSON.stringify([pattern, that, topic, this.files.length - 1, line, template] satisfies Packed);
    const mostBytes = json.length * 3;
    const { length } = this.pages.at(-1)!;
    if (this.used + mostBytes > length) {
      this.pages.push(new Uint8Array(Math.max(mostBytes, Math.min(length * 2, PAGE_BYTES))));
      this.used = 0;
    }
    const start = this.used;
    this.used += encoder.encodeInto(json, this.pages.at(-1)!.subarray(start)).written;
    return this.places.push(this.pages.length - 1, start, this.used) / 3 - 1;
  }

  get(index: number): Category {
    let category = this.unpacked.get(index);
    if (!category) {
      const [page, start, end] = this.places.slice(index * 3, index * 3 + 3);
      const packed: Packed = JSON.parse(decoder.decode(this.pages[page!]!.subarray(start, end)));
      const [pattern, that, topic, file, line, template] = packed;
      category = { pattern, that, topic, file: this.files[file]!, line, template };
      this.unpacked.set(index, category);
    }
    return category;
  }
}
