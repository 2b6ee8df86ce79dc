import type { Json, KeyPath } from "../../../../server/protocol/editor.js";
import type { Draft } from "../../draft.js";
import { asList, asObject } from "../../json.js";
import type { Point } from "../map-camera.js";

import { keyOf, type Mark, middleOf, startsOf } from "./marks.js";

/** What the next click on the map adds. */
export type Tool =
  { role: "spawn" | "place" | "door" | "start"; name: string; to: string } | { role: "stop"; spawn: Mark };

export const spawnOf = (draft: Draft, { path }: Mark) =>
  asObject(path && asList(asObject(draft.value).spawns)[Number(path[1])]);

/** Returns the key of the mark to select. */
export function addMark(draft: Draft, tool: Tool, { x, y }: Point): string {
  const { spawns, start } = asObject(draft.value);
  const put = (path: KeyPath, value: Json) => {
    draft.set(path, value);
    return keyOf(path);
  };
  if (tool.role === "stop") {
    const { spawn } = tool;
    const home = middleOf(spawn.area);
    const stops = asList(spawnOf(draft, spawn).patrol);
    draft.set([...spawn.path!, "patrol"], [...(stops.length > 0 ? stops : [[home.x, home.y]]), [x, y]]);
    return spawn.key;
  }
  const { role, name, to } = tool;
  if (role === "place") return put(["places", name], [x, y]);
  if (role === "door") return put(["doors", name], { at: [x, y], to });
  if (role === "spawn") return put(["spawns", asList(spawns).length], { npc: name, at: [x, y] });
  const starts = startsOf(start);
  draft.set(["start"], [...starts, [x, y]]);
  return keyOf(["start", starts.length]);
}
