#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { UserError } from "../formats/user-error.js";
import { packageFile } from "../host/package-files.js";
import { isOnColyseusCloud, loadCloudVariables } from "../host/platform.js";
import { ROLES } from "../protocol/messages.js";
import { flag, withSettings } from "./flags.js";
import { addBuild, lazily, moduleFlag, run } from "./program.js";

const matching = (pattern: RegExp, max: number, wanted: string) => (text: string) => {
  if (!pattern.test(text) || Number(text) > max) throw new InvalidArgumentError(`It must be ${wanted}.`);
  return Number(text);
};
const port = matching(/^\d+$/, 65535, "from 0 to 65535");
const processCount = matching(/^[1-9]\d*$/, 64, "from 1 to 64");
const pace = matching(/^(0\.[1-9]\d*|[1-9]\d*(\.\d+)?)$/, 10, "from 0.1 to 10");
const gameSeconds = matching(/^\d+(\.\d+)?$/, 1e9, "a number of seconds, from 0 to 1000000000");

const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
const program = new Command("populace").description(description).version(version);

const command = (name: string, summary: string) => program.command(name).description(summary);

const FOLDER = "the content folder (default: the demo world)";
const SAVE_SETTINGS = ["data", "database"] as const;

const aboutNpc = (name: string, summary: string) =>
  command(name, summary)
    .argument("<NPC>", "an id, or the NPC's file")
    .argument("[DIR]", "the content folder (default: the one you are in, or else the demo world)");

const serving = (name: string, summary: string) =>
  withSettings(command(name, summary).argument("[DIR]", FOLDER))
    .addOption(flag("port", "<N>", "the port, or 0 for any free one").argParser(port).default(2567))
    .addOption(flag("host", "<H>", "the address to listen on").default("127.0.0.1"))
    .addOption(flag("logLevel", "<LEVEL>", "what to log").choices(["debug", "info", "warn", "error"]).default("info"));

serving("serve", "run a content folder").action(lazily("serve", () => import("./commands/serve.js")));

serving("cluster", "run several processes on this machine, on ports from --port up")
  .addOption(flag("processes", "<N>", "how many").argParser(processCount).default(2))
  .hook("preAction", () => {
    if (isOnColyseusCloud()) throw new UserError("Colyseus Cloud starts the processes itself. Use serve.");
    // PM2's number is this process's, and would shift the ports of those that it starts.
    delete process.env.NODE_APP_INSTANCE;
  })
  .action(lazily("cluster", () => import("./commands/cluster.js")));

const onSave = (name: string, summary: string, argument: string, meaning: string) =>
  withSettings(command(name, summary), SAVE_SETTINGS).argument(argument, meaning).argument("[DIR]", FOLDER);

onSave("backup", "copy the save, even while it is in use", "<FILE>", "the new file").action(
  lazily("backup", () => import("./commands/saves.js")),
);

onSave("restore", "put a backup in place of the save", "<FILE>", "the backup")
  .option("--replace", "replace a save that has accounts, after backing it up")
  .action(lazily("restoreBackup", () => import("./commands/saves.js")));

onSave("account", "show an account, or change it", "<NAME>", "its name")
  .addOption(new Option("--role <ROLE>", "give it a role").choices(ROLES))
  .option("--new-password", "give it a random password, print that, and end its tokens")
  .option("--editor-link", "print a link that opens the editor once")
  .action(lazily("account", () => import("./commands/saves.js")));

command("bots", "play a running server with many clients, and audit what they gain")
  .argument("<URL...>", "the server, or the processes of a cluster")
  .option("--count <N>", "how many bots", matching(/^[1-9]\d*$/, 10_000, "from 1 to 10000"), 20)
  .option("--seconds <N>", "for how long, once all have joined", matching(/^\d+$/, 1e6, "from 0 to 1000000"), 60)
  .option("--seed <S>", "for the bots' choices", "1")
  .option("--pace <N>", "the mean seconds between a bot's commands", pace, 2)
  .option("--taken-unasked <KIND...>", 'items, or "coins", that scripts take from a player who has sent no command')
  .option("--database <URL>", "the server's postgres:// URL or SQLite file, to audit that too")
  .option("--conserved <QUEST:COUNT:KIND...>", "a coin or item that only that quest gives, and nothing takes")
  .option("--json", "print JSON")
  .action(lazily("bots", () => import("./commands/bots.js")));

command("init", "write a small world to start from")
  .argument("<DIR>")
  .action(lazily("init", () => import("./commands/init.js")));

withSettings(
  command("check", "print every problem in a content folder, and what its save holds that it has lost"),
  SAVE_SETTINGS,
)
  .argument("<DIR>")
  .action(lazily("check", () => import("./commands/check.js")));

addBuild(program);

command("inspect", "print an LPML file or a Tiled map as JSON")
  .argument("<FILE>")
  .option("--root <DIR>", "the content folder, which no include or tileset may leave")
  .action(lazily("inspect", () => import("./commands/inspect.js")));

command("simulate", "run a world with no network, and print its events as JSON lines")
  .argument("<DIR>")
  .option("--seconds <N>", "for how long", gameSeconds, 60)
  .option("--seed <S>", "the same seed gives the same events", "1")
  .option("--play <FILE>", "commands to run, one a line: SECONDS PLAYER COMMAND")
  .action(lazily("simulate", () => import("./commands/simulate.js")));

command("chat", "load AIML, and answer each line of standard input with one line")
  .argument("<PATH...>", "AIML files, or folders of them")
  .option("--seed <S>", "the same seed gives the same random choices")
  .action(lazily("chat", () => import("./commands/chat.js")));

aboutNpc("odds", "print the exact chances of an NPC's drops, and their expected value")
  .option("--json", "print JSON")
  .action(lazily("odds", () => import("./commands/npc.js")));

aboutNpc("where", "say where someone's routine has them at a time, and why")
  .option("--at <TIME>", 'such as 14:30, "6 pm" or "saturday 6:00" (default: when the world begins)')
  .option("--plot <STAGE>", "by their routine for this stage of their world plot")
  .option("--json", "print JSON")
  .action(lazily("where", () => import("./commands/npc.js")));

command("schemas", "write the JSON Schema of each kind of content file")
  .argument("<DIR>", "where to write them")
  .action(lazily("writeSchemas", () => import("./commands/init.js")));

for (const each of program.commands)
  if (["serve", "cluster", "check", "simulate", "odds", "where", "schemas"].includes(each.name()))
    each.addOption(moduleFlag());

await run(() => {
  loadCloudVariables();
  // Hosts and Colyseus's own tools name the port so.
  if (process.env.PORT) process.env.POPULACE_PORT ??= process.env.PORT;
  return program.parseAsync();
});
