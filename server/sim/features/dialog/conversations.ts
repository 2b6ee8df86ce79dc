import { isBelow, isForDisliked, type Line, NEUTRAL, textFor } from "../../core/creatures/bands.js";
import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, type Refusal, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { type Saved, savable, shared } from "../../core/saving.js";
import { Alarm, type Timer } from "../../core/scheduler.js";
import { Signal } from "../../core/signal.js";
import { tilesApart } from "../../core/space/geometry.js";
import { seconds } from "../../core/vocabulary.js";

export const talkRules = {
  dialogSilence: seconds.default(120).describe("How long a player may be silent before their dialog closes."),
};

export interface Choice {
  say: string;
  /** Finds it again when it is chosen, if `say` will not do. */
  key?: string;
  /** Asked when it is shown, and again when it is chosen. */
  isOpen(): boolean;
  /** It is offered even to a player whom the NPC dislikes. */
  isForDisliked?: boolean;
  /** Why the player cannot pay for it. */
  shortfall?(): Refusal | undefined;
  /** It is done, unless it gives a refusal. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most choices cannot fail
  take(): Outcome | void;
}

/** One player's talk with one NPC. */
export interface Conversation {
  readonly player: Creature;
  readonly npc: Creature;
  readonly silence: Timer;
  text: string;
  choices: readonly Pick<Choice, "say" | "key">[];
  /** Numbers each line in the zone, so that an answer to an earlier one can be told from an answer to this. */
  turn: number;
  isTrading: boolean;
  /** The NPC dislikes the player, who gets only the lines that were written for that. */
  isDisliked: boolean;
}

export const NO_DIALOG = refuse("no-dialog", "You are not talking to anyone.");

export const snubs = (npc: Creature, player: Creature) => isBelow(npc.bandTowards(player) ?? NEUTRAL, "distrustful");

const fallSilent = savable(
  "silence",
  ({ conversations }: { conversations: Conversations }, player: Creature) =>
    () =>
      conversations.close(player, "silence"),
);

/** Each player's open dialog. It holds the NPC, and `close` is the only way in which it ends. */
export class Conversations {
  /** A player's dialog opened, moved on or closed. */
  readonly changed = new Signal<Creature>();
  /** A player has begun one. */
  readonly opened = new Signal<Conversation>();
  private readonly byPlayer = new Map<Creature, Conversation>();
  private turns = 0;

  constructor(private readonly zone: Needs<"dialog">) {
    const { population, space, standings } = zone;
    population.gone.on((creature) => this.closeAll(creature, "gone"));
    population.changed.on((creature) => {
      if (!creature.isPlayer && creature.isHeldBy("battle")) this.closeAll(creature, "fight");
      // A game's code may have changed its faction.
      if (creature.holds.length > 0) for (const player of this.talkingTo(creature)) this.checkWelcome(player);
    });
    zone.walks.wakeUps.noticeChecks.push((player) => this.byPlayer.has(player));
    this.changed.on((player) => zone.walks.wakeUps.endQuiet(player));
    space.moved.on((creature) => {
      if (this.byPlayer.size === 0) return;
      this.checkReach(creature);
      if (creature.holds.length > 0) for (const player of this.talkingTo(creature)) this.checkReach(player);
    });
    standings.changed.on(({ player }) => this.checkWelcome(player));
  }

  of(player: Creature): Conversation | undefined {
    return this.byPlayer.get(player);
  }

  all(): Conversation[] {
    return [...this.byPlayer.values()];
  }

  save() {
    return { open: this.all(), turns: this.turns };
  }

  restore({ open, turns }: Saved<Conversations>): void {
    for (const conversation of open) this.byPlayer.set(conversation.player, conversation);
    this.turns = turns;
  }

  talkingTo({ holds }: Creature): Creature[] {
    return holds.flatMap(({ kind, owner }) => (kind === "dialog" ? this.zone.population.get(owner)! : []));
  }

  /** Any action of a script may have ended it. */
  isOpen(conversation: Conversation): boolean {
    return this.of(conversation.player) === conversation;
  }

  /** Call `speak` next. An NPC that dislikes the player refuses, unless it `hasWords` for them. */
  open(player: Creature, npc: Creature, hasWords = false): Conversation | Refusal {
    const obstacle = this.obstacle(player, npc, this.zone.kernel.now < npc.hurriedUntil);
    if (obstacle) return obstacle;
    this.meet(player, npc);
    const conversation = (hasWords ? undefined : this.snub({ npc, player })) ?? this.begin(player, npc);
    if (!("ok" in conversation)) this.opened.emit(conversation);
    return conversation;
  }

