import path from "node:path";
import { readLpml, readLpmlInSteps } from "../../../formats/lpml/index.js";
import { outline } from "../../../formats/lpml/outline.js";
import type { Problem } from "../../../formats/problem.js";
import { mapInSteps, type Steps } from "../../../formats/steps.js";
import { isMapping } from "../../../formats/values.js";
import { pathInto } from "../../../loading/conform.js";
import { Draft } from "../../../loading/draft.js";
import { fileKinds, nameIn } from "../../../loading/file-kinds.js";
import { Folder } from "../../../loading/folder.js";
import { MERGED } from "../../../loading/inheritance.js";
import type { Content, Survey } from "../../../loading/load-content.js";
import { Respeller } from "../../../loading/respell.js";
import type { FileKind, FileProblem, Json, OpenFile } from "../../../protocol/editor.js";
import { classify, folderOf, versionOf } from "./disk.js";
import { nameOf } from "./listing.js";

export const withoutBom = (text: string) => text.replace(/^\uFEFF/, "");

/** Reads a file, with its includes, as if it had this text. */
export function readWithText(root: string, file: string, text: string) {
  const own = path.join(root, file);
  return readLpmlInSteps(own, new Folder(root, undefined, new Draft([[own, Buffer.from(text)]])));
}

export const relativeProblem = (root: string, problem: Problem): FileProblem => ({
  ...problem,
  file: nameIn(root, problem.file),
  message: path.isAbsolute(root) ? problem.message.replaceAll(path.join(root, path.sep), "") : problem.message,
});

/** Parses a text, with keys and words in camel case. There is no value if it has syntax errors. */
export function* parseFile({ grammar }: Content, { folder, catalog }: Survey, file: string, text: string) {
  const { kind } = classify(file);
  const { document, problems } = yield* readWithText(folder.root, file, text);
  const respeller = new Respeller(grammar, catalog);
  const schema = kind === "aiml" ? undefined : fileKinds(grammar.features)[kind].schema;
  return {
    value: document && ((yield* respeller.respellInSteps(schema, document.value)) as Json),
    problems,
    respeller,
  };
}

/** A file as the editor shows it: with its own problems and all other errors, because any error stops a reload. */
export function* describeFile(content: Content, survey: Survey, file: string, text: string): Steps<OpenFile> {
  const summary = classify(file);
  const { kind, id } = summary;
  const { root } = survey.folder;
  const own = path.join(root, file);
  const found = survey.problems.filter((problem) => problem.file === own || problem.severity === "error");
  const common = { ...summary, name: nameOf(content, folderOf(summary), id), text, version: versionOf(text) };
  if (kind === "aiml") return { ...common, inherited: {}, problems: found.map((each) => relativeProblem(root, each)) };

  const { value, problems: unreadable, respeller } = yield* parseFile(content, survey, file, text);
  const shown = value !== undefined ? found : unreadable;
  const tokenAt = shown.some((problem) => problem.file === own) ? yield* outline(withoutBom(text)) : undefined;
  const problems = yield* mapInSteps(shown, (problem) => {
    const token = problem.file === own ? tokenAt?.(problem) : undefined;
    return { ...relativeProblem(root, problem), path: token && pathInto(token.path, value) };
  });
  return { ...common, value, inherited: inheritedKeys(value, kind, survey, respeller), problems };
}

/** A nearer type's value replaces a farther one's, except for keys whose values are merged. */
function overlay(key: string, farther: unknown, nearer: unknown): unknown {
  if (["actions", "smallTalk"].includes(key) && Array.isArray(farther) && Array.isArray(nearer))
    return [...farther, ...nearer];
  const isMerged = MERGED.some((merged) => merged === key) && isMapping(farther) && isMapping(nearer);
  return isMerged ? { ...farther, ...nearer } : (nearer ?? farther);
}

/** The keys that an NPC or a race inherits, each with the nearest type that sets it. */
function inheritedKeys(value: unknown, kind: FileKind, survey: Survey, respeller: Respeller): OpenFile["inherited"] {
  if (kind !== "npc" && kind !== "race") return {};
  const inherited = new Map<string, OpenFile["inherited"][string]>();
  const seen = new Set<string>();
  for (let child = value; isMapping(child); ) {
    const type = survey.catalog.find(kind === "npc" ? "npcs" : "races", `${child.type ?? ""}`);
    if (!type || type.isCode || seen.has(type.id)) break;
    seen.add(type.id);
    child = respeller.respell(
      fileKinds(respeller.grammar.features)[kind].schema,
      readLpml(type.file, survey.folder).document?.value,
    );
    for (const [key, given] of Object.entries(isMapping(child) ? child : {})) {
      if (key === "type" || key === "formerly" || given === null) continue;
      const { value: nearer, from = type.id } = inherited.get(key) ?? {};
      inherited.set(key, { value: overlay(key, given, nearer) as Json, from });
    }
  }
  return Object.fromEntries(inherited);
}
