import { atOnce, type Steps } from "../../steps.js";
import { UserError } from "../../user-error.js";
import { isMapping, type Mapping } from "../../values.js";
import { parseAloneInSteps } from "../outline.js";
import type { ListNode, Node, ObjectNode } from "../tree.js";
import { arrange, type Planned } from "./arrange.js";
import { fingerprint, isSameValue, matchItems, matchKeys } from "./match.js";
import { type Dialect, LINE_WIDTH, Style } from "./style.js";

export class CannotRewrite extends UserError {}

interface Rewriting {
  /** What the text says now, with its includes. Keys and plain values may be in the spelling that `wanted` uses. */
  present: unknown;
  wanted: unknown;
  dialect?: Dialect;
  /** Gives the same for every spelling of one key. */
  sameKey?(key: string): string;
}

const isEmpty = (text: string, { start, end }: Node) => /^[[{]\s*[\]}]$/.test(text.slice(start, end));

export const dialectOf = (file: string): Dialect =>
  /\.json$/i.test(file) ? "json" : /\.json5$/i.test(file) ? "json5" : "lpml";

/** Changes as little of a text as will make it say `wanted`. The keys that it has stay in their order. */
export function* rewriteLpmlInSteps(
  text: string,
  { present, wanted, dialect = "lpml", sameKey = (key) => key }: Rewriting,
): Steps<string> {
  const root = yield* parseAloneInSteps(text);
  const style = new Style(text, root, dialect);
  if (!root && text.trim()) throw new CannotRewrite("The text has errors. Mend them in the text view first.");
  // A new file has a line for each key, however short they are.
  const afresh = () => style.value(wanted, "", LINE_WIDTH);
  if (!root) return afresh() + style.newline;
  const rewriter = new Rewriter(text, style, sameKey);
  yield* rewriter.noteIncludes(root, present);
  const isNew = isEmpty(text, root) && fingerprint(present) !== fingerprint(wanted);
  return (
    text.slice(0, root.start) +
    (isNew ? afresh() : yield* rewriter.rewrite(root, present, wanted, "", 0)) +
    text.slice(root.end)
  );
}

export const rewriteLpml = atOnce(rewriteLpmlInSteps);

class Rewriter {
  constructor(
    private readonly text: string,
    private readonly style: Style,
    private readonly sameKey: (key: string) => string,
  ) {}

  *noteIncludes(node: Node, present: unknown): Steps {
    if (node.kind === "list")
      for (const [index, item] of node.items.entries()) yield* this.noteIncludes(item, (present as unknown[])[index]);
    if (node.kind === "object")
      for (const { entry, value } of this.entriesOf(node, present as Mapping))
        yield* this.noteIncludes(entry.node, value);
    if (node.kind === "object") yield;
    if (node.kind === "include" && Object.keys(present ?? {}).length > 0)
      this.style.includes.set(fingerprint(present), this.text.slice(node.start, node.end));
  }

  *rewrite(node: Node, present: unknown, wanted: unknown, margin: string, taken: number): Steps<string> {
    const { text, style } = this;
    if (yield* isSameValue(present, wanted)) return text.slice(node.start, node.end);
    if (node.kind === "include")
      throw new CannotRewrite(
        `That comes from the included file "${node.reference}". Change it there, or replace the include in the text view.`,
      );
    if (node.kind === "scalar" && typeof wanted === "string") return style.string(wanted, text[node.start]);
    const plan =
      node.kind === "list" && Array.isArray(wanted)
        ? yield* this.planList(node, present as unknown[], wanted)
        : node.kind === "object" && isMapping(wanted) && this.planObject(node, present as Mapping, wanted);
    if (!plan || isEmpty(text, node)) return style.value(wanted, margin, taken);
    const isTooLong = () => margin.length + taken + style.onOneLine(wanted).length > LINE_WIDTH;
    return yield* arrange(text, style, { ...plan, node, margin, isTooLong });
  }

  private *afresh(wanted: unknown, margin: string): Steps<string> {
    yield;
    return this.style.value(wanted, margin, 0);
  }

  private entriesOf({ entries }: ObjectNode, present: Mapping) {
    const respelled = Object.keys(present).filter((key) => !entries.has(key));
    return [...entries].map(([written, entry]) => {
      const key = Object.hasOwn(present, written)
        ? written
        : (respelled.find((key) => this.sameKey(key) === this.sameKey(written)) ?? written);
      return { key, entry, value: present[key] };
    });
  }

  private *planList({ items }: ListNode, present: unknown[], wanted: unknown[]) {
    const entries = (yield* matchItems(present, wanted)).map(
      (from, to): Planned => ({
        from,
        write: (margin) =>
          from === undefined
            ? this.afresh(wanted[to], margin)
            : this.rewrite(items[from]!, present[from], wanted[to], margin, 0),
      }),
    );
    return { spans: items, entries };
  }

  private planObject(node: ObjectNode, present: Mapping, wanted: Mapping) {
    const { text, style } = this;
    const old = this.entriesOf(node, present);
    // An include cannot be changed within, but it can become part of another key's value.
    const isRecast = (key: string, { key: was, entry, value }: (typeof old)[number]) =>
      key !== was && entry.node.kind === "include" && fingerprint(value) !== fingerprint(wanted[key]);
    const rewrite = this.rewrite.bind(this);
    function* write(key: string, from: number | undefined, margin: string): Steps<string> {
      if (from === undefined || isRecast(key, old[from]!))
        return `${style.key(key)}: ${style.value(wanted[key], margin, key.length + 2)}`;
      const { key: was, entry, value } = old[from]!;
      const name = key === was ? text.slice(entry.start, entry.end) : style.key(key, text[entry.start]);
      return (
        name +
        text.slice(entry.end, entry.node.start) +
        (yield* rewrite(entry.node, value, wanted[key], margin, name.length + 2))
      );
    }
    const entries = matchKeys(
      old.map(({ key, value }) => [key, value]),
      wanted,
    ).map(({ key, from }): Planned => ({ from, write: (margin) => write(key, from, margin) }));
    return { spans: old.map(({ entry }) => ({ start: entry.start, end: entry.node.end })), entries };
  }
}
