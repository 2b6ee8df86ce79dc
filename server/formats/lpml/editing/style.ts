import { isMapping } from "../../values.js";
import type { Node } from "../tree.js";
import { fingerprint } from "./match.js";

export type Dialect = "lpml" | "json5" | "json";

export const LINE_WIDTH = 110;

const BARE_KEYS = { lpml: /^[\p{L}_$]([\p{L}\p{N}_$ -]*[\p{L}\p{N}_$])?$/u, json5: /^[a-z_$][\w$]*$/i, json: /(?!)/ };

/** The start of a long file shows how it is written. */
const MAX_NODES_SAMPLED = 5000;

function* nodesOf(node: Node): Generator<Node> {
  yield node;
  if (node.kind === "list") for (const item of node.items) yield* nodesOf(item);
  if (node.kind === "object") for (const entry of node.entries.values()) yield* nodesOf(entry.node);
}

const mostly = (votes: boolean[], otherwise: boolean) =>
  votes.length === 0 ? otherwise : votes.filter(Boolean).length * 2 > votes.length;

/** How a file is written, and new values written that way. */
export class Style {
  readonly newline: string;
  readonly indent: string;
  readonly hasTrailingCommas: boolean;
  /** The text of includes, by the fingerprint of what they stand for, so that one that is moved stays an include. */
  readonly includes = new Map<string, string>();
  private readonly quote: string;
  private readonly quotesKeys: boolean;
  private readonly padding: string;

  constructor(
    text: string,
    root: Node | undefined,
    private readonly dialect: Dialect,
  ) {
    const nodes: Node[] = [];
    for (const node of root ? nodesOf(root) : []) if (nodes.push(node) === MAX_NODES_SAMPLED) break;
    const isJson = dialect === "json";
    const objects = nodes.flatMap((node) => (node.kind === "object" && node.entries.size > 0 ? node : []));
    const keys = objects.flatMap(({ entries }) => [...entries]).filter(([name]) => BARE_KEYS.json5.test(name));
    const quotes = nodes.map(({ start }) => text[start]).filter((char) => char === '"' || char === "'");
    const lastGaps = nodes.flatMap((node) => {
      const last =
        node.kind === "list" ? node.items.at(-1) : node.kind === "object" && [...node.entries.values()].at(-1)?.node;
      return last ? text.slice(last.end, node.end) : [];
    });
    const firstGaps = objects.map(({ start }) => text[start + 1]!).filter((char) => !/[\r\n]/.test(char));
    this.newline = /\r\n/.test(text) ? "\r\n" : "\n";
    this.indent = /^[ \t]+(?=[^\s*])/m.exec(text.slice(root?.start))?.[0] ?? "  ";
    this.quote =
      !isJson &&
      mostly(
        quotes.map((char) => char === "'"),
        false,
      )
        ? "'"
        : '"';
    this.quotesKeys = mostly(
      keys.map(([, { start }]) => /["']/.test(text[start]!)),
      false,
    );
    this.hasTrailingCommas =
      !isJson &&
      mostly(
        lastGaps.filter((gap) => gap.includes("\n")).map((gap) => gap[0] === ","),
        !this.quotesKeys,
      );
    this.padding = mostly(
      firstGaps.map((char) => char === " "),
      true,
    )
      ? " "
      : "";
  }

  /** `like` is the first character of the text that it replaces. */
  string(value: string, like = ""): string {
    const quote = this.dialect !== "json" && /["']/.test(like) ? like : this.quote;
    const escaped = JSON.stringify(value).slice(1, -1);
    const inner =
      quote === '"' ? escaped : escaped.replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" })[found] ?? found);
    // Otherwise it would be read as an include.
    return quote + inner.replace(/^#(?=\.{0,2}\/)/, this.dialect === "lpml" ? "\\#" : "\\u0023") + quote;
  }

  key(name: string, like = ""): string {
    const isQuoted = like ? /["']/.test(like) : this.quotesKeys;
    return !isQuoted && BARE_KEYS[this.dialect].test(name) ? name : this.string(name, like);
  }

  onOneLine(value: unknown): string {
    if (typeof value === "string") return this.string(value);
    if (!Array.isArray(value) && !isMapping(value)) return JSON.stringify(value ?? null);
    const include = this.includes.size > 0 && this.includes.get(fingerprint(value));
    if (include) return include;
    const inner = this.partsOf(value)
      .map(([label, item]) => label + this.onOneLine(item))
      .join(", ");
    return Array.isArray(value) ? `[${inner}]` : inner ? `{${this.padding}${inner}${this.padding}}` : "{}";
  }

  /** On one line if it fits after `taken` characters, on a line that has this `margin`. */
  value(value: unknown, margin: string, taken: number): string {
    const line = this.onOneLine(value);
    const parts = /^[[{]/.test(line) ? this.partsOf(value as object) : [];
    if (parts.length === 0 || margin.length + taken + line.length <= LINE_WIDTH) return line;
    const inner = margin + this.indent;
    const lines = parts.map(([label, item]) => this.newline + inner + label + this.value(item, inner, label.length));
    return `${line[0]}${lines.join(",")}${this.hasTrailingCommas ? "," : ""}${this.newline}${margin}${line.at(-1)}`;
  }

  private partsOf(value: object): [label: string, item: unknown][] {
    if (Array.isArray(value)) return value.map((item) => ["", item]);
    return Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[`${this.key(key)}: `, item]]));
  }
}
