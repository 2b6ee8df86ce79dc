import type { NpcState } from "../protocol.js";
import { boonsIn, STATES } from "../session/boons.js";
import type { Stance } from "../session/standing.js";
import type { Point, Size } from "./geometry.js";
import { addElement, type Overlay, type Pin } from "./overlay.js";

/** How the player stands to a creature, which colours its name. */
export type Kind = "me" | "player" | Stance;

/** The statuses that are spelt out over a creature. */
const SIGNS = [...STATES, "fleeing"];
/** With these, a creature has left off whatever its sign says. */
const DISTRACTED = [...SIGNS, "fighting", "retreating"];

type Signed = Pick<NpcState, "status" | "effects" | "sign">;

/** Measuring a name would make the browser lay out the page in the middle of a frame. */
const LETTER_WIDTH = 7.5;
const BAR_WIDTH = 32;
const SIGN = { letterWidth: 6, mostWidth: 150, height: 15 };
/** A name and its health bar. */
const HEIGHT = 22;

/** The name, health bar, signs, quest marker and speech bubble over a creature. */
export class NameTag {
  /** In the screen's pixels, without a bubble. */
  readonly size: Size;
  private readonly nameWidth: number;
  private readonly pin: Pin;
  private readonly bar: HTMLElement;
  private readonly quest: HTMLElement;
  private readonly signs: HTMLElement;
  private signed: Signed = {};
  private bubble?: HTMLElement;
  private health?: number;
  private regarded = "";
  private raised = 0;

  constructor(overlay: Overlay, id: string, name: string, at: Point) {
    this.pin = overlay.pin("tag", at);
    this.nameWidth = Math.max(BAR_WIDTH, name.length * LETTER_WIDTH);
    this.size = { width: this.nameWidth, height: HEIGHT };
    this.pin.element.dataset.id = id;
    this.quest = addElement(this.pin.element, "quest-marker");
    this.signs = addElement(this.pin.element, "signs");
    addElement(this.pin.element, "name", name);
    this.bar = addElement(addElement(this.pin.element, "meter"), "level");
  }

  get at(): Point {
    return this.pin.at;
  }

  regard(kind: Kind, band = "", questMarker = ""): void {
    const regarded = `${kind} ${band} ${questMarker}`;
    if (regarded === this.regarded) return;
    this.regarded = regarded;
    this.pin.element.className = `pin tag ${kind}`;
    this.pin.element.dataset.band = band;
    this.quest.className = `quest-marker ${questMarker}`;
  }

  raise(pixels: number): void {
    if (pixels !== this.raised) this.pin.element.style.setProperty("--raise", `${pixels}px`);
    this.raised = pixels;
  }

  update(at: Point, { health, status, effects, sign }: Signed & { health: number }, speech: string | undefined): void {
    const { signed } = this;
    if (status !== signed.status || effects !== signed.effects || sign !== signed.sign)
      this.sign({ status, effects, sign });
    this.pin.at = at;
    if (health !== this.health) this.bar.style.width = `${health}%`;
    this.health = health;
    if (speech === this.bubble?.textContent) return;
    this.bubble?.remove();
    this.bubble = speech ? addElement(this.pin.element, "bubble", speech) : undefined;
  }

  destroy(): void {
    this.pin.element.remove();
  }

  private sign(signed: Signed): void {
    const { status = "", effects, sign } = signed;
    this.signed = signed;
    this.signs.replaceChildren();
    if (SIGNS.includes(status)) addElement(this.signs, `sign ${status}`, status);
    if (sign && !DISTRACTED.includes(status))
      addElement(this.signs, status === "asleep" ? "sign doing asleep" : "sign doing", sign);
    const letters = this.signs.textContent?.length ?? 0;
    this.size.width = Math.max(this.nameWidth, Math.min(SIGN.mostWidth, letters * SIGN.letterWidth));
    this.size.height = HEIGHT + (letters > 0 ? SIGN.height : 0);
    for (const { name, curse } of boonsIn(effects)) {
      if (name !== status) addElement(this.signs, curse ? "marker curse" : "marker boon");
    }
  }
}
