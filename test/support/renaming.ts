import { cpSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { remove } from "./editing.js";
import { worldFolder } from "./worlds.js";

/** A plan for `worldFolder` in which each of `ids` is another, wherever it stands. Players are shown the old names. */
export function renamedPlan(plan, ids, { saysFormerly = true } = {}) {
  const pattern = new RegExp(
    `(?<!"(?:name|value|say|personality)":"|personalities/)\\b(${Object.keys(ids).join("|")})\\b`,
    "g",
  );
  const next = JSON.parse(JSON.stringify(plan).replace(pattern, (id) => ids[id]));
  for (const kind of ["items", "quests", "factions", "npcs", "zones", "abilities", "races", "classes"])
    for (const [old, id] of Object.entries(ids)) {
      const name = ["zones", "races"].includes(kind) ? {} : { name: old };
      if (next[kind]?.[id]) next[kind][id] = { ...name, ...next[kind][id], ...(saysFormerly && { formerly: old }) };
    }
  return next;
}

/** Makes a content folder hold another plan, less the `unwanted` paths. */
export function rewrite(dir, plan, ...unwanted) {
  const next = worldFolder(plan);
  remove(next, ...unwanted);
  for (const name of readdirSync(dir)) if (!name.startsWith(".")) rmSync(path.join(dir, name), { recursive: true });
  cpSync(next, dir, { recursive: true });
}
