import { quoted } from "../report.js";
import type { Steps } from "../steps.js";
import { KEY_AHEAD, readKey, refuseKeyInList } from "./keys.js";
import { checkSize, LPML_LIMITS, type Size } from "./limits.js";
import { isQuote, type Scanner } from "./scanner.js";
import { readJoined } from "./strings.js";
import { type Entry, type IncludeNode, ITEMS_PER_STEP, type ListNode, type Node, type ObjectNode } from "./tree.js";
import { readWord } from "./words.js";

const INCLUDE = /^#\.{0,2}\//;
const INCLUDE_FROM_WINDOWS = /^.#\.{1,2}\\(?!\/).*\.(?:lpml|json5?).$/i;

/** Parses one file. It reads on after an error wherever it is clear what was meant. */
export class Parser {
  readonly includes: IncludeNode[] = [];
  readonly size: Size;
  private nesting = 0;

  constructor(private readonly scanner: Scanner) {
    this.size = { characters: scanner.text.length, values: 0, nesting: 0, includeDepth: 0 };
  }

  *parse(): Steps<Node> {
    const { scanner } = this;
    if (scanner.next() === "") scanner.fail(0, "The file holds no value. Write one, such as {}.");
    if (!isQuote(scanner.char) && scanner.sees(KEY_AHEAD)) {
      scanner.fail(scanner.offset, "Keys must stand between braces. Put { before the first and } after the last.");
    }
    const root = this.scalar(false) ?? (yield* this.container());
    if (scanner.next() !== "") {
      const advice = "Remove it, or look above for a bracket that closes too early.";
      scanner.fail(scanner.offset, `${scanner.shown} comes after the end of the file's value. ${advice}`);
    }
    return root;
  }

  /** Counts the next value, and reads it unless it is a container. Most are not, and so need no generator. */
  private scalar(isInList: boolean): Node | undefined {
    const { scanner } = this;
    const { char, offset: start } = scanner;
    if (++this.size.values > LPML_LIMITS.values) this.refuseSize();
    if (char === "{" || char === "[") return undefined;
    const value = isQuote(char) ? readJoined(scanner, isInList) : readWord(scanner, isInList);
    const end = scanner.offset;
    if (scanner.text[start + 1] === "#" && INCLUDE_FROM_WINDOWS.test(scanner.text.slice(start, end))) {
      scanner.error(start, 'The path of an include needs /, not a backslash. Write it like "#./parts/stats.lpml".');
    }
    // The text as written decides, because an escaped # is a plain one.
    if (typeof value !== "string" || scanner.text[start + 1] !== "#" || !INCLUDE.test(value)) {
      return { kind: "scalar", start, end, value };
    }
    const include: IncludeNode = { kind: "include", start, end, reference: value.slice(1), nesting: this.nesting };
    this.includes.push(include);
    return include;
  }

  private container(): Steps<Node> {
    return this.scanner.char === "{" ? this.object() : this.list();
  }

  private *list(): Steps<ListNode> {
    const start = this.open();
    const items: Node[] = [];
    while (this.hasMore(start, "]")) {
      const item = this.scalar(true) ?? (yield* this.container());
      if (items.push(item) % ITEMS_PER_STEP === 0) yield;
      this.commaInList(item);
    }
    return { kind: "list", start, end: this.scanner.offset, items };
  }

  private *object(): Steps<ObjectNode> {
    const start = this.open();
    const entries = new Map<string, Entry>();
    while (this.hasMore(start, "}")) {
      const key = this.keyWithValue(entries);
      if (key) {
        const node = this.scalar(false) ?? (yield* this.container());
        if (!entries.has(key.name)) entries.set(key.name, { start: key.start, end: key.end, node });
        if (entries.size % ITEMS_PER_STEP === 0) yield;
      }
      if (this.takeSeparator() || !key) continue;
      const { scanner } = this;
      if (!scanner.sees(KEY_AHEAD)) {
        const advice = "Put text in quotes, and a comma before each new key.";
        scanner.fail(scanner.offset, `${scanner.shown} cannot follow a value. ${advice}`);
      }
      scanner.error(scanner.offset, "A comma is missing before this key. Add one after the value before it.");
    }
    return { kind: "object", start, end: this.scanner.offset, entries };
  }

  /** Gives nothing if the entry lacks its value, which has then been reported. */
  private keyWithValue(entries: Map<string, Entry>) {
    const { scanner } = this;
    const key = readKey(scanner);
    if (!key) return undefined;
    const { name, start, end } = key;
    const earlier = entries.get(name);
    if (earlier) {
      const cause = `The key ${quoted(name)} is given twice, first on line ${scanner.lineAt(earlier.start)}.`;
      scanner.error(start, `${cause} Remove one of them.`);
    }
    if (",]}".includes(scanner.next()) || this.isAtKeyOnLaterLine(end)) {
      scanner.error(start, `The key ${quoted(name)} has no value. Write one after the colon, or remove the key.`);
      return undefined;
    }
    return key;
  }

  private isAtKeyOnLaterLine(since: number): boolean {
    const { scanner } = this;
    // One or two characters are the colon and a space, which spares the search on nearly every entry.
    if (scanner.offset - since <= 2 && scanner.text[scanner.offset - 1] !== "\n") return false;
    return scanner.hasLineBreakSince(since) && scanner.sees(KEY_AHEAD);
  }

  private commaInList(item: Node): void {
    const { scanner } = this;
    if (this.takeSeparator()) return;
    if (scanner.char === ":") refuseKeyInList(scanner, item.start);
    if (scanner.sees(KEY_AHEAD)) refuseKeyInList(scanner, scanner.offset);
    scanner.error(scanner.offset, "A comma is missing before this item. Add one after the item before it.");
  }

  /** Takes a comma. A closing bracket or the end of the file needs none, and is left for `hasMore`. */
  private takeSeparator(): boolean {
    const char = this.scanner.next();
    if (char === ",") this.scanner.offset++;
    return ",]}".includes(char);
  }

  private open(): number {
    this.size.nesting = Math.max(this.size.nesting, ++this.nesting);
    if (this.nesting > LPML_LIMITS.nesting) this.refuseSize();
    return this.scanner.offset++;
  }

  /** Moves to the next item or entry, or past the closing bracket. */
  private hasMore(start: number, closer: string): boolean {
    const { scanner } = this;
    while (scanner.next() === ",") scanner.error(scanner.offset++, "This comma follows no value. Remove it.");
    const { char } = scanner;
    if (char !== "" && char !== "]" && char !== "}") return true;
    const opener = scanner.text[start];
    if (char === "") scanner.fail(start, `This ${opener} is never closed. Add ${closer} where it ends.`);
    if (char !== closer) {
      const cause = `This ${char} does not match the ${opener} on line ${scanner.lineAt(start)}.`;
      scanner.fail(scanner.offset, `${cause} Close that with ${closer} first.`);
    }
    scanner.offset++;
    this.nesting--;
    return false;
  }

  private refuseSize(): void {
    const { report, source, offset } = this.scanner;
    checkSize(this.size, report, () => source.positionAt(offset));
  }
}
