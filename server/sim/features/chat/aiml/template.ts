export type TagName =
  | "bot"
  | "button"
  | "condition"
  | "date"
  | "denormalize"
  | "do"
  | "eval"
  | "explode"
  | "first"
  | "formal"
  | "gender"
  | "get"
  | "id"
  | "input"
  | "interval"
  | "learn"
  | "link"
  | "loop"
  | "lowercase"
  | "map"
  | "normalize"
  | "person"
  | "person2"
  | "program"
  | "random"
  | "request"
  | "response"
  | "rest"
  | "sentence"
  | "set"
  | "size"
  | "srai"
  | "sraix"
  | "star"
  | "that"
  | "thatstar"
  | "think"
  | "topicstar"
  | "uppercase"
  | "version"
  | "vocabulary";

export type AttributeName =
  | "name"
  | "var"
  | "value"
  | "index"
  | "format"
  | "jformat"
  | "locale"
  | "timezone"
  | "style"
  | "from"
  | "to"
  | "text"
  | "postback"
  | "url"
  | "default"
  | "pattern"
  | "that"
  | "topic";

/** Plain data, so that it can be packed as JSON and saved with a player who taught it. */
export type Template = readonly (string | Tag)[];

/** What tags and their items share. An attribute is a template, because AIML 2 lets a child tag give it. */
export interface Item extends Partial<Record<AttributeName, Template>> {
  body?: Template;
  /** An index into the brain's clauses. */
  clause?: number;
}

export interface Tag extends Item {
  tag: TagName;
  /** The `<li>` of a `<random>` or a `<condition>`, or the categories of a `<learn>`. */
  items?: readonly Item[];
}

/** A category as its author would recognise it. */
export interface CategoryName {
  readonly pattern: string;
  readonly that: string;
  readonly topic: string;
  readonly file: string;
  readonly line: number;
}

export interface Category extends CategoryName {
  readonly template: Template;
}
