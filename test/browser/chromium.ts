import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The shell has no windows or toolbars, which cost about a second of processor time for each page. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

export const chromiumPath =
  process.env.CHROMIUM ||
  NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

/** It ends when its pipe to this process closes. Playwright's handlers would keep a signal from ending the run. */
export const launchChromium = () =>
  chromium.launch({ executablePath: chromiumPath, args: FLAGS, handleSIGTERM: false, handleSIGHUP: false });
