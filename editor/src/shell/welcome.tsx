import type { Workspace } from "../files/workspace.js";
import { counted } from "../wording.js";
import { linkTo } from "./address.js";

const MAX_ZONES = 12;
const KEYS = {
  "Ctrl K": "Open a file",
  "Ctrl S": "Save this file",
  "Ctrl Shift S": "Save every file",
  "Ctrl Z": "Undo an unsaved change",
};

export function Welcome({ workspace: { catalog } }: { workspace: Workspace }) {
  const zones = catalog.files.filter(({ kind }) => kind === "zone");
  return (
    <div class="plain-page stack">
      <h1>Your world</h1>
      <p class="muted">
        {counted(catalog.files.length, "file")} and {counted(zones.length, "zone")}.{" "}
        {!catalog.heldBack && "What you save is in the game at once."}
      </p>
      <div class="zone-links">
        {zones.slice(0, MAX_ZONES).map(({ file, id, name }) => (
          <a key={file} class="card" href={linkTo({ file })}>
            <h2>{name ?? id}</h2>
            <span class="muted small">
              {counted(catalog.zones[id]?.places.length ?? 0, "place")},{" "}
              {counted(catalog.zones[id]?.doors.length ?? 0, "door")}
            </span>
          </a>
        ))}
      </div>
      <h2>Keys</h2>
      <div class="card stack">
        {Object.entries(KEYS).map(([keys, meaning]) => (
          <p key={keys} class="row">
            <span class="grow">{meaning}</span>
            <kbd>{keys}</kbd>
          </p>
        ))}
      </div>
    </div>
  );
}
