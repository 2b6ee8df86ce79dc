import { useState } from "preact/hooks";

/** State that is still there when the builder comes back to a tool, or reloads the tab. `name` must not change. */
export function useRemembered<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const key = `populace-editor-tool ${name}`;
  const [value, setValue] = useState<Value>(() => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? initial);
  function remember(next: Value): void {
    setValue(next);
    sessionStorage.setItem(key, JSON.stringify(next ?? null));
  }
  return [value, remember];
}
