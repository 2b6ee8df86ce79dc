import { format } from "node:util";
import { pino } from "pino";

/** JSON lines on standard error. */
export const createLog = (level: string) =>
  pino(
    {
      level,
      formatters: { level: (label) => ({ level: label }) },
      hooks: {
        // Colyseus passes a cause as a later argument, as to `console`, and pino would drop it.
        logMethod(parts, write) {
          write.call(this, format(...parts));
        },
      },
    },
    process.stderr,
  );
