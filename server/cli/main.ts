#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import { UserError } from "../formats/user-error.js";
import { packageFile } from "../host/package-files.js";

const matching = (pattern: RegExp, most: number, wanted: string) => (text: string) => {
  if (!pattern.test(text) || Number(text) > most) throw new InvalidArgumentError(`It must be ${wanted}.`);
  return Number(text);
};

/** Each command loads only what it uses, which saves time and memory. */
const lazily =
  <Args extends unknown[]>(load: () => Promise<(...args: Args) => unknown>) =>
  async (...args: Args) =>
    void (await (
      await load()
    )(...args));

const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
const program = new Command("populace").description(description).version(version);

program
  .command("serve")
  .description("run a content folder")
  .argument("[DIR]", "the content folder (default: the demo world)")
  .option("--port <N>", "the port, or 0 for any free one", matching(/^\d+$/, 65535, "from 0 to 65535"), 2567)
  .option("--host <H>", "the address to listen on", "127.0.0.1")
  .option("--data <DIR>", "the folder for saved games; this version saves nothing")
  .action(async (dir = packageFile("content"), options) => (await import("./serve.js")).serve(dir, options));

program
  .command("init")
  .description("write a small world to start from")
  .argument("<DIR>")
  .action(lazily(async () => (await import("./init.js")).init));

program
  .command("check")
  .description("print every problem in a content folder")
  .argument("<DIR>")
  .action(lazily(async () => (await import("./check.js")).check));

program
  .command("inspect")
  .description("print an LPML file or a Tiled map as JSON")
  .argument("<FILE>")
  .option("--root <DIR>", "the content folder, which no include or tileset may leave")
  .action(lazily(async () => (await import("./inspect.js")).inspect));

program
  .command("simulate")
  .description("run a world with no network, and print its events as JSON lines")
  .argument("<DIR>")
  .option(
    "--seconds <N>",
    "for how long",
    matching(/^\d+(\.\d+)?$/, 1e9, "a number of seconds, from 0 to 1000000000"),
    60,
  )
  .option("--seed <S>", "the same seed gives the same events", "1")
  .option("--play <FILE>", "commands to run, one a line: SECONDS PLAYER COMMAND")
  .action(lazily(async () => (await import("./simulate.js")).simulate));

program
  .command("chat")
  .description("load AIML, and answer each line of standard input with one line")
  .argument("<PATH...>", "AIML files, or folders of them")
  .option("--seed <S>", "the same seed gives the same random choices")
  .action(lazily(async () => (await import("./chat.js")).chat));

program
  .command("odds")
  .description("print the exact chances of an NPC's drops, and their expected value")
  .argument("<NPC>", "an id, or the NPC's file")
  .argument("[DIR]", "the content folder (default: the one you are in, or else the demo world)")
  .option("--json", "print JSON")
  .action(lazily(async () => (await import("./odds.js")).odds));

program
  .command("schemas")
  .description("write the JSON Schema of each kind of content file")
  .argument("<DIR>", "where to write them")
  .action(lazily(async () => (await import("./schemas.js")).writeSchemas));

for (const command of program.commands.filter((command) => !["init", "inspect", "chat"].includes(command.name()))) {
  command.option("--module <FILE>", "a JavaScript module that exports the game's own words and NPCs");
}

// A reader such as `head` may stop early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  const isSystemError = error instanceof Error && "syscall" in error;
  if (!isSystemError && !(error instanceof UserError)) throw error;
  console.error((error as Error).message);
  process.exitCode = 1;
}
