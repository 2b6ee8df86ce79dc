import { BUILT_IN_TILE } from "../pictures.js";
import type { ZoneEvent } from "../protocol.js";
import { describeDamage, describeGoods } from "../session/narrate.js";
import type { Actor } from "./actor.js";
import type { Crowd } from "./crowd.js";
import { DEPTH, type Stage } from "./stage.js";

const GAIN_SPACING_MS = 380;
const SPARKS = 8;

/** Acts out events: bubbles, blows, numbers and sparks. */
export class Effects {
  private lastGainAt = 0;

  constructor(
    private readonly stage: Stage,
    private readonly crowd: Crowd,
  ) {}

  show(event: ZoneEvent): void {
    const actor = this.crowd.actors.get(event.who);
    const target = "target" in event ? this.crowd.actors.get(event.target) : undefined;
    if (!actor) return;
    // A bubble for the player's own answer would cover the reply.
    if (event.type === "said" && event.to !== actor.id) actor.say(event.text);
    if (event.type === "talked" || event.type === "parted") {
      actor.partner = event.type === "talked" ? event.target : undefined;
      if (target) target.partner = actor.partner && actor.id;
    }
    if (event.type === "hit" && target) this.blow(actor, target, event.damage);
    if (event.type === "missed" && target) this.blow(actor, target);
    if (event.type === "died") this.burst(actor, 0xf0e4c6, 1.2);
    if (event.type === "revived") this.burst(actor, 0x74bde0, 1.2);
    if (event.type === "took" && actor.kind === "me") this.gain(actor, describeGoods(event));
  }

  private blow(striker: Actor, target: Actor, damage?: number): void {
    striker.strikeAt(target.tile);
    if (damage === undefined) {
      this.stage.overlay.float("miss", "miss", target.head);
      return;
    }
    target.flash();
    this.burst(target, 0xfbe99a, 0.7);
    this.stage.overlay.float(target.kind === "me" ? "wound" : "damage", describeDamage(damage), target.head);
  }

  /** Several things taken at once rise one after another. */
  private gain(actor: Actor, goods: string): void {
    const now = performance.now();
    this.lastGainAt = Math.max(now, this.lastGainAt + GAIN_SPACING_MS);
    this.stage.overlay.float("gain", `+ ${goods}`, actor.head, this.lastGainAt - now);
  }

  private burst({ bounds }: Actor, color: number, tiles: number): void {
    if (!bounds || document.hidden) return;
    const { scene, viewport } = this.stage;
    const [x, y] = [bounds.x + bounds.width / 2, bounds.y + bounds.height / 2];
    const [size, reach] = [(viewport.tile.width / BUILT_IN_TILE) * 3 * tiles, viewport.tile.width * tiles];
    for (let index = 0; index < SPARKS; index++) {
      const angle = ((index + Math.random()) / SPARKS) * 2 * Math.PI;
      const spark = scene.add.rectangle(x, y, size, size, color).setDepth(DEPTH.effects);
      scene.tweens.add({
        targets: spark,
        x: x + Math.cos(angle) * reach,
        y: y + Math.sin(angle) * reach,
        scale: 0.2,
        duration: 450 * tiles,
        ease: "Quad.easeOut",
        onComplete: () => spark.destroy(),
      });
    }
  }
}
