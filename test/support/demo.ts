import { loadContent } from "../../server/index.js";
import { DEMO } from "./worlds.js";

/** Loaded once for all the tests that leave its files alone. */
export const demoContent = loadContent(DEMO);
