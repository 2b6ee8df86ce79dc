import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

export const HOW_TO_GET_CHROMIUM =
  "The browser tests need Chromium. Install it (on Debian: apt install chromium), or set CHROMIUM to its path.";

export const chromiumPath =
  process.env.CHROMIUM ||
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync);

export const launchChromium = () => chromium.launch({ executablePath: chromiumPath, args: FLAGS });
