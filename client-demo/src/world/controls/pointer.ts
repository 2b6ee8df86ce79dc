import type { Scenery } from "../../protocol.js";
import { distance, holds, type Point } from "../geometry.js";
import { MARK_COLORS, type Marks } from "../marks.js";
import { addElement, type Pin } from "../overlay.js";
import type { Stage } from "../stage.js";
import { type Intent, intentFor, type Thing, walkTo } from "./intent.js";

const RIGHT_BUTTON = 2;
/** A finger covers more than it aims at. In the screen's pixels. */
const TOUCH_SLACK = 10;

/** Mouse and touch: shows what a click would do, and does it. */
export class Pointer {
  hovered?: Thing;
  private mouse?: PointerEvent;
  private readonly hint: Pin;
  private readonly hintText: HTMLElement;

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
    private readonly things: () => Thing[],
    act: (intent: Intent) => void,
    signal: AbortSignal,
  ) {
    this.hint = stage.overlay.pin("hint", { x: 0, y: 0 });
    this.hintText = addElement(this.hint.element, "name");
    const { canvas } = stage.scene.game;
    const track = (event: PointerEvent) => {
      this.mouse = event.type === "pointermove" && event.pointerType === "mouse" ? event : undefined;
    };
    canvas.addEventListener("pointermove", track, { signal });
    canvas.addEventListener("pointerleave", track, { signal });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    canvas.addEventListener("pointerdown", (event) => act(this.aim(event).intent), { signal });
  }

  update(marks: Marks): void {
    const { thing, intent } = this.mouse ? this.aim(this.mouse) : {};
    this.hovered = thing;
    const hint = intent?.hint ?? "";
    if (hint !== this.hintText.textContent) {
      this.hintText.textContent = hint;
      this.stage.scene.game.canvas.style.cursor = hint ? "pointer" : "";
    }
    if (!intent) return;
    if (thing) {
      this.hint.at = this.stage.viewport.feetOf(thing.tile);
      marks.ring(thing.tile, MARK_COLORS[intent.verb]);
    } else if (this.isOpen(intent.tile)) {
      marks.brackets(intent.tile, MARK_COLORS.walk);
    }
  }

  private aim(event: PointerEvent): { thing?: Thing; intent: Intent } {
    const { viewport } = this.stage;
    // The canvas fills the window.
    const point = viewport.fromScreen({ x: event.clientX, y: event.clientY });
    const slack = event.pointerType === "touch" ? TOUCH_SLACK / viewport.zoom : 0;
    const offCentre = ({ bounds }: Thing) =>
      distance(point, { x: bounds!.x + bounds!.width / 2, y: bounds!.y + bounds!.height / 2 });
    const [thing] = this.things()
      .filter(({ bounds }) => bounds && holds(bounds, point, slack))
      .sort((one, other) => offCentre(one) - offCentre(other));
    const isHostile = event.shiftKey || event.button === RIGHT_BUTTON;
    return { thing, intent: thing ? intentFor(thing, isHostile) : walkTo(viewport.tileAt(point)) };
  }

  private isOpen(tile: Point): boolean {
    const { width, height, blocked } = this.scenery;
    return holds({ x: 0, y: 0, width, height }, tile) && blocked[tile.y * width + tile.x] === "0";
  }
}
