import type { Path } from "../../core/load.js";
import { spaced } from "../../core/vocabulary.js";
import type { Script, Step, Test } from "./script.js";
import type { OwnerKind } from "./stage.js";
import type { Target } from "./targets.js";

const OWNER_NOUNS = { creature: "an NPC, race or class", item: "an item", place: "a place", zone: "a zone" };

/** Reports what a script's schema allows and its trigger and owner make impossible. */
export function checkCombinations(
  script: Script,
  kind: OwnerKind,
  report: (path: Path, message: string, severity?: "warning") => void,
): void {
  const { trigger } = script;
  const hasBody = kind === "creature" || kind === "item";
  const when = `"${spaced(trigger.name)}"`;

  const checkOwner = ({ name, owners }: Pick<Script["trigger"], "name" | "owners">, path: Path) => {
    if (!owners || owners.includes(kind)) return;
    report(
      path,
      `"${spaced(name)}" cannot be used on ${OWNER_NOUNS[kind]}. Put it on ${owners.map((owner) => OWNER_NOUNS[owner]).join(", or ")}.`,
    );
  };

  const checkTarget = (target: Target, path: Path, key: string) => {
    const advice = `Say who with "${key}", as in { nearest: "player" }.`;
    if ((target === "self" || target === "enemy") && !hasBody)
      report(path, `${OWNER_NOUNS[kind]} is not a creature. ${advice}`);
    if ((target === "cause" || target === "player") && !trigger.hasCause)
      report(path, `nobody sets off ${when}. ${advice}`);
  };

  const checkTest = (test: Test, path: Path, outer: Target = trigger.hasCause ? "cause" : "self") => {
    const of = test.of ?? outer;
    for (const { word } of test.words) checkOwner(word, [...path, word.name]);
    if (test.words.some(({ word }) => word.isAboutSomeone)) checkTarget(of, path, "of");
    for (const key of ["all", "any"] as const)
      for (const [index, inner] of test[key]?.entries() ?? []) checkTest(inner, [...path, key, index], of);
    if (test.not) checkTest(test.not, [...path, "not"], of);
  };

  /** Returns whether the script may have waited by the end of these steps. */
  const checkSteps = (steps: readonly Step[], above: Path, waited: boolean): boolean =>
    steps.reduce((hasWaited, step, index) => {
      const path = [...above, index];
      if ("test" in step) {
        checkTest(step.test, [...path, "if"]);
        return [
          checkSteps(step.ifSo, [...path, "then"], hasWaited),
          checkSteps(step.otherwise, [...path, "else"], hasWaited),
        ].some(Boolean);
      }
      if ("options" in step)
        return step.options
          .map(({ steps }, at) => checkSteps(steps, [...path, "oneOf", at, "do"], hasWaited))
          .some(Boolean);
      const { word, as, target } = step;
      const name = `"${spaced(word.name)}"`;
      checkOwner(word, path);
      if (as && !word.performer) report([...path, "as"], `nobody does ${name}. Remove "as".`);
      else if (as || word.performer === "required") checkTarget(as ?? "self", path, "as");
      if (target && !word.target)
        report([...path, "target"], `${name} has no target. Remove it${word.performer ? ', or use "as"' : ""}.`);
      else if (target || (word.target && word.target !== "optional"))
        checkTarget(target ?? (word.target as Target), path, "target");
      const refuse = (message: string) => report(path, `${name} ${message}`);
      const warn = (message: string) => report(path, `${name} ${message}`, "warning");
      word.check?.(step.value, { trigger, cooldown: script.cooldown, hasWaited, as, target, refuse, warn });
      if (trigger.outlivesOwner && kind === "creature" && !as && word.isForTheLiving)
        report(path, `the dead cannot ${name}. Say who does it with "as".`);
      if (typeof step.value === "string" && /\{target\}/i.test(step.value) && !target && word.target === "optional")
        report(path, `{target} is nobody here. Add "target", or use {player}.`);
      if (typeof step.value === "string" && /\{(cause|player)\}/i.test(step.value) && !trigger.hasCause && !hasBody)
        report(path, `nobody sets off ${when}. Add "target", and use {target}.`);
      return hasWaited || word.waits === true;
    }, waited);

  checkOwner(trigger, ["when"]);
  if (script.test) checkTest(script.test, ["if"]);
  checkSteps(script.steps, ["do"], false);
  if (script.once === "perPlayer" && !trigger.hasCause)
    report(["once"], `no player sets off ${when}. Use "once: true".`);
}
