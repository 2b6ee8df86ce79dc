/** Lines and columns count from 1. */
export interface Position {
  file: string;
  line: number;
  column: number;
}

/** Something wrong with a file. The message gives the cause and then what to do about it. */
export interface Problem extends Position {
  severity: "error" | "warning";
  message: string;
}

export const startOf = (file: string): Position => ({ file, line: 1, column: 1 });

const LONGEST_MESSAGE = 1000;

/** A message may quote text of any length from a file. Its cause is at the start, and its advice at the end. */
const shortened = (message: string) =>
  message.length > LONGEST_MESSAGE
    ? `${message.slice(0, LONGEST_MESSAGE / 4)}…${message.slice(-LONGEST_MESSAGE / 4)}`
    : message;

export function problemAt(
  { file, line, column }: Position,
  message: string,
  severity: Problem["severity"] = "error",
): Problem {
  return { file, line, column, severity, message: shortened(message) };
}

export const hasErrors = (problems: readonly Problem[]) => problems.some(({ severity }) => severity === "error");

/** One line, whatever the file's name and text hold. */
export function formatProblem({ file, line, column, severity, message }: Problem): string {
  const text = `${file}:${line}:${column}: ${severity === "warning" ? "warning: " : ""}${message}`;
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
