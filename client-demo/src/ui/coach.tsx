import { type Device, LESSONS } from "../session/lessons.js";
import type { Tutorial } from "../session/tutorial.js";
import { keepFocus, useGameKey, useTicks } from "./hooks.js";
import { Keyed } from "./keyed.js";

/** A lesson may come to fit by walking alone, which changes no state. */
const CHECK_MS = 1000;

/** One prompt at a time, until the player has done what it says. */
export function Coach({ tutorial, device }: { tutorial: Tutorial; device: Device }) {
  const { next } = tutorial;
  useTicks(CHECK_MS);
  useGameKey(({ code }) => code === "KeyX" && next && tutorial.skip());
  if (!next) return null;
  return (
    <p key={next} class="coach panel" data-lesson={next} role="note">
      <Keyed text={LESSONS[next].words[device]} />
      <button type="button" class="action" onMouseDown={keepFocus} onClick={tutorial.skip}>
        {device === "keyboard" && <kbd>X</kbd>} Skip tips
      </button>
    </p>
  );
}
