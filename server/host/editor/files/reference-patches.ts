import { dialectOf } from "../../../formats/lpml/editing/rewrite.js";
import { Style } from "../../../formats/lpml/editing/style.js";
import { outline } from "../../../formats/lpml/outline.js";
import type { Span } from "../../../formats/lpml/tree.js";
import type { Position } from "../../../formats/problem.js";
import type { Path } from "../../../formats/source.js";
import type { Steps } from "../../../formats/steps.js";
import { DATA_FILE } from "../../../loading/catalog.js";
import { looseKey } from "../../../sim/core/vocabulary.js";
import type { Definition } from "./definitions.js";

/** A change to a text that makes one reference name another id. */
interface Patch extends Span {
  text: string;
  /** With keys as written. */
  path: Path;
}

/** A reference is an id, a path that ends in one, `zone/place`, or a command: `cast ID`, `use ID` or the id alone. */
function withId(reference: string, { id: oldId, folder }: Definition, id: string): string | undefined {
  const isOld = (name: string) => looseKey(name) === looseKey(oldId);
  const names = reference.split("/");
  const last = names.at(-1)!;
  const stem = isOld(last) ? last : last.replace(/\.[^.]*$/, "");
  const inFolder = folder === "zones" ? names.findIndex(isOld) : -1;
  if (inFolder >= 0) return names.with(inFolder, id).join("/");
  if (isOld(stem)) return names.with(-1, id + last.slice(stem.length)).join("/");
  if (folder !== "abilities") return undefined;
  // An id may be written as several words: `cast fire bolt troll`.
  const start = /^\s*(?:(?:cast|use)\s+)?/i.exec(reference)![0].length;
  const end = [...reference.matchAll(/(?<=\S)(?!\S)/g)].find(({ index }) => isOld(reference.slice(start, index)));
  return end && reference.slice(0, start) + id + reference.slice(end.index);
}

function* inLpml(file: string, text: string, definition: Definition, id: string) {
  const tokenAt = yield* outline(text);
  const style = new Style(text, undefined, dialectOf(file));
  return (at: Position): Patch[] => {
    const token = tokenAt(at);
    // A plot's problems are placed at the object whose keys name its subjects.
    return (token ? [token, ...(token.keys ?? [])] : []).flatMap(({ start, end, path, says, role }) => {
      const renamed =
        typeof says === "string" || typeof says === "number" ? withId(`${says}`, definition, id) : undefined;
      if (renamed === undefined) return [];
      const like = text[start]!;
      const written = role === "key" ? style.key(renamed, like) : style.string(renamed, like);
      return { start, end, path, text: role === "include" ? `${like}#${written.slice(1)}` : written };
    });
  };
}

function* inJsonMap(text: string, definition: Definition, id: string) {
  const tokenAt = yield* outline(text);
  return (at: Position): Patch[] => {
    const object = tokenAt(at);
    const properties = [...text.slice(object?.start ?? 0, object?.end ?? 0).matchAll(/\{[^{}]*\}/g)];
    return properties.flatMap(({ 0: property, index }) => {
      const found =
        /"name"\s*:\s*"(npc|to)"/.test(property) && /("value"\s*:\s*")([^"\\]*(?:\\\/[^"\\]*)*)/.exec(property);
      if (!found) return [];
      const start = object!.start + index + found.index + found[1]!.length;
      const renamed = withId(found[2]!.replaceAll("\\/", "/"), definition, id);
      return renamed === undefined ? [] : { start, end: start + found[2]!.length, text: renamed, path: [] };
    });
  };
}

/** Matches a sticky pattern at a line and column. */
function matcher(text: string, pattern: RegExp) {
  const lineStarts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map((found) => found.index + found[0].length)];
  return ({ line, column }: Position) => {
    pattern.lastIndex = (lineStarts[line - 1] ?? 0) + column - 1;
    return pattern.exec(text);
  };
}

/** A problem gives only the tag's position. If the id appears there twice, one may be speech, so neither is changed. */
function inAiml(text: string, definition: Definition, id: string) {
  const clauseAt = matcher(text, /<do\b[\s\S]*?<\/do>|<\w+\s[^>]*>/y);
  return (at: Position): Patch[] => {
    const clause = clauseAt(at);
    const words = [...(clause?.[0].matchAll(/[\p{L}\p{N}_-]+/gu) ?? [])];
    const [only, another] = words.filter(([word]) => looseKey(word) === looseKey(definition.id));
    if (!only || another) return [];
    const start = clause!.index + only.index;
    return [{ start, end: start + only[0].length, text: id, path: [] }];
  };
}

function inXmlMap(text: string, definition: Definition, id: string) {
  const property = /(<object\b(?:(?!<\/?object\b)[\s\S])*?<property name="(?:npc|to)"[^>]*? value=")([^"]*)/y;
  const propertyAt = matcher(text, property);
  return (at: Position): Patch[] => {
    const found = propertyAt(at);
    const renamed = found && withId(found[2]!, definition, id);
    if (!renamed) return [];
    const start = found.index + found[1]!.length;
    return [{ start, end: start + found[2]!.length, text: renamed, path: [] }];
  };
}

/** Returns a function from a problem's position to the patches that make the reference there name `id`. */
export function* patcher(
  file: string,
  text: string,
  definition: Definition,
  id: string,
): Steps<(at: Position) => Patch[]> {
  if (/\.aiml$/i.test(file)) return inAiml(text, definition, id);
  if (/\.tmx$/i.test(file)) return inXmlMap(text, definition, id);
  if (/\.tmj$/i.test(file) || (/\.json$/i.test(file) && /"tilewidth"\s*:/.test(text)))
    return yield* inJsonMap(text, definition, id);
  return DATA_FILE.test(file) ? yield* inLpml(file, text, definition, id) : () => [];
}

export function patched(text: string, patches: readonly Patch[]): string {
  const inOrder = [...new Map(patches.map((patch) => [patch.start, patch])).values()].sort((a, b) => a.start - b.start);
  const pieces = inOrder.map((patch, index) => text.slice(inOrder[index - 1]?.end ?? 0, patch.start) + patch.text);
  return pieces.join("") + text.slice(inOrder.at(-1)?.end ?? 0);
}
