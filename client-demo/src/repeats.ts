/** The usual length of a double click. */
const REPEAT_MS = 500;
/** How far apart the two halves of a double click or tap may land, in pixels. */
const SLACK = { mouse: 6, finger: 24 };
/** The keys that answer, use an ability, talk, attack or take. */
const ACTING_KEYS = /^(Digit\d|Numpad\d|Key[EFG])$/;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const isOnButton = ({ target }: Event) => target instanceof Element && target.closest("button") !== null;

function acts({ code, key, target }: KeyboardEvent): boolean {
  if (target instanceof HTMLInputElement) return false;
  return ACTING_KEYS.test(code) || (target instanceof HTMLButtonElement && (key === "Enter" || key === " "));
}

/**
 * Makes a double click, a double tap and a held or bouncing key count once, on every button and on the world.
 * The first press may put something else under the pointer or the focus, so presses are compared and not their targets.
 */
export function ignoreRepeats(signal: AbortSignal): void {
  const options = { capture: true, signal };
  const isSoonAfter = (earlier: Event, event: Event) => event.timeStamp - earlier.timeStamp < REPEAT_MS;
  let lastPress: PointerEvent | undefined;
  let lastKey: KeyboardEvent | undefined;
  let isRepeat = false;

  function hearPress(event: PointerEvent): void {
    const slack = event.pointerType === "mouse" ? SLACK.mouse : SLACK.finger;
    isRepeat =
      lastPress?.button === event.button &&
      isSoonAfter(lastPress, event) &&
      Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY) <= slack;
    if (isRepeat) event.stopImmediatePropagation();
    else lastPress = event;
  }

  function hearKey(event: KeyboardEvent): void {
    if (acts(event) && (event.repeat || (lastKey?.code === event.code && isSoonAfter(lastKey, event)))) swallow(event);
    else lastKey = acts(event) ? event : undefined;
  }

  window.addEventListener("pointerdown", hearPress, options);
  // The second press would select text, or take the focus out of what the first one opened.
  window.addEventListener(
    "mousedown",
    (event) => isRepeat && isOnButton(lastPress!) && event.preventDefault(),
    options,
  );
  // A click that a key made has no count.
  window.addEventListener("click", (event) => isRepeat && event.detail > 0 && swallow(event), options);
  window.addEventListener("keydown", hearKey, options);
}
