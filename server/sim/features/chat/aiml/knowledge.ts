import { fold, LETTER, WORD } from "../../../core/text.js";
import type { InlineScript } from "../../../core/vocabulary.js";
import { Graph, type PatternPath } from "./graph.js";
import { CHAT_LIMITS } from "./limits.js";
import { Tables } from "./tables.js";
import type { Category, CategoryName, Template } from "./template.js";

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

const PLAIN = /^(?:[A-Z0-9]+|[*_])(?: (?:[A-Z0-9]+|[*_]))*$/;
// The # of C# is punctuation.
const TOKEN = new RegExp(String.raw`(<set>|<bot>)([^<]*)<\/\w+>|\*|(?<!${LETTER})[_#^](?!${LETTER})|\$?${WORD}`, "gu");

/** The fewest words that each wildcard takes. */
const WILDCARDS: ReadonlyMap<string, number> = new Map(Object.entries({ "#": 0, _: 1, "^": 0, "*": 1 }));

/** Each token is a wildcard, a word's key, `$` and a key, or `<set>` or `<bot>` and a name. */
export function tokensOf(pattern: string): string[] {
  if (pattern.length < 1000 && PLAIN.test(pattern)) return pattern.split(" ");
  return Array.from(pattern.matchAll(TOKEN), ([token, tag, name]) => (tag ? tag + name : fold(token)));
}

/** Whether one pattern of words and wildcards covers all of the keys. */
export function fits(tokens: readonly string[], keys: readonly string[]): boolean {
  let ends = [0];
  for (const token of tokens) {
    const fewest = WILDCARDS.get(token);
    if (fewest === undefined) {
      ends = ends.filter((end) => keys[end] === token).map((end) => end + 1);
    } else {
      const first = ends[0]! + fewest;
      ends = Array.from({ length: keys.length + 1 - first }, (_, index) => first + index);
    }
    if (ends.length === 0) return false;
  }
  return ends.includes(keys.length);
}

const ANYTHING = ["*"];

const hasPunctuation = ({ pattern, that, topic }: CategoryName) =>
  /[^\p{L}\p{N}\p{M} *_#^$]/u.test(`${pattern} ${that} ${topic}`.replace(/<[^>]*>/g, ""));

/** What a personality's files hold. The loader fills it, and then only a `Brain` reads it. */
export class Knowledge {
  readonly tables = new Tables();
  readonly graph = new Graph();
  readonly categories = new Categories();
  /** A hole is a clause that is never true and does nothing. */
  readonly clauses: (InlineScript | undefined)[] = [];
  /** How many categories can answer. */
  size = 0;

  /** Where another category matches the same, only one of the two is kept, and they are returned. */
  add(category: Category, path: PatternPath): { kept: Category; lost: Category } | undefined {
    const { graph, categories } = this;
    const node = graph.nodeFor(path);
    const address = graph.tree.valueAt(node);
    const earlier = address === undefined ? undefined : categories.get(address);
    // "I LIKE C++" is matched as "I LIKE C", but does not mean to replace it.
    if (earlier && hasPunctuation(category) && !hasPunctuation(earlier)) return { kept: earlier, lost: category };
    graph.tree.setValue(node, categories.add(category));
    if (!earlier) this.size++;
    return earlier && { kept: category, lost: earlier };
  }

  pathOf({ pattern, that, topic }: CategoryName): PatternPath {
    return [this.tokensOf(pattern), this.tokensOf(that), this.tokensOf(topic)];
  }

  private tokensOf(text: string): readonly string[] {
    return text === "*" ? ANYTHING : tokensOf(this.tables.likeInput(text));
  }
}

export const isUsable = (path: PatternPath) =>
  path.every(({ length }) => length > 0 && length <= CHAT_LIMITS.patternWords);
