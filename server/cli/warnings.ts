import { formatProblem, type Problem } from "../formats/problem.js";

export function printWarnings(warnings: readonly Problem[]): void {
  for (const warning of warnings) console.error(formatProblem(warning));
}
