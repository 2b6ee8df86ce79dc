// One intention has one effect. This listens before every control does, and drops the second half of a double click,
// tap or key press, which would otherwise act again, or act on whatever has since moved under the pointer.

/** The usual longest gap in a double click. */
const REPEAT_MS = 500;
const SLACK_PIXELS = { mouse: 6, finger: 24 };
/** These submit or remove. Others, such as the arrows, are meant to be held down. */
const ACTING_KEYS = ["Enter", "Delete", "Backspace"];

/** The latest click and key that were let through. Doing anything else forgets them. */
let click: { x: number; y: number; time: number; control: Element | null } | undefined;
let key: { name: string; time: number; target: EventTarget | null } | undefined;
let isByMouse = true;

const controlOf = ({ target }: Event) => (target instanceof Element ? target.closest("button, a[href]") : null);

const isNear = ({ clientX, clientY }: MouseEvent) =>
  click !== undefined &&
  Math.hypot(clientX - click.x, clientY - click.y) <= SLACK_PIXELS[isByMouse ? "mouse" : "finger"];

/** Whether a click, or the release of a pointer, only repeats the last click. */
export const isRepeat = (event: MouseEvent) => isNear(event) && event.timeStamp - click!.time < REPEAT_MS;

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function dropIfPressedTwice(event: Event, name: string): void {
  const { target, timeStamp: time } = event;
  if (key?.name === name && key.target === target && time - key.time < REPEAT_MS) drop(event);
  else key = { name, time, target };
}

function onClick(event: MouseEvent): void {
  const control = controlOf(event);
  // A button that is pressed by a key counts no clicks.
  if (event.detail === 0) return void (control && key?.name !== "Enter" && dropIfPressedTwice(event, " "));
  key = undefined;
  // The second count also covers someone who has set a slower double click.
  if (!isRepeat(event) && event.detail !== 2)
    click = { x: event.clientX, y: event.clientY, time: event.timeStamp, control };
  else if (control) drop(event);
}

function onKeyDown(event: KeyboardEvent): void {
  const { target, key: name } = event;
  const isTyping = target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && name !== "Enter");
  const isShortcut = (event.ctrlKey || event.metaKey) && (isTyping ? /^s$/i : /^[sz]$/i).test(name);
  const isActing = !isTyping && ACTING_KEYS.includes(name);
  click = undefined;
  if (event.repeat && (isActing || isShortcut)) drop(event);
  else if (isActing) dropIfPressedTwice(event, name);
  else if (name !== key?.name) key = undefined;
}

/** A slow reply may put another row's button under a resting mouse, just as it clicks again. */
function onPointerOver(event: PointerEvent): void {
  const control = controlOf(event);
  if (event.pointerType === "mouse" && isNear(event) && control && control !== click!.control)
    click = { ...click!, control, time: event.timeStamp };
}

/** The second press would select text, or take the focus out of what the first one opened. */
function onMouseDown(event: MouseEvent): void {
  if (isRepeat(event) && click!.control) event.preventDefault();
}

function onPointerMove(event: PointerEvent): void {
  if (event.pointerType === "mouse" && !isNear(event)) click = undefined;
}

export function guardAgainstRepeats(): void {
  addEventListener("click", onClick, true);
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("keydown", onKeyDown, true);
  addEventListener("pointerover", onPointerOver, true);
  addEventListener("pointerdown", ({ pointerType }) => (isByMouse = pointerType === "mouse"), true);
  addEventListener("pointermove", onPointerMove, true);
  addEventListener("input", () => (click = key = undefined), true);
}
