import type { NpcState, Stance } from "../protocol.js";
import { boonsIn, STATES } from "../session/boons.js";
import { Caption } from "./caption.js";
import type { Point } from "./geometry.js";
import { addElement, type Overlay, type Pin } from "./overlay.js";

/** How the player stands to a creature, which colours its name. */
export type Kind = "me" | "player" | Stance;

/** The statuses that are spelt out over a creature. */
const SIGNS = [...STATES, "fleeing"];
/** With these, a creature has left off whatever its sign says. */
const DISTRACTED = [...SIGNS, "fighting", "retreating"];

type Signed = Pick<NpcState, "status" | "effects" | "sign">;

/** The name, health bar, signs, quest marker and speech bubble over a creature. */
export class NameTag {
  readonly plate: Caption;
  bubble?: Caption;
  private readonly pin: Pin;
  private readonly bar: HTMLElement;
  private readonly quest: HTMLElement;
  private readonly signs: HTMLElement;
  private windup?: HTMLElement;
  private signed: Signed = {};
  private speech?: string;
  private health?: number;
  private regarded = "";

  constructor(overlay: Overlay, id: string, name: string, at: Point) {
    this.pin = overlay.pin("tag", at);
    this.pin.element.dataset.id = id;
    this.plate = new Caption(this.pin.element, "plate");
    const { element } = this.plate;
    this.quest = addElement(element, "quest-marker");
    this.signs = addElement(element, "signs");
    addElement(element, "name", name);
    this.bar = addElement(addElement(element, "meter"), "level");
  }

  moveTo(at: Point): void {
    this.pin.at = at;
  }

  /** A bar that fills until its blow falls. With 0 there is none. */
  showWindup(share: number): void {
    if (share > 0) {
      this.windup ??= addElement(this.plate.element, "windup");
      this.windup.style.setProperty("--share", `${share}`);
    } else if (this.windup) {
      this.windup.remove();
      this.windup = undefined;
    }
  }

  regard(kind: Kind, band = "", questMarker = ""): void {
    const regarded = `${kind} ${band} ${questMarker}`;
    if (regarded === this.regarded) return;
    this.regarded = regarded;
    this.pin.element.className = `pin tag ${kind}`;
    this.pin.element.dataset.band = band;
    this.quest.className = `quest-marker ${questMarker}`;
  }

  update({ health, status, effects, sign }: Signed & { health: number }, speech: string | undefined): void {
    const { signed } = this;
    if (status !== signed.status || effects !== signed.effects || sign !== signed.sign)
      this.sign({ status, effects, sign });
    if (health !== this.health) this.bar.style.width = `${health}%`;
    this.health = health;
    this.plate.element.classList.toggle("unhurt", health >= 100 && status !== "fighting");
    if (speech === this.speech) return;
    this.speech = speech;
    this.bubble?.destroy();
    this.bubble = speech ? new Caption(this.pin.element, "bubble", speech) : undefined;
  }

  destroy(): void {
    this.plate.destroy();
    this.bubble?.destroy();
    this.pin.element.remove();
  }

  private sign(signed: Signed): void {
    const { status = "", effects, sign } = signed;
    this.signed = signed;
    this.signs.replaceChildren();
    if (SIGNS.includes(status)) addElement(this.signs, `sign ${status}`, status);
    if (sign && !DISTRACTED.includes(status))
      addElement(this.signs, status === "asleep" ? "sign doing asleep" : "sign doing", sign);
    for (const { name, curse } of boonsIn(effects)) {
      if (name !== status) addElement(this.signs, curse ? "marker curse" : "marker boon");
    }
  }
}
