// What the command lines of populace and populace-core share.
import type { Command } from "commander";
import { UserError } from "../formats/user-error.js";
import { flag } from "./flags.js";

/** Each command loads only its own module, which saves time and memory. */
export function lazily<Name extends string>(name: Name, load: () => Promise<Record<Name, CallableFunction>>) {
  return async (...args: unknown[]) => void (await (await load())[name](...args));
}

export const moduleFlag = () =>
  flag("module", "<FILE>", "a JavaScript module that exports the game's own words, NPCs and the like");

export const addBuild = (program: Command) =>
  program
    .command("build")
    .description("write a content folder as one file, for a browser or a bundle")
    .argument("<DIR>")
    .option("--out <FILE>", "JSON, or a module if it ends in .js or .ts", "content.json")
    .addOption(moduleFlag())
    .action(lazily("build", () => import("./commands/build.js")));

/** A user's mistake is printed with no stack. */
export async function run(work: () => Promise<unknown>): Promise<void> {
  // A reader such as `head` may stop early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
    process.exit();
  });
  try {
    await work();
  } catch (error) {
    const isSystemError = error instanceof Error && "syscall" in error;
    if (!isSystemError && !(error instanceof UserError)) throw error;
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
