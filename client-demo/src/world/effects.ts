import type { ZoneEvent } from "../protocol.js";
import { STATES } from "../session/boons.js";
import { describeDamage, describeGoods, isNpcId } from "../session/narrate.js";
import type { Actor } from "./actor.js";
import type { Crowd } from "./crowd.js";
import { colorOf, cssColor, HEALING } from "./damage-colors.js";
import { distance, nearest } from "./geometry.js";
import { Particles } from "./particles.js";
import type { Stage } from "./stage.js";

const FLOATER_SPACING_MS = 330;
const LONGEST_FLOATER_WAIT_MS = 2000;
/** From further off than this many tiles, a blow or an ability is something that flies. */
const ARMS_LENGTH = 1.9;
/** NPCs talk with each other across three tiles each way. */
const CHAT_TILES = 4.5;
const GOLD = 0xeec95c;

function isFar(one: Actor, other: Actor): boolean {
  const gap = (axis: "x" | "y") =>
    Math.max(0, Math.abs(one.tile[axis] - other.tile[axis]) - (one.size + other.size) / 2 + 1);
  return Math.hypot(gap("x"), gap("y")) > ARMS_LENGTH;
}

/** Acts out events: bubbles, blows, spells and numbers. */
export class Effects {
  private readonly particles: Particles;
  private readonly lastFloaterAt = new WeakMap<Actor, number>();
  /** When each creature's last missile lands. What it does is shown then. */
  private readonly landsAt = new Map<string, number>();

  constructor(
    private readonly stage: Stage,
    private readonly crowd: Crowd,
  ) {
    this.particles = new Particles(stage);
  }

  show(event: ZoneEvent): void {
    const { crowd, particles } = this;
    const actor = crowd.find(event.who);
    const target = "target" in event ? crowd.find(event.target) : undefined;
    if (!actor) return;
    if (event.type === "said" && !this.isInDialog(event)) this.speak(actor, event.text);
    if (event.type === "talked" || event.type === "parted") {
      actor.partner = event.type === "talked" ? event.target : undefined;
      if (target) target.partner = actor.partner && actor.id;
      // The dialog takes over from whatever was called out before it.
      if (event.type === "talked") for (const talker of [actor, target]) talker?.hush();
    }
    if (event.type === "used" && target) this.cast(actor, target, event);
    if (event.type === "windup" && target) actor.windUp(target.tile, event.seconds * 1000);
    if ((event.type === "hit" || event.type === "missed") && target) this.blow(actor, target, event);
    if (event.type === "resisted") this.float(actor, "note", "resisted", this.flightLeft(event.by));
    if (event.type === "healed" && target) {
      particles.fountain(target.chest, HEALING, 1);
      this.float(target, "healing", `+${describeDamage(event.amount)}`, 0, HEALING);
    }
    // A state has a sign of its own.
    if (event.type === "affected" && !STATES.includes(event.effect)) {
      this.float(actor, event.curse ? "note curse" : "note boon", event.effect);
    }
    if (event.type === "died") particles.sparks(actor.chest, 0xf0e4c6, 1.2, this.flightLeft(event.by));
    if (event.type === "revived") particles.sparks(actor.chest, 0x74bde0, 1.2);
    if (event.type === "took" || event.type === "gained") this.float(actor, "gain", `+ ${describeGoods(event)}`);
    if (event.type === "earned") this.float(actor, "gain", `+${event.experience} XP`);
    if (event.type === "completed") particles.fountain(actor.chest, GOLD, 2);
    if (event.type === "advanced") {
      particles.blast(actor.chest, GOLD, 2);
      particles.fountain(actor.chest, GOLD, 3);
      this.float(actor, "advance", `Level ${event.level}!`);
    }
  }

  /** The dialog box shows both sides, and bubbles would only cover the speakers. */
  private isInDialog({ who, to }: ZoneEvent<"said">): boolean {
    const { id, dialog } = this.stage.session.game;
    return to === who || (to === id && who === dialog?.npc);
  }

  /** Two NPCs in a chat face each other, and each line replaces the last, which it would cover. */
  private speak(speaker: Actor, text: string): void {
    speaker.say(text);
    const isChatting = ({ id, state, partner, tile }: Actor) =>
      isNpcId(id) && state.status === "talking" && !partner && distance(tile, speaker.tile) < CHAT_TILES;
    if (!isChatting(speaker)) return;
    const others = this.crowd.onScreen.filter((other) => other !== speaker && isChatting(other));
    const listener = nearest(others, speaker.tile);
    if (!listener) return;
    listener.hush();
    listener.motion.turnTo(speaker.tile);
    speaker.motion.turnTo(listener.tile);
  }

  private cast(user: Actor, target: Actor, { damageType, area }: ZoneEvent<"used">): void {
    const color = colorOf(damageType);
    const flight = isFar(user, target) ? this.particles.bolt(user.chest, target.chest, color) : 0;
    if (flight === 0) user.strikeAt(target.tile);
    this.landsAt.set(user.id, performance.now() + flight);
    setTimeout(() => this.landsAt.delete(user.id), flight);
    this.particles.blast(target.chest, color, area + 0.7, flight);
  }

  private blow(striker: Actor, target: Actor, event: ZoneEvent<"hit" | "missed">): void {
    if (!event.ability) striker.endWindup();
    if (event.type === "missed" && event.interrupted) {
      this.float(striker, "note", "interrupted");
      return;
    }
    let delay = 0;
    if (event.ability) delay = this.flightLeft(striker.id);
    else if (striker.state.weapon && isFar(striker, target)) delay = this.particles.arrow(striker.chest, target.chest);
    else striker.strikeAt(target.tile);

    if (event.type === "missed" || event.damage === 0) {
      this.float(target, "note", event.type === "missed" ? "miss" : "immune", delay);
      return;
    }
    const color = colorOf(event.damageType);
    const isMyWound = target.kind === "me";
    setTimeout(() => target.flash(), delay);
    this.particles.sparks(target.chest, color, 0.7, delay);
    this.float(
      target,
      isMyWound ? "wound" : "damage",
      describeDamage(event.damage),
      delay,
      isMyWound ? undefined : color,
    );
  }

  private flightLeft(id: string): number {
    return Math.max(0, (this.landsAt.get(id) ?? 0) - performance.now());
  }

  /** Several things at once rise one after another. */
  private float(over: Actor, className: string, text: string, delayMs = 0, color?: number): void {
    const now = performance.now();
    const queued = (this.lastFloaterAt.get(over) ?? 0) + FLOATER_SPACING_MS - now;
    const wait = Math.max(delayMs, Math.min(queued, LONGEST_FLOATER_WAIT_MS));
    this.lastFloaterAt.set(over, now + wait);
    this.stage.overlay.float(className, text, over.head, wait, color === undefined ? "" : cssColor(color));
  }
}
