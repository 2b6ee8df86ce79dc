/** Where a library writes what goes wrong, as `console` does. */
export type Log = Record<"info" | "warn" | "error", (line: string) => void>;
