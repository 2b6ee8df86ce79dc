import { quoted } from "../../formats/report.js";
import {
  childNamed,
  childrenNamed,
  isBlank,
  isElement,
  textOf,
  type XmlElement,
  type XmlNode,
} from "../../formats/xml/elements.js";
import type { AttributeName, Item, Tag, TagName, Template } from "../../sim/features/chat/aiml/template.js";
import { suggest } from "../suggest.js";
import type { BrainFile } from "./file.js";
import { partsOf, patternText } from "./file.js";
import { attributesOf, BLOCKS, BREAKS, INERT_TAGS, isTagName, TAG_NAMES, TAKES_STAR } from "./tags.js";

/** Turns the XML of a `<template>` into what a brain runs, and reports what is wrong with it. */
export class TemplateCompiler {
  constructor(
    private readonly file: BrainFile,
    private readonly isLesson = false,
  ) {}

  compile(nodes: readonly XmlNode[], into: (string | Tag)[] = []): Template {
    for (const node of nodes) {
      if (isElement(node) && node.name !== "condition") this.file.refuseIf(node);
      if (!isElement(node)) into.push(node.replace(/\s{2,}/g, " "));
      else if (node.name === "sr") into.push({ tag: "srai", body: [{ tag: "star" }] });
      else if (node.name === "sraix") into.push(this.sraix(node));
      else if (node.name === "learnf") into.push(this.learnf(node));
      else if (node.name === "reply") into.push(...this.replies(node));
      else if (node.name === "list" || node.name === "olist") this.list(node, into);
      else if (BLOCKS.has(node.name))
        this.compile([node.name === "subtitle" ? " – " : " ", ...node.children, " "], into);
      else if (INERT_TAGS.has(node.name) && !(node.name === "learn" && childNamed(node, "category"))) this.inert(node);
      else if (isTagName(node.name)) into.push(this.tag(node.name, node));
      else this.foreign(node, into);
    }
    return into;
  }

  private inert(element: XmlElement): void {
    this.file.warn(element, `<${element.name}> would ${INERT_TAGS.get(element.name)}, so it does nothing. Remove it.`);
  }

  private sraix(element: XmlElement): Tag {
    this.file.warn(element, "<sraix> would reach the network, so it gives its default, or the reply to SRAIXFAILED.");
    const children = childrenNamed(element, "default");
    return { tag: "sraix", ...this.item({ ...element, children }, attributesOf("sraix")) };
  }

  private learnf(element: XmlElement): Tag {
    this.file.warn(element, "<learnf> would let one player teach everyone, so it works as <learn>. Write that.");
    return this.tag("learn", element);
  }

  /** A `<reply>` is one button, or has an `<li>` for each of several. */
  private replies(element: XmlElement): Tag[] {
    if (!childNamed(element, "li")) return [this.tag("button", element)];
    return this.items(element, attributesOf("button")).map((item) => ({ tag: "button", ...item }));
  }

  private list(element: XmlElement, into: (string | Tag)[]): void {
    let count = 0;
    for (const child of element.children) {
      const isItem = isElement(child) && (child.name === "item" || child.name === "li");
      const bullet = isItem ? [element.name === "olist" ? ` ${++count}) ` : " • "] : [];
      this.compile([...bullet, isItem ? { ...child, name: "item" } : child], into);
    }
  }

  private foreign(element: XmlElement, into: (string | Tag)[]): void {
    const cause = `The tag ${quoted(element.name)} is not AIML here, and only its contents are kept.`;
    const advice = () => (element.name.length > 3 && suggest(element.name, TAG_NAMES)) || "Remove it.";
    this.file.warn(element, cause, () => `${cause} ${advice()}`);
    const gap = BREAKS.has(element.name) ? [" "] : [];
    this.compile([...gap, ...element.children, ...gap], into);
  }

  private tag(tag: TagName, element: XmlElement): Tag {
    if (tag === "do") return { tag, clause: this.clause("do", element) };
    if (tag === "learn") return { tag, items: childrenNamed(element, "category").map((child) => this.lesson(child)) };
    if (tag === "random") return { tag, items: this.items(element, []) };
    if (tag === "condition") return this.condition(element);
    if (TAKES_STAR.has(tag) && element.children.length === 0) {
      return { tag, body: [{ tag: "star", ...this.item(element, ["index"]) }] };
    }
    const compiled: Tag = { tag, ...this.item(element, attributesOf(tag)) };
    if (attributesOf(tag).includes("name") && !compiled.name && !compiled.var) {
      this.file.warn(element, `This <${tag}> names nothing. Add name="…".`);
    }
    const [name, ...more] = compiled.name ?? [];
    if (tag === "map" && typeof name === "string" && more.length === 0) {
      this.file.checkTable("map", name.trim().toLowerCase(), element);
    }
    return compiled;
  }

  /** Each attribute may be written as a child tag instead. The other children are the body. */
  private item(element: XmlElement, names: readonly AttributeName[]): Item {
    const item: Item = {};
    let body = element.children;
    for (const name of names) {
      const child = childNamed(element, name);
      const written = element.attributes[name];
      if (child) body = body.filter((node) => node !== child);
      if (child || written !== undefined) item[name] = child ? this.compile(child.children) : [written!];
    }
    if (body.length > 0) item.body = this.compile(body);
    return item;
  }

  private items(element: XmlElement, names: readonly AttributeName[]): Item[] {
    const belongs = (node: XmlNode) => isBlank(node) || (isElement(node) && ["li", ...names].includes(node.name));
    if (!element.children.every(belongs)) {
      this.file.warn(element, `What this <${element.name}> holds outside an <li> is ignored. Move it into one.`);
    }
    return childrenNamed(element, "li").map((li) => {
      if (element.name === "condition") return this.test(li);
      this.file.refuseIf(li);
      return this.item(li, names);
    });
  }

  private condition(element: XmlElement): Tag {
    const names = attributesOf("condition");
    if (!childNamed(element, "li")) return { tag: "condition", ...this.test(element) };
    const children = element.children.filter((node) => isElement(node) && names.some((name) => name === node.name));
    return { tag: "condition", ...this.test({ ...element, children }), items: this.items(element, names) };
  }

  private test(element: XmlElement): Item {
    const item = this.item(element, attributesOf("condition"));
    if (element.attributes.if !== undefined) item.clause = this.clause("if", element);
    return item;
  }

  private clause(kind: "if" | "do", element: XmlElement): number | undefined {
    // A lesson is saved with its player, and would outlive the clause.
    if (this.isLesson) return this.file.error(element, "A learned category cannot hold do or if. Reach one by <srai>.");
    if (kind === "if") return this.file.addClause(kind, element.attributes.if!, element);
    const tag = element.children.find(isElement);
    if (tag) return this.file.error(tag, "<do> holds only script actions, never tags. Put a <condition> around it.");
    return this.file.addClause(kind, textOf(element), element);
  }

  private lesson(category: XmlElement): Item {
    const compiler = new TemplateCompiler(this.file, true);
    const pattern = (nodes: readonly XmlNode[] = []) =>
      compiler.compile(
        nodes.map((node) => (isElement(node) && node.name === "eval" ? node : patternText(node, this.file))),
      );
    const parts = partsOf(category);
    const body = compiler.compile(childNamed(category, "template")?.children ?? []);
    return { pattern: pattern(parts.pattern), that: pattern(parts.that), topic: pattern(parts.topic), body };
  }
}
