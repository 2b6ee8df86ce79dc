/** How a decision scored. */
export interface Verdict {
  name: string;
  /** Absent if its condition does not hold. */
  total?: number;
  scores: Record<string, number>;
}

const round = (points = 0) => Math.round(points * 10) / 10;

function describe({ name, total, scores }: Verdict): string {
  const parts = Object.entries(scores).map(([label, points]) => `${label} ${round(points)}`);
  return `${name} ${round(total)} (${parts.join(", ")})`;
}

/** A choice and its rivals, in a sentence. `challenger` leads, but not yet for long enough. */
export function justify(
  who: string,
  verdicts: readonly Verdict[],
  choice?: string,
  challenger?: string,
  work?: string,
): string {
  const possible = verdicts.filter(({ total }) => total !== undefined);
  const chosen = possible.find(({ name }) => name === choice);
  if (work && (!chosen || chosen.name === "wander")) return `${who} follows its routine: ${work}.`;
  if (!chosen) return `${who} is idle: no decision's condition holds.`;
  const rivals = possible.filter((verdict) => verdict !== chosen).map(describe);
  const doubt = challenger === undefined ? "" : ` It stays with it until ${challenger} has led for longer.`;
  return `${who} chose ${describe(chosen)} over ${rivals.join(", ") || "nothing else"}.${doubt}`;
}
