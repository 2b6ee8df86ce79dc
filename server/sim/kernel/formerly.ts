import { words } from "./vocabulary.js";

/** For whatever a saved game can name. */
export const formerlyKeys = {
  formerly: words.optional().describe("What it was called before, so that [saved games follow](worlds.md#renaming)."),
};
