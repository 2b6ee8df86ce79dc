import assert from "node:assert/strict";
import { formatProblem, hasErrors } from "../../server/formats/problem.js";

/** What JavaScript's own errors say, and what a missing value looks like in a sentence. */
const LEAK =
  /Cannot read prop|is not a function|is not iterable|Maximum call stack|Invalid (array|string) length|\[object /;

export const assertOwnWords = (message) => assert.doesNotMatch(message, LEAK);

/** There is a result exactly if there is no error, and each problem has a place and a short message of ours. */
export function verdictOn(result, problems) {
  assert.equal(result === undefined, hasErrors(problems));
  for (const problem of problems) {
    const line = formatProblem(problem);
    assert.match(line, /^[^:]+:[1-9]\d*:[1-9]\d*: \S/);
    assert.ok(
      problem.message.length < 3000,
      `a message has ${problem.message.length} characters: ${line.slice(0, 300)}`,
    );
    assertOwnWords(problem.message);
  }
  return result === undefined ? "refusal" : "result";
}

export function verdictOnCommand(outcome) {
  if (outcome.ok) return "result";
  assert.match(outcome.reason, /^[a-z-]+$/);
  assert.match(outcome.message, /^[^\p{Cc}]{5,1000}$/u);
  assertOwnWords(outcome.message);
  return "refusal";
}
