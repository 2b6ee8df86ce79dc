import { counted, quoted, type Report } from "../report.js";
import type { Steps } from "../steps.js";
import { textInPieces } from "../text.js";
import { isElement, textOf, type XmlElement } from "../xml/elements.js";
import { readXml } from "../xml/read-xml.js";
import { AIML_LIMITS, type PersonalityBudget } from "./limits.js";

/** Whether an element with these parents stands where a category does: in `<aiml>`, or in a `<topic>` there. */
const isEntry = ({ name }: XmlElement, parents: readonly XmlElement[]) =>
  parents.length === 1 ? name !== "topic" : parents.length === 2 && parents[1]!.name === "topic";

/** The characters that a line will be matched against. */
function phraseLength({ children }: XmlElement, topic: XmlElement | undefined): number {
  let length = topic?.attributes.name?.length ?? 0;
  for (const child of children) if (isElement(child) && child.name !== "template") length += textOf(child).length;
  return length;
}

/**
 * Hands over each child of `<aiml>` or of a `<topic>` in it as soon as it ends, with that topic. Neither the file's
 * text nor its tree is ever whole in memory.
 */
export function* readAiml(
  file: string,
  bytes: Uint8Array,
  report: Report,
  budget: PersonalityBudget,
  take: (element: XmlElement, topic: XmlElement | undefined) => void,
): Steps {
  let tagsInEntry = 0;

  const opened = (element: XmlElement, parents: readonly XmlElement[]) => {
    const here = () => ({ file, ...element });
    const refuse = (message: string) => report.abandonFile(here(), message);
    budget.spend("tags", 1, here);
    if (parents.length === 0 && element.name !== "aiml") {
      refuse(`The outermost tag is ${quoted(element.name)}. Put the categories inside <aiml> and </aiml>.`);
    }
    if (parents.length === AIML_LIMITS.nesting) {
      refuse(`Tags are nested more than ${AIML_LIMITS.nesting} deep. Move some to a category of their own.`);
    }
    tagsInEntry = parents.length === 1 || isEntry(element, parents) ? 1 : tagsInEntry + 1;
    if (tagsInEntry > AIML_LIMITS.categoryTags) {
      refuse(`This category has more than ${counted(AIML_LIMITS.categoryTags)} tags. Split it into several.`);
    }
  };

  const closed = (element: XmlElement, parents: readonly XmlElement[]) => {
    if (!isEntry(element, parents)) return;
    const topic = parents[1];
    budget.spend("phrases", phraseLength(element, topic), () => ({ file, ...element }));
    take(element, topic);
    parents.at(-1)!.children.length = 0;
  };

  yield* readXml({ file, pieces: () => textInPieces(file, bytes), prefix: "aiml:", opened, closed }, report);
}
