import type { Scenery } from "../../protocol.js";
import { distance, holds } from "../geometry.js";
import { MARK_COLORS, type Marks } from "../marks.js";
import { addElement, type Pin } from "../overlay.js";
import type { Stage } from "../stage.js";
import { isOpen } from "../terrain/open-tiles.js";
import { type Intent, intentFor, type Thing, walkTo } from "./intent.js";
import type { MenuOpener } from "./menu-opener.js";

const RIGHT_BUTTON = 2;
/** A finger covers more than it aims at. In the screen's pixels. */
const TOUCH_SLACK = 10;

/** A player must not catch a click meant for a monster or its loot, nor a bare body one for what stands on it. */
const rankOf = (thing: Thing) => (thing.kind === "loot" && !thing.hasGoods ? 2 : Number(thing.kind === "player"));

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
    private readonly opener: MenuOpener,
    act: (intent: Intent) => void,
    signal: AbortSignal,
  ) {
    this.hint = stage.overlay.pin("hint", { x: 0, y: 0 });
    this.hintText = addElement(this.hint.element, "name");
    const { canvas } = stage.scene.game;
    const track = (event: PointerEvent) => {
      this.mouse = event.type === "pointermove" && event.pointerType === "mouse" ? event : undefined;
      opener.moveOver(this.mouse && this.aim(this.mouse).thing);
    };
    const press = (event: PointerEvent) => {
      const { thing, intent } = this.aim(event);
      if (!opener.press(thing, event.pointerType !== "mouse")) act(intent);
    };
    canvas.addEventListener("pointermove", track, { signal });
    canvas.addEventListener("pointerleave", track, { signal });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    canvas.addEventListener("pointerdown", press, { signal });
  }

  update(marks: Marks): void {
    const { thing, intent } = this.mouse ? this.aim(this.mouse) : {};
    this.hovered = thing;
    this.opener.update(thing);
    const { open } = this.stage.session.menu;
    const subject = open && this.things().find(({ id }) => id === open.id);
    if (subject) marks.encircle(subject, MARK_COLORS.walk, 1.3);
    const hint = intent?.hint ?? "";
    this.hint.element.classList.toggle("covered", subject !== undefined);
    if (hint !== this.hintText.textContent) {
      this.hintText.textContent = hint;
      this.stage.scene.game.canvas.style.cursor = hint ? "pointer" : "";
    }
    if (!intent) return;
    if (thing) {
      this.hint.at = this.stage.viewport.feetOf(thing.footing);
      marks.encircle(thing, MARK_COLORS[intent.verb]);
    } else if (isOpen(this.scenery, intent.tile)) {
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
      .sort((one, other) => rankOf(one) - rankOf(other) || offCentre(one) - offCentre(other));
    const isHostile = event.shiftKey || event.button === RIGHT_BUTTON;
    return { thing, intent: thing ? intentFor(thing, isHostile) : walkTo(viewport.tileAt(point)) };
  }
}
