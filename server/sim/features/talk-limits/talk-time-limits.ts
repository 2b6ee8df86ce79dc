import type { MoveOrder } from "../../core/behaviours/activity.js";
import { goNear, withinTime } from "../../core/behaviours/steps.js";
import { line } from "../../core/creatures/bands.js";
import type { Creature, Identity } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { keep, savable } from "../../core/saving.js";
import { Alarm } from "../../core/scheduler.js";
import { seconds } from "../../core/vocabulary.js";
import type { Conversation } from "../dialog/conversations.js";
import { serves } from "../routines/routine.js";

/** How long an NPC that has ended a talk to go somewhere refuses another. */
const GETAWAY_MS = 10_000;
/** An NPC that was delayed within this time talks for only `WORD_MS`. */
const LATE_MS = 60_000;
const WORD_MS = 5000;
/** The time limit is multiplied by this for a lone customer, or a player whom the NPC went to find. */
const EXTRA_TIME_FACTOR = 3;
const SEEK_MS = 60_000;
const POLL_MS = 500;

export const talkTimeKeys = {
  busy: line
    .default("I am busy. I must be going.")
    .describe("What it says when it cuts a conversation short to be elsewhere."),
};

export const talkTimeRules = {
  busyAfter: seconds
    .min(1)
    .default(20)
    .describe("For how long someone who is due elsewhere talks before they are busy."),
};

/** The players whom one NPC is to walk up to. */
interface Search {
  readonly waiting: Set<Creature>;
  readonly found: Set<Identity>;
  readonly poll: Alarm;
  current?: { moveOrder: MoveOrder; player: Creature };
}

type Limits = { talkTimeLimits: TalkTimeLimits };

const pollTalk = savable(
  "talk check",
  ({ talkTimeLimits }: Limits, conversation: Conversation, openedAt: number) =>
    () =>
      talkTimeLimits.check(conversation, openedAt),
);

const pollSearch = savable(
  "search check",
  ({ talkTimeLimits }: Limits, npc: Creature) =>
    () =>
      talkTimeLimits.seekNext(npc),
);

const seeking = savable("seeking", ({ talkTimeLimits }: Limits, npc: Creature, player: Creature) =>
  talkTimeLimits.walkUp(npc, player),
);

/** Limits how long players can keep an NPC that is due elsewhere. */
export class TalkTimeLimits {
  private readonly sought = new WeakSet<Conversation>();
  private readonly searches = new WeakMap<Creature, Search>();
  /** An NPC has one time limit for all talks, so that players cannot take turns to hold it up. */
  private readonly patience = new WeakMap<Creature, { since: number; until: number }>();
  readonly saved = keep({ sought: this.sought, searches: this.searches, patience: this.patience }, () => [
    ...this.zone.population.npcs.values(),
    ...this.zone.conversations.all(),
  ]);

  constructor(private readonly zone: Needs<"talkLimits">) {
    const { kernel, conversations } = zone;
    conversations.opened.on((conversation) =>
      kernel.scheduler.after(0, pollTalk({ talkTimeLimits: this }, conversation, kernel.now)),
    );
  }

  /** Cuts a talk short if its time is up, or looks again soon. */
  check(conversation: Conversation, openedAt: number): void {
    const { kernel, conversations } = this.zone;
    if (!conversations.isOpen(conversation)) return;
    const deadline = this.isDue(conversation) ? this.deadlineOf(conversation, openedAt) : Number.POSITIVE_INFINITY;
    const poll = new Alarm(pollTalk({ talkTimeLimits: this }, conversation, openedAt));
    if (kernel.now >= deadline) this.cutShort(conversation);
    else if (deadline <= kernel.now + POLL_MS) kernel.scheduler.schedule(poll, deadline);
    else kernel.scheduler.scheduleQuietly(poll, kernel.now + POLL_MS);
  }

  /** The NPC walks up to the player and talks, once it has dealt with those whom it was seeking or following. */
  seek(npc: Creature, player: Creature): void {
    const search: Search = this.searches.get(npc) ?? {
      waiting: new Set(),
      found: new Set(),
      poll: new Alarm(pollSearch({ talkTimeLimits: this }, npc)),
    };
    this.searches.set(npc, search);
    if (this.soughtBy(npc) !== player) search.waiting.add(player);
    this.seekNext(npc);
  }

