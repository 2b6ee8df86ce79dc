import type { Point } from "./geometry.js";
import { addElement, type Overlay, type Pin } from "./overlay.js";

/** How the player stands to a creature, which colours its name. */
export type Kind = "me" | "player" | "friend" | "prey" | "foe";

/** The name, health bar and speech bubble over a creature. */
export class NameTag {
  private readonly pin: Pin;
  private readonly bar: HTMLElement;
  private bubble?: HTMLElement;
  private health?: number;

  constructor(overlay: Overlay, id: string, name: string, kind: Kind, at: Point) {
    this.pin = overlay.pin(`tag ${kind}`, at);
    this.pin.element.dataset.id = id;
    addElement(this.pin.element, "name", name);
    this.bar = addElement(addElement(this.pin.element, "meter"), "level");
  }

  update(at: Point, health: number, speech: string | undefined): void {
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
}
