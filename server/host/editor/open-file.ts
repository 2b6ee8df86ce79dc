import path from "node:path";
import { readLpml } from "../../formats/lpml/index.js";
import { outline } from "../../formats/lpml/outline.js";
import type { Problem } from "../../formats/problem.js";
import { pathInto } from "../../loading/conform.js";
import { Draft } from "../../loading/draft.js";
import { fileKinds, nameIn } from "../../loading/file-kinds.js";
import { Folder } from "../../loading/folder.js";
import type { Content, Survey } from "../../loading/load-content.js";
import { Respeller } from "../../loading/respell.js";
import type { FileProblem, Json, OpenFile } from "../../protocol/editor.js";
import { versionOf } from "./disk.js";
import { inheritedBy } from "./inherited.js";
import { nameOf } from "./listing.js";
import { folderOf, identify } from "./paths.js";

export const withoutMark = (text: string) => text.replace(/^\uFEFF/, "");

/** What a file would say, with its includes, if it had this text. */
export function readAs(root: string, file: string, text: string) {
  const own = path.join(root, file);
  return readLpml(own, new Folder(root, undefined, new Draft([[own, Buffer.from(text)]])));
}

export const showProblem = (root: string, problem: Problem): FileProblem => ({
  ...problem,
  file: nameIn(root, problem.file),
  message: path.isAbsolute(root) ? problem.message.replaceAll(path.join(root, path.sep), "") : problem.message,
});

/** What a text says, with keys and words in camel case. It has no value if it does not parse. */
export function meaningOf({ grammar }: Content, { folder, catalog }: Survey, file: string, text: string) {
  const { kind } = identify(file);
  const { document, problems } = readAs(folder.root, file, text);
  const respeller = new Respeller(grammar, catalog);
  const schema = kind === "aiml" ? undefined : fileKinds(grammar.features)[kind].schema;
  return { value: document && (respeller.respell(schema, document.value) as Json), problems, respeller };
}

/** A file as the editor shows it. It has its own problems and every error, since any error stops a reload. */
export function describeFile(content: Content, survey: Survey, file: string, text: string): OpenFile {
  const summary = identify(file);
  const { kind, id } = summary;
  const { root } = survey.folder;
  const own = path.join(root, file);
  const found = survey.problems.filter((problem) => problem.file === own || problem.severity === "error");
  const common = { ...summary, name: nameOf(content, folderOf(summary), id), text, version: versionOf(text) };
  if (kind === "aiml") return { ...common, inherited: {}, problems: found.map((each) => showProblem(root, each)) };

  const { value, problems: unreadable, respeller } = meaningOf(content, survey, file, text);
  const tokenAt = outline(withoutMark(text));
  const problems = (value !== undefined ? found : unreadable).map((problem) => {
    const token = problem.file === own ? tokenAt(problem) : undefined;
    return { ...showProblem(root, problem), path: token && pathInto(token.path, value) };
  });
  return { ...common, value, inherited: inheritedBy(value, kind, survey, respeller), problems };
}