  seekNext(npc: Creature): void {
    const { zone } = this;
    const { kernel, conversations } = zone;
    if (!npc.present) return;
    const search = this.searches.get(npc)!;
    const { waiting, found } = search;
    for (const player of waiting) if (!player.present) waiting.delete(player);
    // Otherwise one player could break off everybody's talks, by being sought again and again.
    const isFreeFor = (player: Creature) =>
      !found.has(player.identity) || conversations.talkingTo(npc).every((other) => other === player);
    const player = zone.escorts.isFree(npc) && !this.soughtBy(npc) ? [...waiting].find(isFreeFor) : undefined;
    if (player) {
      waiting.delete(player);
      const moveOrder = seeking({ talkTimeLimits: this }, npc, player);
      search.current = { moveOrder, player };
      zone.minds.of(npc)?.runMoveOrder(moveOrder);
    }
    if (waiting.size > 0) kernel.scheduler.schedule(search.poll, kernel.now + POLL_MS);
  }

  walkUp(npc: Creature, player: Creature): MoveOrder {
    const { zone } = this;
    const approach = goNear(npc, player, 2, zone, () => this.greet(npc, player));
    const onDropped = () => void this.searches.get(npc)?.found.add(player.identity);
    return Object.assign(withinTime(SEEK_MS, approach, zone), { onDropped });
  }

  private soughtBy(npc: Creature): Creature | undefined {
    const current = this.searches.get(npc)?.current;
    return current?.moveOrder === this.zone.minds.of(npc)?.order ? current?.player : undefined;
  }

  private greet(npc: Creature, player: Creature): void {
    const { dialogs, conversations } = this.zone;
    if (!player.present || player.dead) return;
    npc.hurriedUntil = 0;
    this.patience.delete(npc);
    dialogs.keepTalking(player, npc);
    const conversation = conversations.of(player);
    if (conversation?.npc === npc) this.sought.add(conversation);
  }

  /** An order counts only where it may be for the sake of some other player. */
  private isDue(conversation: Conversation): boolean {
    const { minds, escorts, followers, people } = this.zone;
    const { npc, player } = conversation;
    const order = minds.of(npc)?.order;
    if (order) {
      const sought = this.soughtBy(npc);
      if (sought && this.searches.get(npc)!.found.has(sought.identity)) return false;
      const other = sought ?? escorts.leaderOf(npc) ?? followers.leaderIn(npc, order);
      if (other?.isPlayer) return other !== player;
      if (!this.isAlone(conversation)) return true;
    }
    return people.presenceOf(npc)?.isDueElsewhere ?? false;
  }

  private isAlone({ npc, player }: Conversation): boolean {
    const { space, view } = this.zone;
    return space.players.near(npc, view).every((other) => other === player);
  }

  private deadlineOf(conversation: Conversation, openedAt: number): number {
    const { now } = this.zone.kernel;
    const { npc } = conversation;
    const usual = this.zone.rules.busyAfter * 1000;
    const isAttentive = this.sought.has(conversation) || serves(npc.activity, npc.traits);
    let spell = this.patience.get(npc);
    if (!spell || now >= spell.until + GETAWAY_MS) {
      const full = isAttentive && this.isAlone(conversation) ? usual * EXTRA_TIME_FACTOR : usual;
      const isLate = spell && now < spell.until + LATE_MS;
      spell = { since: now, until: now + (isLate ? Math.min(usual, WORD_MS) : full) };
      this.patience.set(npc, spell);
    }
    if (spell.until > now + usual && !this.isAlone(conversation)) spell.until = now + usual;
    return isAttentive ? spell.until : Math.min(spell.until, Math.max(openedAt + usual, spell.since + WORD_MS));
  }

  private cutShort(conversation: Conversation): void {
    const { conversations, kernel } = this.zone;
    const { npc, player } = conversation;
    kernel.events.emit("said", npc, { text: conversations.phrase(conversation, npc.traits.busy), to: player.id });
    npc.hurriedUntil = kernel.now + GETAWAY_MS;
    conversations.close(player, "busy");
  }
}
