/** Hears the keys that are meant for the game: not those typed into a field or a modal dialog, nor the browser's shortcuts. */
export function onGameKey(listener: (event: KeyboardEvent) => void, signal: AbortSignal): void {
  const hear = (event: KeyboardEvent) => {
    if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!event.repeat && !document.querySelector("dialog[open]")) listener(event);
  };
  window.addEventListener("keydown", hear, { signal });
}
