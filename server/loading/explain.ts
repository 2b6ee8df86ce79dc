import type { z } from "zod";
import type { Path } from "../sim/core/load.js";
import { ONLY_IN_CODE, spaced } from "../sim/core/vocabulary.js";
import { suggest } from "./suggest.js";

type Issue = z.core.$ZodIssue;

const TYPES: Record<string, string> = {
  string: "text in quotes",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list in [ ]",
  tuple: "a list in [ ]",
  object: "keys and values in { }",
  record: "keys and values in { }",
};

function show(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "object" && value !== null) return "keys and values";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : String(value);
}

function bound(relation: string, limit: number | bigint, origin: string, input: unknown): string {
  if (origin === "string")
    return limit === 1 ? "is empty. Write something." : `must have ${relation} ${limit} characters.`;
  return `must ${origin === "array" ? "have" : "be"} ${relation} ${limit}${origin === "array" ? " entries" : ""}, not ${show(input)}.`;
}

function wrongType(expected: string[], input: unknown): string {
  if (input === undefined) return "is missing. Add it.";
  const isQuoted = typeof input === "string" && /^(true|false|-?[\d.]+)$/.test(input);
  const wanted = [...new Set(expected.map((type) => TYPES[type] ?? type))].join(" or ");
  return `must be ${wanted}, not ${show(input)}.${isQuoted ? " Remove the quotes." : ""}`;
}

const rejectsOutline = (issue: Issue) =>
  issue.path.length === 0 &&
  (issue.code === "invalid_type" || issue.code === "invalid_value" || issue.message === ONLY_IN_CODE);

function predicate(issue: Issue): string {
  switch (issue.code) {
    case "invalid_type":
      if (issue.expected === "never") return "is not used here. Remove it.";
      return wrongType([issue.expected], issue.input);
    case "too_small":
      return bound(issue.inclusive === false ? "more than" : "at least", issue.minimum, issue.origin, issue.input);
    case "too_big":
      return bound("at most", issue.maximum, issue.origin, issue.input);
    case "invalid_value":
      return `cannot be ${show(issue.input)}. ${suggest(
        String(issue.input),
        issue.values.map((word) => spaced(String(word))),
      )}`;
    case "invalid_union": {
      if (issue.discriminator) {
        const given = (issue.input as Record<string, unknown>)[issue.discriminator];
        const words = ("options" in issue ? (issue.options as unknown[]) : []).map((word) => spaced(String(word)));
        return given === undefined
          ? wrongType([], given)
          : `cannot be ${show(given)}. ${suggest(`${given}`, words, "See docs/reference.md.")}`;
      }
      const expected = issue.errors
        .flat()
        .map((inner) => ("values" in inner ? inner.values.join(" or ") : "expected" in inner ? inner.expected : ""));
      return wrongType(expected.filter(Boolean), issue.input);
    }
    case "invalid_format":
      if (!issue.message.startsWith("Invalid")) return `${issue.message}.`;
      return `cannot be ${show(issue.input)}. It must fit ${issue.pattern ?? issue.format}.`;
    case "invalid_key":
      return predicate(issue.issues[0]!);
    default:
      return `${issue.message}.`;
  }
}

/** Zod's findings as sentences. For a union, they are those of the branch that the value is closest to. */
export function explain(issues: readonly Issue[], above: Path = []): { path: Path; message: string }[] {
  return issues.flatMap((issue) => {
    const path = [...above, ...(issue.path as Path)];
    if (issue.code === "invalid_union") {
      const [closest] = issue.errors
        .filter((branch) => !branch.some(rejectsOutline))
        .sort((a, b) => a.length - b.length);
      if (closest) return explain(closest, path);
    }
    const key = path.findLast((step) => typeof step === "string");
    const subject = key === undefined ? "the file" : `"${spaced(key)}"`;
    return {
      path,
      message: `${typeof path.at(-1) === "number" ? `this entry of ${subject}` : subject} ${predicate(issue)}`,
    };
  });
}
