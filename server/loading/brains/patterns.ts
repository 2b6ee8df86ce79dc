import { quoted } from "../../formats/report.js";
import { childNamed, isElement, textOf, type XmlElement, type XmlNode } from "../../formats/xml/elements.js";
import type { BrainFile } from "./file.js";

/** A piece of a `<pattern>`, `<that>` or `<topic>`, as the text that the matcher reads. */
export function patternText(node: XmlNode, file: BrainFile): string {
  if (!isElement(node)) return node;
  if (node.name !== "set" && node.name !== "bot") {
    file.warn(node, `The tag ${quoted(node.name)} means nothing in a pattern, and only its text is kept. Remove it.`);
    return textOf(node);
  }
  const name = (node.attributes.name ?? textOf(childNamed(node, "name") ?? node)).trim().toLowerCase();
  if (node.name === "set") file.checkTable("set", name, node);
  return `<${node.name}>${name}</${node.name}>`;
}

/** A category's pattern, that and topic, where it has them. `<topic>` around it gives its name. */
export function partsOf(category: XmlElement, outerTopic?: XmlElement) {
  const outerName = outerTopic?.attributes.name;
  return {
    pattern: childNamed(category, "pattern")?.children,
    that: childNamed(category, "that")?.children,
    topic: childNamed(category, "topic")?.children ?? (outerName === undefined ? undefined : [outerName]),
  };
}
