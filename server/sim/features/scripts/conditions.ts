import type { Creature } from "../../core/creatures/creature.js";
import type { Test } from "./script.js";
import type { Cue } from "./stage.js";
import { findTargets, type Target } from "./targets.js";

export function passes(test: Test, cue: Cue, outer: Target = cue.cause ? "cause" : "self"): boolean {
  const { stage, owner, cause, absent } = cue;
  const of = test.of ?? outer;
  const holds = ({ word, value }: Test["words"][number], subject?: Creature) =>
    word.test(value, { stage, owner, cause, absent, subject: subject! });
  const aboutSomeone = test.words.filter(({ word }) => word.isAboutSomeone);
  const subjects = () => (of === "cause" && cause?.dead ? [cause] : findTargets(cue, of));
  return (
    test.words.every((entry) => entry.word.isAboutSomeone || holds(entry)) &&
    (aboutSomeone.length === 0 || subjects().some((subject) => aboutSomeone.every((entry) => holds(entry, subject)))) &&
    test.all.every((inner) => passes(inner, cue, of)) &&
    (test.any?.some((inner) => passes(inner, cue, of)) ?? true) &&
    !(test.not && passes(test.not, cue, of))
  );
}
