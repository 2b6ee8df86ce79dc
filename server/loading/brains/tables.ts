import path from "node:path";
import { AIML_LIMITS } from "../../formats/aiml/limits.js";
import { readPairs, readPhrases } from "../../formats/aiml/read-rows.js";
import { startOf } from "../../formats/problem.js";
import { quoted, type Report } from "../../formats/report.js";
import type { Source } from "../../formats/source.js";
import { SUBSTITUTION_NAMES, type Tables } from "../../sim/features/chat/aiml/tables.js";
import { suggest } from "../suggest.js";

/** Reads any file of a personality but AIML. A set, map or substitution is named by its file. */
export function addTable(source: Source, tables: Tables, report: Report): void {
  const { name, ext } = path.parse(source.file.toLowerCase());
  if (source.text.trim() === "") {
    report.warn(startOf(source.file), "This file is empty, and is ignored. Add entries, or remove it.");
  } else if (ext === ".set") {
    tables.defineSet(name, readPhrases(source, report));
  } else if (ext === ".map") {
    tables.defineMap(name, readPairs(source, report));
  } else if (ext === ".substitution") {
    const known = SUBSTITUTION_NAMES.find((known) => known === name);
    if (known) tables.defineSubstitutions(known, readPairs(source, report, AIML_LIMITS.substitution));
    else
      report.warn(
        startOf(source.file),
        `No tag uses the substitution ${quoted(name)}. ${suggest(name, SUBSTITUTION_NAMES)}`,
      );
  } else {
    const values = ext === ".pdefaults" ? tables.defaults : tables.properties;
    for (const [key, value] of readPairs(source, report)) values.set(key.toLowerCase(), value);
  }
}
