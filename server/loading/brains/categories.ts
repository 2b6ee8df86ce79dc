import { quoted } from "../../formats/report.js";
import { childNamed, isElement, type XmlElement, type XmlNode } from "../../formats/xml/elements.js";
import { nameCategories } from "../../sim/features/chat/aiml/brain.js";
import { isUsable } from "../../sim/features/chat/aiml/knowledge.js";
import { CHAT_LIMITS } from "../../sim/features/chat/aiml/limits.js";
import type { Category } from "../../sim/features/chat/aiml/template.js";
import { tidy } from "../../sim/features/chat/aiml/text.js";
import type { BrainFile } from "./file.js";
import { partsOf, patternText } from "./file.js";
import { TemplateCompiler } from "./templates.js";

const PARTS = ["pattern", "that", "topic", "template"];

/** Takes any child of `<aiml>` or of a `<topic>`. */
export function addCategory(
  element: XmlElement,
  outerTopic: XmlElement | undefined,
  file: BrainFile,
): Category | undefined {
  if (element.name !== "category") {
    return file.warn(element, `The tag ${quoted(element.name)} is ignored outside a category. Move or remove it.`);
  }
  if (outerTopic && outerTopic.attributes.name === undefined) {
    return file.warn(element, 'The <topic> around this category has no name, so it is ignored. Add name="…".');
  }
  if (outerTopic) file.refuseIf(outerTopic);
  checkParts(element, file);
  const parts = partsOf(element, outerTopic);
  const template = childNamed(element, "template");
  if (!parts.pattern || !template) {
    return file.error(element, `This category has no <${template ? "pattern" : "template"}>. Add one.`);
  }

  const textOf = (nodes?: readonly XmlNode[]) =>
    nodes ? tidy(nodes.map((node) => patternText(node, file)).join("")) : "";
  const category = {
    pattern: textOf(parts.pattern),
    that: textOf(parts.that) || "*",
    topic: textOf(parts.topic) || "*",
    file: file.name,
    line: element.line,
    template: new TemplateCompiler(file).compile(template.children),
  };
  const { knowledge } = file;
  const path = knowledge.pathOf(category);
  if (!isUsable(path)) {
    const advice = `Give its pattern, that and topic from 1 to ${CHAT_LIMITS.patternWords} words or wildcards each.`;
    return file.warn(element, `This category can never match, and is ignored. ${advice}`);
  }
  const clash = knowledge.add(category, path);
  if (clash) {
    const hides = () => `${nameCategories([clash.kept])} hides ${nameCategories([clash.lost])}`;
    file.warn(element, "clash", () => `Two categories match the same, so ${hides()}. Remove one.`);
  }
  return category;
}

function checkParts(category: XmlElement, file: BrainFile): void {
  file.refuseIf(category);
  for (const child of category.children) {
    if (isElement(child)) file.refuseIf(child);
    if (!isElement(child) || (PARTS.includes(child.name) && childNamed(category, child.name) === child)) continue;
    const rule = "A category has one <pattern> and one <template>, and may have a <that> and a <topic>.";
    file.warn(child, `This ${quoted(child.name)} tag is ignored. ${rule}`);
  }
}
