import { distance } from "fastest-levenshtein";
import { looseKey } from "../sim/core/vocabulary.js";

const MAX_LISTED = 12;

/** A sentence that offers the known word closest to `wrong`, or lists a few, or else is `otherwise`. */
export function suggest(wrong: string, known: Iterable<string>, otherwise = ""): string {
  const words = [...known];
  const loose = looseKey(wrong).slice(0, 100);
  let best: string | undefined;
  let limit = Math.max(2, loose.length / 3);
  for (const word of words) {
    const apart = distance(loose, looseKey(word));
    if (apart > limit) continue;
    best = word;
    limit = apart - 0.5;
  }
  if (best !== undefined) return `Did you mean "${best}"?`;
  return words.length > 0 && words.length <= MAX_LISTED
    ? `Use one of: ${words.join(", ")}. ${otherwise}`.trim()
    : otherwise;
}
