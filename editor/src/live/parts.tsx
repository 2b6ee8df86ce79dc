import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LiveWorld } from "../../../server/protocol/editor-live.js";
import { get, messageOf } from "../api.js";
import type { Choice } from "../controls/picker.js";

export type Open = (file: string) => void;

/** Draws its children once it is known what the running game has. */
export function WithWorld({ children }: { children(world: LiveWorld): ComponentChildren }) {
  const [world, setWorld] = useState<LiveWorld | string>();
  useEffect(() => void get<LiveWorld>("/live/world").then(setWorld, (error) => setWorld(messageOf(error))), []);
  return typeof world === "object" ? children(world) : <p class="empty">{world ?? "Asking the game…"}</p>;
}

export const npcChoices = (npcs: LiveWorld["npcs"]): Choice[] =>
  npcs.map(({ id, name }) => ({ value: id, label: id, hint: name }));

export const Labelled = ({ label, children }: { label: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
  <label class="live-field">
    <span>{label}</span>
    {children}
  </label>
);

export const Source = ({ file, line, open }: { file: string; line: number; open: Open }) => (
  <button type="button" class="live-source" onClick={() => open(file)}>
    {file}:{line}
  </button>
);

export const Section = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <section class="live-section" aria-label={title}>
    <h3>{title}</h3>
    {children}
  </section>
);

export const Pairs = ({ pairs }: { pairs: readonly (readonly [name: string, value: ComponentChildren])[] }) => (
  <dl class="live-pairs">
    {pairs.map(([name, value], index) => (
      <div key={index}>
        <dt>{name}</dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);

/** `share` is from 0 to 1. The number that it stands for is written beside it. */
export const Bar = ({ share }: { share: number }) => (
  <span class="live-bar" aria-hidden="true">
    <span style={{ width: `${Math.max(0, Math.min(1, share)) * 100}%` }} />
  </span>
);

export function ago(time: number, now: number): string {
  const seconds = Math.floor((now - time) / 1000);
  if (seconds < 1) return "now";
  return seconds < 90 ? `${seconds} s ago` : `${Math.round(seconds / 60)} min ago`;
}

/** A submit handler that keeps the page where it is. */
export const onSubmit = (act: () => unknown) => (event: Event) => {
  event.preventDefault();
  act();
};
