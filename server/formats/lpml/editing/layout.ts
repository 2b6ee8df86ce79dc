import type { Span } from "../tree.js";

const COMMENT = String.raw`//.*(?!.)|/\*(?:(?!\*/)[^])*\*/`;
const UP_TO_COMMA = new RegExp(String.raw`^(?:\s|${COMMENT})*(?=,)`);
const REST_OF_LINE = new RegExp(String.raw`^(?:[ \t]|${COMMENT})*(?=[\r\n\u2028\u2029])`);
const UP_TO_LAST_BLANK_LINE = new RegExp(String.raw`^(?:\s|${COMMENT})*(?:${COMMENT})(?=[ \t]*\r?\n[ \t]*\r?\n)`);

/** What surrounds one entry of a list or an object, in the order of the text. All but `space` travels with it. */
export interface Slot {
  space: string;
  /** Comments above it, and the space after them. */
  above: string;
  beforeComma: string;
  /** Comments on the rest of its line. */
  beside: string;
}

/** All that stands between two brackets, but for the entries. */
export interface Layout {
  /** Comments on the line of the opening bracket. */
  head: string;
  slots: Slot[];
  hasTrailingComma: boolean;
  foot: string;
}

export const breaksIn = (text: string) => text.split(/\r\n?|\n/).length - 1;
export const emptySlot = (space: string): Slot => ({ space, above: "", beforeComma: "", beside: "" });

function split(text: string, pattern: RegExp): [found: string, rest: string] {
  const found = pattern.exec(text)?.[0] ?? "";
  return [found, text.slice(found.length)];
}

export function readLayout(text: string, brackets: Span, entries: readonly Span[]): Layout {
  const gapBefore = (index: number) =>
    text.slice(entries[index - 1]?.end ?? brackets.start + 1, entries[index]?.start ?? brackets.end - 1);
  let [head, lead] = split(gapBefore(0), REST_OF_LINE);
  let hasComma = false;
  const slots = entries.map((_entry, index): Slot => {
    const [space, above] = split(lead, /^\s*/);
    const gap = gapBefore(index + 1);
    hasComma = UP_TO_COMMA.test(gap);
    const [beforeComma, rest] = split(gap, hasComma ? UP_TO_COMMA : /^(?!.*\/\/).*\S(?= *$)/);
    const [beside, next] = split(rest.slice(hasComma ? 1 : 0), REST_OF_LINE);
    lead = next;
    return { space, above, beforeComma, beside };
  });
  return { head, slots, hasTrailingComma: hasComma, foot: lead };
}

/** Hands on what a removed entry leaves behind: its place at the start of a line, and comments that are not its own. */
export function vacate(layout: Layout, kept: ReadonlySet<number | undefined>): void {
  let previous: Slot | undefined;
  for (const [index, slot] of layout.slots.entries()) {
    if (kept.has(index)) {
      previous = slot;
      continue;
    }
    const next = layout.slots[index + 1];
    const startsLine = breaksIn(slot.space + slot.above) > 0;
    const sharesLine = next !== undefined && breaksIn(next.space + slot.beside) === 0;
    // Comments above a line of several entries are about them all, as are those that a blank line sets apart.
    const [apart, after] = startsLine && sharesLine ? [slot.above, ""] : split(slot.above, UP_TO_LAST_BLANK_LINE);
    if (!startsLine && previous && !previous.beside) previous.beside = slot.beside;
    if (!next)
      layout.foot = apart
        ? slot.space + apart + (breaksIn(layout.foot) ? layout.foot : split(after, /^\s*/)[0])
        : layout.foot;
    else if (apart) Object.assign(next, { space: slot.space, above: apart + split(after, /^\s*/)[0] + next.above });
    else if (index === 0 || !previous || breaksIn(slot.space) > breaksIn(next.space)) next.space = slot.space;
  }
}

/** `lineBreak` goes after a comment that would otherwise swallow what now follows it. */
export function writeLayout(
  { head, slots, hasTrailingComma, foot }: Layout,
  entries: string[],
  lineBreak: string,
): string {
  let comment = head;
  const after = (space: string) =>
    comment.includes("//") && !/^[\r\n\u2028\u2029]/.test(space) ? lineBreak + space.trimStart() : space;
  const written = slots.map(({ space, above, beforeComma, beside }, index) => {
    const comma = index < slots.length - 1 || hasTrailingComma ? "," : "";
    const text = after(space) + above + entries[index] + beforeComma + comma + beside;
    comment = beside;
    return text;
  });
  return head + written.join("") + after(foot);
}
