import { z } from "zod";
import type { Creature } from "../body/creature.js";
import type { Population } from "../body/population.js";
import type { Parting } from "../kernel/events.js";
import type { Kernel } from "../kernel/kernel.js";
import { DONE, type Outcome, refuse } from "../kernel/outcome.js";
import { Alarm, type Timer } from "../kernel/scheduler.js";
import { Signal } from "../kernel/signal.js";
import { type Parsed, seconds } from "../kernel/vocabulary.js";
import { tilesApart } from "../space/geometry.js";
import type { Space } from "../space/space.js";
import type { DialogNode } from "./dialog-tree.js";

export const talkRules = {
  reach: z.int().min(1).max(16).default(3).describe("From how many tiles a player can talk and take."),
  dialogSilence: seconds.default(120).describe("How long a player may be silent before their dialog closes."),
};

export interface Conversation {
  readonly npc: string;
  readonly silence: Timer;
  node: DialogNode;
  /** Numbers each line in the zone, so that an answer to an earlier one can be told from an answer to this. */
  turn: number;
}

const NO_DIALOG = refuse("no-dialog", "You are not talking to anyone.");

export const canTalk = ({ traits }: Creature) => traits.greeting !== undefined || traits.dialog !== undefined;

/** Each player's open dialog. It holds the NPC, and `close` is the only way in which it ends. */
export class Conversations {
  /** A player's dialog opened, moved on or closed. */
  readonly changed = new Signal<Creature>();
  private readonly byPlayer = new Map<Creature, Conversation>();
  private readonly kernel: Kernel;
  private turns = 0;

  constructor(
    private readonly space: Space<Creature>,
    private readonly population: Population,
    private readonly content: { readonly dialogs: ReadonlyMap<string, DialogNode> },
    private readonly rules: Parsed<typeof talkRules>,
  ) {
    this.kernel = space.kernel;
    population.gone.on((creature) => this.closeAll(creature, "gone"));
    population.changed.on((creature) => {
      if (!creature.isPlayer && creature.isHeldBy("battle")) this.closeAll(creature, "fight");
    });
    space.moved.on((creature) => {
      if (this.byPlayer.size === 0) return;
      this.checkReach(creature);
      for (const { kind, owner } of creature.holds) if (kind === "dialog") this.checkReach(population.get(owner)!);
    });
  }

  of(player: Creature): Conversation | undefined {
    return this.byPlayer.get(player);
  }

  open(player: Creature, npc: Creature): Outcome {
    if (!canTalk(npc)) return refuse("nothing-to-say", `${npc.name} has nothing to say.`);
    if (npc.isHeldBy("battle") || npc.retreating) return refuse("busy", `${npc.name} is in no mood to talk.`);
    if (!this.space.terrain.isInReach(player, npc, this.rules.reach)) {
      return refuse("too-far", `${npc.name} is too far away, or out of sight.`);
    }
    this.close(player, "goodbye");
    const { greeting, dialog } = npc.traits;
    const node = dialog === undefined ? { say: greeting!, choices: [] } : this.content.dialogs.get(dialog)!;
    const conversation = { npc: npc.id, node, turn: 0, silence: new Alarm(() => this.close(player, "silence")) };
    this.byPlayer.set(player, conversation);
    this.kernel.events.emit("talked", player, { target: npc.id });
    this.population.hold(npc, { kind: "dialog", owner: player.id });
    if (dialog !== undefined && greeting) this.kernel.events.emit("said", npc, { text: greeting, to: player.id });
    this.enter(player, conversation, node);
    return DONE;
  }

  /** `number` counts from 1. With `turn`, the choice is refused unless it answers the current line. */
  choose(player: Creature, number: number, turn?: number): Outcome {
    const conversation = this.of(player);
    if (!conversation) return NO_DIALOG;
    if (turn !== undefined && turn !== conversation.turn) return refuse("stale-choice", "The talk has moved on.");
    const choice = conversation.node.choices[number - 1];
    if (!choice) return refuse("bad-arguments", `There is no choice ${number}.`);
    this.kernel.events.emit("said", player, { text: choice.say, to: player.id });
    if (choice.next) this.enter(player, conversation, choice.next);
    else this.close(player, "goodbye");
    return DONE;
  }

  /** The player spoke, so their silence starts again. */
  keepOpen(player: Creature): void {
    const silence = this.of(player)?.silence;
    if (silence) this.kernel.scheduler.schedule(silence, this.kernel.now + this.rules.dialogSilence * 1000);
  }

  close(player: Creature, reason: Parting): Outcome {
    const conversation = this.of(player);
    if (!conversation) return NO_DIALOG;
    this.byPlayer.delete(player);
    conversation.silence.cancel();
    this.kernel.events.emit("parted", player, { target: conversation.npc, reason });
    this.changed.emit(player);
    const npc = this.population.get(conversation.npc);
    if (npc) this.population.release(npc, { kind: "dialog", owner: player.id });
    return DONE;
  }

  closeAll(creature: Creature, reason: Parting): void {
    this.close(creature, reason);
    for (const { kind, owner } of creature.holds) {
      if (kind === "dialog") this.close(this.population.get(owner)!, reason);
    }
  }

  private checkReach(player: Creature): void {
    const conversation = this.of(player);
    if (conversation && tilesApart(player, this.population.get(conversation.npc)!) > this.rules.reach) {
      this.close(player, "out-of-reach");
    }
  }

  private enter(player: Creature, conversation: Conversation, node: DialogNode): void {
    conversation.node = node;
    conversation.turn = ++this.turns;
    this.keepOpen(player);
    this.kernel.events.emit("said", { id: conversation.npc }, { text: node.say, to: player.id });
    this.changed.emit(player);
  }
}
