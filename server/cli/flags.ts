import { type Command, Option } from "commander";
import type { SettingsInput } from "../host/settings.js";

const dashed = (key: string) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
export const variableOf = (key: string) => `POPULACE_${dashed(key).replaceAll("-", "_").toUpperCase()}`;
export const nameOfSetting = (key: string) => `--${dashed(key)} (${variableOf(key)})`;

/** A flag that an environment variable can stand for. */
export const flag = (key: string, value: string, meaning: string) =>
  new Option(`--${dashed(key)} ${value}`, meaning).env(variableOf(key));

/** These only convert text. The server's own schema checks the values. */
const PARSERS = {
  "<N>": (text: string) => (text.trim() === "" ? Number.NaN : Number(text)),
  "<A,B>": (text: string) => text.split(",").flatMap((part) => part.trim() || []),
  "<yes|no>": (text: string) =>
    /^(yes|true|on|1)$/i.test(text) ? true : /^(no|false|off|0)$/i.test(text) ? false : text,
  "<DIR>": String,
  "<URL>": String,
  "<ADDRESS>": String,
};

export const SETTINGS: Record<keyof SettingsInput, [value: keyof typeof PARSERS, meaning: string]> = {
  data: [
    "<DIR>",
    "the folder for the save and secrets (default: .populace in the content folder, or here for the demo)",
  ],
  database: ["<URL>", "a postgres:// URL, or an SQLite file (default: save.db in the data folder)"],
  redis: ["<URL>", "a redis:// URL, to share zones with other processes"],
  publicAddress: [
    "<ADDRESS>",
    "in a cluster: the host, port and path at which players reach this very process, with {port} for its own",
  ],
  origins: ["<A,B>", "the sites whose pages may connect, besides the server's own"],
  trustProxy: ["<A,B>", "the addresses or subnets of proxies whose X-Forwarded-For is believed"],
  guests: ["<yes|no>", "whether anyone can play without signing in"],
  tokenDays: ["<N>", "for how many days a token lasts after its latest sign-in"],
  maxConnections: ["<N>", "players connected to one process"],
  connectionsPerAddress: ["<N>", "players connected from one address"],
  guestsPerHour: ["<N>", "new guests from one address"],
  signInsPerMinute: ["<N>", "wrong passwords or credentials from one address"],
  joinsPerMinute: ["<N>", "seats that one account asks for"],
  messagesPerSecond: ["<N>", "messages from one client, past which it is dropped"],
  linesPerMinute: ["<N>", "lines of chat from one player"],
};

type Key = keyof SettingsInput;

export function withSettings(command: Command, keys: readonly Key[] = Object.keys(SETTINGS) as Key[]): Command {
  for (const key of keys) {
    const [value, meaning] = SETTINGS[key];
    command.addOption(flag(key, value, meaning).argParser<unknown>(PARSERS[value]));
  }
  return command;
}
