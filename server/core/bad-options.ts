import { suggest } from "../loading/suggest.js";
import { type Refusal, refuse } from "../sim/core/events.js";

/** Why a method's options will not do, if they are no object or have a key that it does not know. */
export function badOptions(options: unknown, known: readonly string[]): Refusal | undefined {
  if (options === undefined || options === null) return undefined;
  const all = `{ ${known.join(", ")} }`;
  if (typeof options !== "object" || Array.isArray(options)) return refuse("bad-arguments", `The options are ${all}.`);
  const unknown = Object.keys(options)
    .find((key) => !known.includes(key))
    ?.slice(0, 40);
  if (unknown === undefined) return undefined;
  return refuse(
    "bad-arguments",
    `There is no option "${unknown}". ${suggest(unknown, known, `The options are ${all}.`)}`,
  );
}
