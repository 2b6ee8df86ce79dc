import { parseAlone } from "../../formats/lpml/outline.js";
import type { Content } from "../../loading/load-content.js";
import type { Json } from "../../protocol/editor.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import { isSavedKind } from "../../sim/renames.js";
import { Refused } from "../refusal.js";
import { textOf } from "./apply-value.js";
import type { Step } from "./history.js";
import { meaningOf, withoutMark } from "./open-file.js";
import { folderOf, identify, isEditable } from "./paths.js";

const keysIn = (content: Content, file: string, bytes: Buffer) =>
  meaningOf(content, content.survey(), file, withoutMark(bytes.toString())).value as Record<string, Json> | undefined;

/** The thing that a file defines, if saves can name it. */
function savedThingAt(file: string) {
  const summary = isEditable(file) ? identify(file) : undefined;
  const folder = summary && folderOf(summary);
  return folder && isSavedKind(folder) ? { folder, id: summary.id } : undefined;
}

/** Those that the file gives, and that lead to its own thing rather than one whose file it includes. */
export function formerIdsIn(content: Content, file: string, bytes: Buffer): string[] {
  const thing = savedThingAt(file);
  const written = thing ? [keysIn(content, file, bytes)?.formerly ?? []].flat().map(String) : [];
  return written.filter((old) => content.renames.idOf(thing!.folder, old) === thing!.id);
}

/** Makes the file that a step writes say `formerly` these ids, and no others. Its present id is left out. */
export function withFormerIds(content: Content, step: Step, ids: readonly string[]): Step {
  const { file, after } = step;
  const thing = savedThingAt(file);
  const present = thing && after && keysIn(content, file, after);
  const kept = [...new Set(ids)].filter((old) => looseKey(old) !== looseKey(thing?.id ?? ""));
  if (!present || (kept.length === 0 && present.formerly === undefined)) return step;
  const whole = after!.toString();
  if (whole.includes("\uFFFD"))
    throw new Refused(
      400,
      `"${file}" is not UTF-8, so the editor cannot write its "formerly". Save it as UTF-8 first.`,
    );
  const text = withoutMark(whole);
  if (parseAlone(text)?.kind === "include")
    throw new Refused(
      400,
      `"${file}" only includes another file, so it has no place for the "formerly" that saved games need. Give it keys of its own first.`,
    );
  const { formerly, ...rest } = present;
  const value = kept.length > 0 ? { ...present, formerly: kept.length > 1 ? kept : kept[0]! } : rest;
  return {
    ...step,
    after: Buffer.from(whole.slice(0, whole.length - text.length) + textOf(content, { file, text, value })),
  };
}

/** For the steps of an undo. Saves may have taken up the id of a rename, so the file that comes back must name it. */
export function keepingFormerIds(content: Content, steps: readonly Step[]): Step[] {
  return steps.map((step) => {
    const thing = step.before ? undefined : savedThingAt(step.file);
    const heir = thing && content.renames.idOf(thing.folder, thing.id);
    const gone = steps.find(({ file, after }) => {
      const other = after ? undefined : savedThingAt(file);
      return other && other.folder === thing?.folder && other.id === heir && heir !== thing.id;
    });
    return gone ? withFormerIds(content, step, [...formerIdsIn(content, gone.file, gone.before!), heir!]) : step;
  });
}