  /** Opens a dialog that the NPC starts, even if it is in a hurry or dislikes the player. */
  openByNpc(player: Creature, npc: Creature): Conversation | Refusal {
    return this.obstacle(player, npc, false) ?? this.begin(player, npc);
  }

  /** Refuses a player whom the NPC dislikes, in the words of `line` if it has any for their band. */
  snub({ npc, player }: Pick<Conversation, "npc" | "player">, line?: Line): Refusal | undefined {
    if (!snubs(npc, player)) return undefined;
    const words = isForDisliked(line) ? line! : npc.faction!.cry("snub", npc.traits);
    return refuse("ignored", this.phrase({ npc, player }, words));
  }

  private obstacle(player: Creature, npc: Creature, isHurried: boolean): Refusal | undefined {
    if (!npc.present) return refuse("gone", `${npc.name} has gone.`);
    if (npc.isHeldBy("battle") || npc.retreating) return refuse("busy", `${npc.name} is in no mood to talk.`);
    if (npc.isAsleep || npc.isUnconscious)
      return refuse("asleep", `${npc.name} is ${npc.isUnconscious ? "unconscious" : "asleep"}.`);
    if (isHurried) return refuse("busy", `${npc.name} is in a hurry.`);
    if (this.zone.space.terrain.isInReach(player, npc, this.zone.rules.reach)) return undefined;
    return refuse("too-far", `${npc.name} is too far away, or out of sight.`);
  }

  /** A refusal also counts as meeting, so that the player can see their standing and how to mend it. */
  private meet(player: Creature, npc: Creature): void {
    if (npc.faction && player.isPlayer) this.zone.standings.meet(player, npc.faction);
  }

  private begin(player: Creature, npc: Creature): Conversation {
    const { kernel, population } = this.zone;
    this.meet(player, npc);
    this.close(player, "goodbye");
    const silence = new Alarm(fallSilent({ conversations: this }, player));
    const isDisliked = snubs(npc, player);
    const conversation = { player, npc, text: "", choices: [], turn: 0, silence, isTrading: false, isDisliked };
    this.byPlayer.set(player, shared(conversation));
    kernel.events.emit("talked", player, { target: npc.id });
    population.hold(npc, { kind: "dialog", owner: player.id });
    return conversation;
  }

  /** A line of content, as this NPC would say it to this player. */
  phrase({ npc, player }: Pick<Conversation, "npc" | "player">, line: Line): string {
    return this.zone.scripts.fill(textFor(line, npc.bandTowards(player) ?? NEUTRAL), npc, player);
  }

  /** The NPC says `text` as it stands, and the player is given those of the choices that are open. */
  speak(conversation: Conversation, text: string, choices: readonly Choice[]): void {
    const { player, npc } = conversation;
    this.zone.kernel.events.emit("said", npc, { text, to: player.id });
    if (!this.isOpen(conversation)) return;
    const offered = choices.filter(({ isOpen }) => isOpen()).map(({ say, key }) => ({ say, key }));
    Object.assign(conversation, { text, choices: offered, turn: ++this.turns });
    this.keepOpen(player);
    this.changed.emit(player);
  }

  /** The player spoke, so their silence starts again. */
  keepOpen(player: Creature): void {
    const { kernel } = this.zone;
    const silence = this.of(player)?.silence;
    if (silence) kernel.scheduler.schedule(silence, kernel.now + this.zone.rules.dialogSilence * 1000);
  }

  close(player: Creature, reason: Parting): Outcome {
    const conversation = this.of(player);
    if (!conversation) return NO_DIALOG;
    const { npc, silence } = conversation;
    this.byPlayer.delete(player);
    silence.cancel();
    this.zone.kernel.events.emit("parted", player, { target: npc.id, reason });
    this.changed.emit(player);
    if (npc.present) this.zone.population.release(npc, { kind: "dialog", owner: player.id });
    return DONE;
  }

  closeAll(creature: Creature, reason: Parting): void {
    this.close(creature, reason);
    for (const player of this.talkingTo(creature)) this.close(player, reason);
  }

  checkWelcome(player: Creature): void {
    const conversation = this.of(player);
    if (!conversation) return;
    if (!snubs(conversation.npc, player)) conversation.isDisliked = false;
    else if (!conversation.isDisliked) this.close(player, "anger");
  }

  private checkReach(player: Creature): void {
    const conversation = this.of(player);
    if (conversation && tilesApart(player, conversation.npc) > this.zone.rules.reach)
      this.close(player, "out-of-reach");
  }
}

/** Why a dialog closed. */
export type Parting = "goodbye" | "out-of-reach" | "silence" | "fight" | "gone" | "anger" | "busy" | "reload";
