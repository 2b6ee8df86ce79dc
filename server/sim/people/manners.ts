import { line } from "../body/bands.js";
import type { Creature } from "../body/creature.js";
import { type Parsed, seconds } from "../kernel/vocabulary.js";
import { goNear, withinTime } from "../mind/steps.js";
import type { Conversation, Conversations } from "../talk/conversations.js";
import type { Dialogs } from "../talk/dialogs.js";
import type { People } from "./people.js";
import { workNamed } from "./routine.js";
import type { PeopleScene } from "./scene.js";

/** For how long someone who has broken off a talk to be on their way will not begin another. */
const GETAWAY_MS = 10_000;
const SEEK_MS = 60_000;

export const mannerKeys = {
  busy: line
    .default("I am busy. I must be going.")
    .describe("What it says when its routine cuts a conversation short."),
};

export const mannerRules = {
  busyAfter: seconds.min(1).default(20).describe("For how long someone with a routine talks before they are busy."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof mannerKeys> {}
}

interface Scene extends PeopleScene {
  readonly conversations: Conversations;
  readonly dialogs: Dialogs;
  readonly people: People;
}

/** How much time people have for players. */
export class Manners {
  private seeker?: Creature;
  /** When the patience of each runs out. Those who are pressed have one lot of it, however many talks are begun. */
  private readonly deadlines = new WeakMap<Creature, number>();

  constructor(
    private readonly scene: Scene,
    rules: Parsed<typeof mannerRules>,
  ) {
    scene.conversations.opened.on((conversation) => {
      const { npc } = conversation;
      const serves = npc.activity !== undefined && workNamed(npc.activity, npc.traits.work).serves;
      if (!npc.traits.routine || serves || npc === this.seeker || npc.ward === conversation.player.id) return;
      const { now, scheduler } = scene.kernel;
      const [own, earlier = Number.NEGATIVE_INFINITY] = [now + rules.busyAfter * 1000, this.deadlines.get(npc)];
      const deadline = this.isPressed(npc) && now < earlier + GETAWAY_MS ? earlier : own;
      this.deadlines.set(npc, deadline);
      scheduler.after(Math.max(0, deadline - now), () => this.cutShort(conversation));
    });
  }

  /** The NPC breaks off whatever it is doing, walks up to the player, and talks for as long as they like. */
  seek(npc: Creature, player: Creature): void {
    const { scene } = this;
    const talk = () => {
      this.seeker = npc;
      if (player.present && !player.dead) scene.dialogs.keepTalking(player, npc);
      this.seeker = undefined;
    };
    scene.minds.of(npc)?.runErrand(withinTime(SEEK_MS, goNear(npc, player, 2, scene, talk), scene));
  }

  private isPressed(npc: Creature): boolean {
    return this.scene.people.presenceOf(npc)?.isPressed ?? false;
  }

  private cutShort(conversation: Conversation): void {
    const { conversations, kernel } = this.scene;
    const { npc, player } = conversation;
    if (!conversations.isOpen(conversation)) return;
    kernel.events.emit("said", npc, { text: conversations.phrase(conversation, npc.traits.busy), to: player.id });
    if (this.isPressed(npc)) npc.hurriedUntil = kernel.now + GETAWAY_MS;
    conversations.close(player, "busy");
  }
}
