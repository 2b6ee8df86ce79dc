import { FileError } from "../../formats/files.js";
import { readLpml } from "../../formats/lpml/index.js";
import type { Position } from "../../formats/problem.js";
import type { Definitions } from "../../sim/core/definitions.js";
import type { Responder } from "../../sim/features/chat/questions.js";
import { bytesFrom } from "../brains/bytes.js";
import { loadBrain } from "../brains/load-brain.js";
import type { Reader } from "../reader.js";
import type { ReadScript, ScriptLoader } from "../scripts/loader.js";
import { suggest } from "../suggest.js";

type Personality = NonNullable<ReturnType<Definitions["personalities"]["get"]>>;

/** The LPML of an `if` or a `<do>`, whose outer brackets may be left off. Any problem is placed at its tag. */
function parseClause(reader: Reader, kind: "if" | "do", text: string, at: Position): unknown {
  const resolve = () => {
    throw new FileError("A chat cannot include files. Write the actions here.");
  };
  const lpml = /^\s*[[{]/.test(text) ? text : `{${text}\n}`;
  const whole = kind === "do" && /^\s*\{/.test(lpml) ? `[${lpml}\n]` : lpml;
  const { document, problems } = readLpml(at.file, { resolve, text: () => whole });
  for (const { message, severity } of problems) reader.report(at, message, severity);
  return document?.value;
}

function readBrain(reader: Reader, scripts: ScriptLoader, files: readonly string[]) {
  const clauses: ReadScript[] = [];
  const { brain, problems } = loadBrain(files, {
    bytes: bytesFrom(reader.folder),
    clause: (kind, text, at) => scripts.readClause(kind, parseClause(reader, kind, text, at), () => at, clauses),
  });
  reader.problems.push(...problems);
  return { brain, clauses };
}

/** A personality is an LPML file, some AIML, or both under one name. */
export function loadPersonalities(reader: Reader, scripts: ScriptLoader, responders: ReadonlyMap<string, Responder>) {
  const personalities = new Map<string, Personality>();
  const clauses: ReadScript[][] = [];
  for (const { id, file, isChatOnly } of reader.catalog.entries("personalities")) {
    const checked = isChatOnly ? undefined : reader.read(file, reader.features.schemas.personality);
    const keys = checked?.value ?? reader.features.schemas.personality.parse({});
    const { responder } = keys;
    if (responder !== undefined && !responders.has(responder)) {
      const advice = suggest(
        responder,
        responders.keys(),
        "Define it in the game's code, and load that with --module.",
      );
      reader.report(checked!.at(["responder"]), `there is no responder "${responder}". ${advice}`);
    }
    const files = reader.catalog.chatFilesOf(id);
    const chat =
      files.length > 0 ? reader.remember(`brain ${id}`, files, () => readBrain(reader, scripts, files)) : undefined;
    personalities.set(id, { ...keys, brain: chat?.brain });
    clauses.push(chat?.clauses ?? []);
  }
  return { personalities, clauses: clauses.flat() };
}
