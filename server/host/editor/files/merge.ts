import { isDeepStrictEqual } from "node:util";
import { diffIndices } from "node-diff3";
import { eachInSteps, type Steps } from "../../../formats/steps.js";
import { isMapping } from "../../../formats/values.js";
import type { Content } from "../../../loading/load-content.js";
import type { Json, MergeRegion } from "../../../protocol/editor.js";
import { textIfAny } from "./apply-value.js";
import { classify, isEditable } from "./disk.js";
import { parseFile } from "./open-file.js";

/** Comparing more lines than this would block the game. */
const MAX_LINES = 2000;
const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\/\/[^\n]*|\/\*.*?\*\//gs;
const CONFLICT = Symbol("clash");

type Versions<T> = [base: T, mine: T, theirs: T];

/** Lines that replace those of the base from `start` up to `end`. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

const commentsIn = (text: string) =>
  text
    .match(STRING_OR_COMMENT)
    ?.filter((part) => part[0] === "/")
    .join("\n") ?? "";
const linesOf = (text: string) => text.split(/(?<=\n)/);

function hunksOf(base: string[], edited: string[]): Hunk[] {
  // Lines that are shared at either end need no comparing.
  const shortest = Math.min(base.length, edited.length);
  let [head, tail] = [0, 0];
  while (head < shortest && base[head] === edited[head]) head++;
  while (head + tail < shortest && base.at(-1 - tail) === edited.at(-1 - tail)) tail++;
  const [old, lines] = [base.slice(head, base.length - tail), edited.slice(head, edited.length - tail)];
  if (Math.max(old.length, lines.length) > MAX_LINES) return [{ start: head, end: head + old.length, lines }];
  return diffIndices(old, lines).map(({ buffer1: [start, length], buffer2Content }) => ({
    start: head + start,
    end: head + start + length,
    lines: buffer2Content,
  }));
}

/** Unlike diff3, it finds no conflict between hunks that only touch. */
function mergeLines(texts: Versions<string>): MergeRegion[] {
  const [base, ...edits] = texts.map(linesOf) as Versions<string[]>;
  const hunks = edits
    .flatMap((lines, side) => hunksOf(base, lines).map((hunk) => ({ ...hunk, side })))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  const groups: { start: number; end: number; members: typeof hunks }[] = [];
  for (const hunk of hunks) {
    const last = groups.at(-1);
    // Two insertions at one place have no order.
    if (last && (hunk.start < last.end || hunk.end === last.start)) {
      last.end = Math.max(last.end, hunk.end);
      last.members.push(hunk);
    } else groups.push({ start: hunk.start, end: hunk.end, members: [hunk] });
  }
  const unchanged = (start = 0, end?: number) => base.slice(start, end).join("");
  const regions = groups.flatMap(({ start, end, members }, index): MergeRegion[] => {
    const textBy = (wanted: number) => {
      const own = members.filter(({ side }) => side === wanted);
      const parts = own.map((hunk, at) => unchanged(own[at - 1]?.end ?? start, hunk.start) + hunk.lines.join(""));
      return parts.join("") + unchanged(own.at(-1)?.end ?? start, end);
    };
    const [mine, theirs] = [textBy(0), textBy(1)];
    const isMerged = members.length === 1 || mine === theirs;
    return [unchanged(groups[index - 1]?.end, start), isMerged ? textBy(members[0]!.side) : { mine, theirs }];
  });
  return [...regions, unchanged(groups.at(-1)?.end)].filter((region) => region !== "");
}

/** Whether an edit left each entry of a list in its place, so that an index names the same entry before and after. */
function keepsOrder(base: unknown[], edited: unknown): boolean {
  if (!Array.isArray(edited) || edited.length !== base.length) return false;
  const [before, after] = [base, edited].map((list) => list.map((entry) => JSON.stringify(entry)));
  const known = new Set(before);
  return after!.every((entry, index) => entry === before![index] || !known.has(entry));
}

function mergeValues(versions: Versions<unknown>): unknown {
  const [base, mine, theirs] = versions;
  if (isDeepStrictEqual(base, mine)) return theirs;
  if (isDeepStrictEqual(base, theirs) || isDeepStrictEqual(mine, theirs)) return mine;
  const mergeAt = (key: string | number) =>
    mergeValues(versions.map((each) => Object.getOwnPropertyDescriptor(each, key)?.value) as Versions<unknown>);
  if (Array.isArray(base) && base.every(isMapping) && keepsOrder(base, mine) && keepsOrder(base, theirs)) {
    const entries = base.map((_entry, index) => mergeAt(index));
    return entries.includes(CONFLICT) ? CONFLICT : entries;
  }
  if (!isMapping(base) || !isMapping(mine) || !isMapping(theirs)) return CONFLICT;
  const entries = Object.keys({ ...theirs, ...mine }).map((key) => [key, mergeAt(key)] as const);
  if (entries.some(([, value]) => value === CONFLICT)) return CONFLICT;
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Returns nothing if any region is a conflict. */
export const mergedText = (regions: MergeRegion[]) =>
  regions.every((region) => typeof region === "string") ? regions.join("") : undefined;

/** Merges two edits of a file line by line, or key by key if only that keeps both. */
export function* mergeEdits(content: Content, file: string, texts: Versions<string>): Steps<MergeRegion[]> {
  const regions = mergeLines(texts);
  if (!isEditable(file) || classify(file).kind === "aiml") return regions;
  const read = (text: string) => parseFile(content, content.survey(), file, text);
  const values = (yield* eachInSteps(texts, read)).map(({ value }) => value) as Versions<Json | undefined>;
  const wanted = values.includes(undefined) ? CONFLICT : mergeValues(values);
  const byLines = mergedText(regions);
  if (wanted === CONFLICT || (byLines !== undefined && isDeepStrictEqual((yield* read(byLines)).value, wanted)))
    return regions;
  // One edit is replayed on the other's text. An edit that replays exactly is best, and none may lose a comment.
  const again = yield* eachInSteps([1, 2], function* (side) {
    return { side, text: yield* textIfAny(content, { file, text: texts[0], value: values[side] }) };
  });
  const replayed =
    again.find(({ side, text }) => text === texts[side]) ??
    again.find(({ side, text }) => text && commentsIn(text) === commentsIn(texts[side]!));
  const byKeys =
    replayed && (yield* textIfAny(content, { file, text: texts[3 - replayed.side]!, value: wanted as Json }));
  return byKeys ? [byKeys] : regions;
}
