import path from "node:path";
import { packageFile } from "../host/package-files.js";
import { checkSettings, type Settings } from "../host/settings.js";
import { nameOfSetting } from "./flags.js";

export const contentFolder = (dir: string | undefined) => dir ?? packageFile("content");

/** The demo lies inside the package, where a save would not outlast an upgrade. An empty variable counts as not set. */
export function settingsFor(dir: string | undefined, options: object): Settings {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== ""));
  return checkSettings(given, dir ?? path.resolve(), nameOfSetting);
}
