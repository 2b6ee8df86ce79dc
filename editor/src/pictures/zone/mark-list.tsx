import { useState } from "preact/hooks";
import { Sprite } from "../sprite.js";
import { nameKey } from "../values.js";
import type { Board } from "./mark-layer.js";
import { titleOf } from "./marks.js";

const MAX_LISTED = 100;

export function MarkList({ board: { marks, selected, figureOf }, go }: { board: Board; go(key: string): void }) {
  const [search, setSearch] = useState("");
  const found = marks.filter((mark) => mark.role !== "stop" && nameKey(titleOf(mark)).includes(nameKey(search)));
  return (
    <section class="card mark-list">
      <input
        type="search"
        aria-label="Find on the map"
        placeholder="Find on the map"
        value={search}
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
      />
      <div>
        {found.slice(0, MAX_LISTED).map((mark) => (
          <button
            type="button"
            key={mark.key}
            class={mark.role}
            aria-pressed={mark === selected}
            onClick={() => go(mark.key)}
          >
            {mark.role === "spawn" ? <Sprite look={figureOf(mark) ?? mark} /> : <i />}
            <span class="grow">{mark.role === "start" ? titleOf(mark) : mark.name}</span>
            <span class="muted small">{mark.path ? mark.role : `${mark.role} · Tiled`}</span>
          </button>
        ))}
        {found.length > MAX_LISTED && <p class="muted small">Search to find {found.length - MAX_LISTED} more.</p>}
      </div>
    </section>
  );
}
