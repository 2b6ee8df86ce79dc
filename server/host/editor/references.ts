import type { Problem } from "../../formats/problem.js";
import { pathInto } from "../../loading/conform.js";
import { nameIn } from "../../loading/file-kinds.js";
import type { Survey } from "../../loading/load-content.js";
import type { Use } from "../../protocol/editor.js";
import { addTo } from "../../sim/core/lists.js";
import { readBytes } from "./disk.js";
import type { Step } from "./history.js";
import { mender, patched } from "./mending.js";
import { meaningOf, showProblem, withoutMark } from "./open-file.js";
import { isEditable } from "./paths.js";
import { copying, isContent, pathWithId, removing, type Thing } from "./things.js";
import { gistOf, type Workshop } from "./workshop.js";

/** One error can hide others, as a zone's hide those of routines. */
const MAX_ROUNDS = 8;

interface Renaming {
  steps: Step[];
  uses: Use[];
  /** Of the world with the steps taken. */
  survey: Survey;
}

function byFile(root: string, problems: readonly Problem[]): Map<string, Problem[]> {
  const files = new Map<string, Problem[]>();
  for (const problem of problems) addTo(files, nameIn(root, problem.file), problem);
  return files;
}

/**
 * Gives a thing another id in a draft, and mends what the loader then finds broken, until nothing more can be mended.
 * The loader alone knows every kind of reference, a game's own words included, so none is overlooked.
 * `amend` may change the thing's own file.
 */
export function planRename(workshop: Workshop, thing: Thing, id: string, amend = (own: Step) => own): Renaming {
  const { root, content } = workshop;
  const copies = copying(root, thing, thing.files, id).map((step, index) => (index === 0 ? amend(step) : step));
  const moves = [...copies, ...removing(root, thing.files)];
  const steps = new Map(moves.map((step) => [step.file, step]));
  const oldPaths = new Map(thing.files.map((file) => [pathWithId(thing, file, id), file]));
  const known = new Set(content.survey().problems.map((problem) => gistOf(showProblem(root, problem))));
  const isNew = ({ file, ...problem }: Problem) =>
    !known.has(gistOf({ ...problem, file: oldPaths.get(nameIn(root, file)) ?? nameIn(root, file) }));
  const uses: Use[] = [];

  for (let round = 1; ; round++) {
    const survey = workshop.rehearse(steps.values());
    const unmended: Use[] = [];
    const count = uses.length;
    for (const [file, problems] of byFile(root, survey.problems.filter(isNew))) {
      const before = steps.has(file) ? steps.get(file)!.before : readIfAny(root, file);
      const bytes = steps.get(file)?.after ?? before;
      const whole = bytes?.toString() ?? "";
      const text = withoutMark(whole);
      const patchesAt = mender(file, text, thing, id);
      const patches = problems.flatMap((problem) => {
        // Text that is not UTF-8 would not survive being written back.
        const found = whole.includes("\uFFFD") ? [] : patchesAt(problem);
        const use = { file: oldPaths.get(file) ?? file, line: problem.line };
        uses.push(...found.map(({ path }) => ({ ...use, path: [...path] })));
        if (found.length === 0 && problem.severity === "error") unmended.push({ ...use, path: [] });
        return found;
      });
      const after = whole.slice(0, whole.length - text.length) + patched(text, patches);
      if (patches.length > 0) steps.set(file, { file, before, after: Buffer.from(after) });
    }
    if (uses.length > count && round < MAX_ROUNDS) continue;
    // The old files go last, so that a crash leaves too much and not too little.
    const all = [...steps.values()].sort((a, b) => Number(!a.after) - Number(!b.after));
    return { steps: all, uses: [...uses, ...unmended], survey: uses.length > count ? workshop.rehearse(all) : survey };
  }
}

/** A problem may be placed in a folder, a link or code, none of which the editor changes. */
function readIfAny(root: string, file: string): Buffer | undefined {
  try {
    return readBytes(root, file);
  } catch {
    return undefined;
  }
}

/** Every place outside a thing's own files that names it. */
export function usesOf(workshop: Workshop, thing: Thing): Use[] {
  const { content, root } = workshop;
  const values = new Map<string, unknown>();
  const valueIn = (file: string) => {
    const text = !values.has(file) && isEditable(file) && readIfAny(root, file)?.toString();
    if (text) values.set(file, meaningOf(content, content.survey(), file, text).value);
    return values.get(file);
  };
  const files = thing.files.filter((file) => isContent(content, file));
  const { uses } = planRename(workshop, { ...thing, files }, "an-id-that-nothing-has");
  const shown = uses
    .filter(({ file }) => !thing.files.includes(file))
    .map((use) => ({ ...use, path: pathInto(use.path, valueIn(use.file)) }));
  const unique = [...new Map(shown.map((use) => [JSON.stringify(use), use])).values()];
  return unique.sort((a, b) => a.file.localeCompare(b.file, "en") || a.line - b.line);
}
