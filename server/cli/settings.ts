import { existsSync } from "node:fs";
import path from "node:path";
import { UserError } from "../formats/user-error.js";
import { checkSettings, type Settings } from "../host/settings.js";
import { nameOfSetting } from "./flags.js";

/** The demo saves in the working folder, since an upgrade replaces the package. Empty values count as not set. */
export function settingsFor(dir: string | undefined, options: object): Settings {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== ""));
  return checkSettings(given, dir ?? path.resolve(), nameOfSetting);
}

/** In a world's own folder the demo would open that world's save, and move its characters to the demo's zones. */
export function settingsToServe(dir: string | undefined, options: object): Settings {
  const settings = settingsFor(dir, options);
  const isOwnSave = path.resolve(settings.database) === settingsFor(undefined, {}).database;
  if (dir === undefined && isOwnSave && existsSync("world.lpml"))
    throw new UserError(
      'With no folder named this runs the demo, which must not use the save of the world here. Add "." to run this world, or --data for the demo.',
    );
  return settings;
}
