import { useEffect, useRef } from "preact/hooks";
import type { Catalog } from "../../../../server/protocol/editor.js";
import { placesIn, SuggestInput } from "../suggest-input.js";
import { nameKey } from "../values.js";
import type { Mark } from "./marks.js";
import type { Tool } from "./tools.js";

/** What must be given before the tool can be used. */
export function lackOf(tool: Tool, marks: Mark[]): string | undefined {
  if (tool.role === "stop" || tool.role === "start") return undefined;
  if (!tool.name.trim()) return tool.role === "spawn" ? "Choose an NPC." : "Give it a name.";
  if (tool.role === "spawn") return undefined;
  const isTaken = marks.some(
    ({ role, name }) => (role === "place" || role === "door") && nameKey(name) === nameKey(tool.name),
  );
  if (isTaken) return "A place or a door has that name already.";
  return tool.role === "door" && !tool.to.trim() ? "Say where it leads." : undefined;
}

interface ToolProps {
  tool: Tool;
  lack?: string;
  catalog: Catalog;
  take(tool: Tool | undefined): void;
}

export function ToolDetails({ tool, lack, catalog, take }: ToolProps) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current!.querySelector<HTMLElement>("input, button")!.focus(), [tool.role]);
  const npcs = catalog.files.filter(({ kind }) => kind === "npc").map(({ id }) => id);
  return (
    <section class="card stack" aria-label="New" ref={panel}>
      <h3>{tool.role === "stop" ? `Patrol of ${tool.spawn.name}` : `New ${tool.role}`}</h3>
      {tool.role !== "stop" && tool.role !== "start" && (
        <SuggestInput
          label={tool.role === "spawn" ? "NPC" : "Name"}
          value={tool.name}
          among={tool.role === "spawn" ? npcs : []}
          set={(name) => take({ ...tool, name })}
        />
      )}
      {tool.role === "door" && (
        <SuggestInput label="Leads to" value={tool.to} among={placesIn(catalog)} set={(to) => take({ ...tool, to })} />
      )}
      <p class="notice small" role="status">
        {lack ?? `Click ${tool.role === "stop" ? "each stop on " : ""}the map, or press Enter on it for its middle.`}
      </p>
      <button type="button" onClick={() => take(undefined)}>
        {tool.role === "stop" ? "Done" : "Cancel"}
      </button>
    </section>
  );
}
