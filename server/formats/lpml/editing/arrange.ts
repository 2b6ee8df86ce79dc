import { eachInSteps, type Steps } from "../../steps.js";
import type { Span } from "../tree.js";
import { breaksIn, emptySlot, type Layout, readLayout, vacate, writeLayout } from "./layout.js";
import type { Style } from "./style.js";

/** An entry as it will be. `write` is given the margin of its line. */
export interface Planned {
  from?: number;
  write(margin: string): Steps<string>;
}

interface Plan {
  node: Span;
  /** Of the entries that it has now. */
  spans: readonly Span[];
  entries: Planned[];
  margin: string;
  /** Whether the entries would not fit on one line. */
  isTooLong(): boolean;
}

const marginAfter = (text: string) => /^[ \t]*/.exec(text.split(/[\r\n]/).at(-1)!)![0];

/** Writes a list or an object again with these entries, each among the comments that it had. */
export function* arrange(text: string, style: Style, { node, spans, entries, margin, isTooLong }: Plan): Steps<string> {
  const layout = readLayout(text, node, spans);
  yield;
  const isOneLine = breaksIn(text.slice(node.start, node.end)) === 0;
  const ownLine = layout.slots.findLast(({ space }) => breaksIn(space) > 0)?.space;
  const lineBreak = style.newline + (ownLine === undefined ? margin + style.indent : marginAfter(ownLine));
  if (isOneLine && entries.some(({ from }) => from === undefined) && isTooLong())
    spread(layout, style, lineBreak, margin);
  const [first = lineBreak, second = " "] = layout.slots.map(({ space }) => space);
  const usual = breaksIn(first + (ownLine ?? "")) > 0 ? lineBreak : second;
  const kept = new Set(entries.map(({ from }) => from));
  vacate(layout, kept);

  const firstKept = layout.slots.findIndex((_slot, index) => kept.has(index));
  const slots = entries.map(({ from }, to) => {
    const slot = from === undefined ? emptySlot(usual) : layout.slots[from]!;
    return { ...slot, space: to === 0 ? first : from === firstKept ? usual : slot.space };
  });
  let current = margin;
  const written = yield* eachInSteps(entries.entries(), ([index, { write }]) => {
    const lead = slots[index]!.space + slots[index]!.above;
    if (breaksIn(lead) > 0) current = marginAfter(lead);
    return write(current);
  });
  const inner = writeLayout({ ...layout, slots }, written, lineBreak);
  return text[node.start] + (inner.trim() ? inner : "") + text[node.end - 1];
}

/** Gives each entry a line of its own. */
function spread(layout: Layout, style: Style, lineBreak: string, margin: string): void {
  for (const slot of layout.slots) slot.space = lineBreak;
  layout.foot = layout.foot.trimEnd() + style.newline + margin;
  layout.hasTrailingComma = style.hasTrailingCommas;
}
