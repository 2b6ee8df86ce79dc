import { CannotRewrite, dialectOf, rewriteLpmlInSteps } from "../../../formats/lpml/editing/rewrite.js";
import type { Steps } from "../../../formats/steps.js";
import { fileKinds } from "../../../loading/file-kinds.js";
import type { Content } from "../../../loading/load-content.js";
import { Respeller } from "../../../loading/respell.js";
import type { Edit } from "../../../protocol/editor.js";
import { looseKey, spaced } from "../../../sim/core/vocabulary.js";
import { HttpError } from "../../errors.js";
import { classify, MAX_TEXT_BYTES, tooLarge, withinLimit } from "./disk.js";
import { readWithText, relativeProblem } from "./open-file.js";
import { EditError } from "./workspace.js";

/** The first is the default. */
const SPELLINGS = [
  spaced,
  (word: string) => word,
  (word: string) => spaced(word).replaceAll(" ", "_"),
  (word: string) => spaced(word).replaceAll(" ", "-"),
];

/** Spells keys as most of a file's keys are spelt, and words as most of its words are. */
function* matchingSpelling(content: Content, respellWith: (respeller: Respeller) => Steps<unknown>): Steps<Respeller> {
  const { catalog } = content.survey();
  const votes = { key: SPELLINGS.map(() => 0), word: SPELLINGS.map(() => 0) };
  const vote = (word: string, written: string, part: "key" | "word") => {
    if (spaced(word) !== word)
      for (const [index, spell] of SPELLINGS.entries()) if (spell(word) === written) votes[part][index]!++;
    return word;
  };
  yield* respellWith(new Respeller(content.grammar, catalog, vote));
  const winner = (counts: number[]) => SPELLINGS[counts.indexOf(Math.max(...counts))]!;
  const spellings = { key: winner(votes.key), word: winner(votes.word) };
  return new Respeller(content.grammar, catalog, (word, _written, part) => spellings[part](word));
}

/** The file's new text. If the edit has a `value`, that is written into its text. */
export function* textOf(content: Content, { file, text, value }: Edit): Steps<string> {
  const { kind } = classify(file);
  withinLimit(text);
  if (value === undefined) return text;
  if (kind === "aiml") throw new HttpError(400, "An AIML file has only text. Send no value.");
  const { root } = content.folder;
  const { schema } = fileKinds(content.features)[kind];
  const { document, problems } = yield* readWithText(root, file, text);
  const written = document?.value;
  if (!document && text.trim()) {
    const shown = problems.map((problem) => relativeProblem(root, problem));
    const message = "The text has errors. Mend them in the text view first.";
    throw new EditError(422, { message, file, problems: shown });
  }
  // Checked early, because formatting so large a value would block the game for seconds.
  if (JSON.stringify(value).length - JSON.stringify(written ?? "").length > MAX_TEXT_BYTES)
    throw tooLarge("That text", MAX_TEXT_BYTES);
  const respeller = yield* matchingSpelling(content, (counter) => counter.respellInSteps(schema, written));
  const present = yield* respeller.respellInSteps(schema, written);
  const wanted = yield* respeller.respellInSteps(schema, value);
  try {
    return withinLimit(
      yield* rewriteLpmlInSteps(text, { present, wanted, dialect: dialectOf(file), sameKey: looseKey }),
    );
  } catch (error) {
    if (!(error instanceof CannotRewrite)) throw error;
    const { message } = error;
    throw new EditError(422, { message, file, problems: [{ file, line: 1, column: 1, severity: "error", message }] });
  }
}

/** Returns nothing if the value cannot be written into the text. */
export function* textIfAny(content: Content, edit: Edit): Steps<string | undefined> {
  try {
    return yield* textOf(content, edit);
  } catch (error) {
    if (error instanceof EditError) return undefined;
    throw error;
  }
}
