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
  private readonly unpacked = new Map<number, Category>();

  /** Returns the category's address. A zero byte ends it. */
  add({ pattern, that, topic, file, line, template }: Category): number {
    if (this.files.at(-1) !== file) this.files.push(file);
    const json = JSON.stringify([pattern, that, topic, this.files.length - 1, line, template] satisfies Packed);
    const mostBytes = json.length * 3 + 1;
    const { length } = this.pages.at(-1)!;
    if (this.used + mostBytes > Math.min(length, PAGE_BYTES)) {
      this.pages.push(new Uint8Array(Math.max(mostBytes, Math.min(length * 2, PAGE_BYTES))));
      this.used = 0;
    }
    const address = (this.pages.length - 1) * PAGE_BYTES + this.used;
    this.used += encoder.encodeInto(json, this.pages.at(-1)!.subarray(this.used)).written + 1;
    return address;
  }

  get(address: number): Category {
    let category = this.unpacked.get(address);
    if (!category) {
      const bytes = this.pages[Math.floor(address / PAGE_BYTES)]!.subarray(address % PAGE_BYTES);
      const packed: Packed = JSON.parse(decoder.decode(bytes.subarray(0, bytes.indexOf(0))));
      const [pattern, that, topic, file, line, template] = packed;
      category = { pattern, that, topic, file: this.files[file]!, line, template };
      this.unpacked.set(address, category);
    }
    return category;
  }
}
