import { pino } from "pino";
import { UserError } from "../formats/user-error.js";
import { createServer } from "../host/create-server.js";
import { loadContent } from "../loading/load-content.js";
import { printWarnings } from "./check.js";
import { importAdditions, type ModuleOption } from "./module.js";

/** Nothing limits guesses, so a key must be too long to guess. */
const MIN_KEY_LENGTH = 16;

export async function serve(dir: string, options: ModuleOption & { port: number; host: string }): Promise<void> {
  const { port, host } = options;
  const content = loadContent(dir, await importAdditions(options));
  printWarnings(content.warnings);
  const operatorKey = process.env.POPULACE_OPERATOR_KEY || undefined;
  if (operatorKey && operatorKey.length < MIN_KEY_LENGTH) {
    throw new UserError(`POPULACE_OPERATOR_KEY must have at least ${MIN_KEY_LENGTH} characters.`);
  }
  const server = createServer({ content, operatorKey, logger: pino(process.stderr) });
  const url = await server.listen(port, host).catch(async ({ code }: NodeJS.ErrnoException) => {
    await server.close();
    const advice =
      code === "EADDRINUSE" ? "Another program has that port. Choose one with --port." : "Check --host and --port.";
    throw new UserError(`Cannot listen on ${host}:${port} (${code}). ${advice}`);
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.close().then(() => process.exit()));
  console.log(`Populace is running. Play at ${url}`);
}
