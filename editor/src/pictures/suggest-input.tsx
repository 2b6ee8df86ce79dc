import { useId } from "preact/hooks";
import type { Catalog } from "../../../server/protocol/editor.js";
import { nameKey } from "./values.js";

const MAX_SUGGESTIONS = 50;

/** Every place and door, as `zone/name`. */
export const placesIn = ({ zones }: Catalog) => [
  ...new Set(
    Object.entries(zones).flatMap(([zone, { places, doors }]) =>
      [...places, ...doors].map((name) => `${zone}/${name}`),
    ),
  ),
];

interface SuggestProps {
  label: string;
  value: string;
  among: string[];
  set(value: string): void;
}

export function SuggestInput({ label, value, among, set }: SuggestProps) {
  const id = useId();
  const suggestions = among.filter((each) => nameKey(each).includes(nameKey(value))).slice(0, MAX_SUGGESTIONS);
  return (
    <label class="suggest">
      <span class="muted small">{label}</span>
      <input list={id} value={value} onInput={({ currentTarget }) => set(currentTarget.value)} />
      <datalist id={id}>
        {suggestions.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </label>
  );
}
