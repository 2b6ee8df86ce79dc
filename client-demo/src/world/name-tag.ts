import type { PlayerState } from "../protocol.js";
import { boonsIn, STATES } from "../session/boons.js";
import type { Point } from "./geometry.js";
import { addElement, type Overlay, type Pin } from "./overlay.js";

/** How the player stands to a creature, which colours its name. */
export type Kind = "me" | "player" | "friend" | "prey" | "foe";

/** The statuses that are spelt out over a creature. */
const SIGNS = [...STATES, "fleeing"];

/** The name, health bar, signs and speech bubble over a creature. */
export class NameTag {
  private readonly pin: Pin;
  private readonly bar: HTMLElement;
  private readonly signs: HTMLElement;
  private signed: { status?: string; effects?: string } = {};
  private bubble?: HTMLElement;
  private health?: number;

  constructor(overlay: Overlay, id: string, name: string, kind: Kind, at: Point) {
    this.pin = overlay.pin(`tag ${kind}`, at);
    this.pin.element.dataset.id = id;
    this.signs = addElement(this.pin.element, "signs");
    addElement(this.pin.element, "name", name);
    this.bar = addElement(addElement(this.pin.element, "meter"), "level");
  }

  update(
    at: Point,
    { health, status, effects }: Pick<PlayerState, "health" | "status" | "effects">,
    speech: string | undefined,
  ): void {
    if (status !== this.signed.status || effects !== this.signed.effects) this.sign(status, effects);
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

  private sign(status: string | undefined, effects: string | undefined): void {
    this.signed = { status, effects };
    this.signs.replaceChildren();
    if (status && SIGNS.includes(status)) addElement(this.signs, `sign ${status}`, status);
    for (const { name, curse } of boonsIn(effects)) {
      if (name !== status) addElement(this.signs, curse ? "marker curse" : "marker boon");
    }
  }
}
