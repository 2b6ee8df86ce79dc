import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { keep, savable } from "../../core/saving.js";
import type { Timer } from "../../core/scheduler.js";
import { seconds } from "../../core/vocabulary.js";
import type { Choice, Conversation, Parting } from "../dialog/conversations.js";
import type { Topic } from "../dialog/dialogs.js";
import type { Sight } from "../perception/sight.js";

export const arrestRules = {
  timeToPay: seconds.min(1).default(30).describe("How long a guard waits for a fine before it attacks."),
};

/** The ways for a dialog to end that are the player's doing. */
const REFUSALS: readonly Parting[] = ["goodbye", "out-of-reach", "silence"];

interface Arrest {
  readonly guard: Creature;
  readonly deadline: Timer;
  /** The dialog in which the fine was last asked for, and how much that was. */
  conversation?: Conversation;
  fine?: number;
  openedAt?: number;
}

const demandPage = savable(
  "demand",
  ({ arrests }: { arrests: Arrests }, conversation: Conversation, fine: number) =>
    () =>
      arrests.answersToDemand(conversation, fine),
);

const losePatience = savable(
  "time to pay",
  ({ arrests }: { arrests: Arrests }, player: Creature) =>
    () =>
      arrests.fight(player),
);

/** A guard's offer of a fine. Refusing, running, striking or keeping it waiting leads to the fight. */
export class Arrests implements Topic {
  readonly rank = 10;
  private readonly byPlayer = new Map<Creature, Arrest>();
  readonly saved = keep({ byPlayer: this.byPlayer });

  constructor(
    private readonly zone: Needs<"crime", "charges" | "fines">,
    private readonly sight: Sight,
  ) {
    const { kernel, population, fights, charges } = zone;
    // Whatever set this off finishes first.
    const reviewSoon = (player: Creature | undefined, hasRefused = false) => {
      const arrest = player && this.byPlayer.get(player);
      if (arrest)
        kernel.scheduler.after(0, () => this.byPlayer.get(player) === arrest && this.review(player, hasRefused));
    };
    kernel.events.on("parted", ({ who, target, reason }) => {
      const player = population.get(who);
      if (player && this.guardOf(player)?.id === target) reviewSoon(player, REFUSALS.includes(reason));
    });
    charges.changed.on((player) => reviewSoon(player));
    population.gone.on((player) => this.end(player));
    fights.clashed.on(({ attacker, defender }) => {
      if (this.byPlayer.has(attacker) && defender.isCivilTo(attacker)) this.fight(attacker);
    });
  }

  /** The guard who is waiting for their answer. */
  guardOf(player: Creature): Creature | undefined {
    return this.byPlayer.get(player)?.guard;
  }

  begin(guard: Creature, player: Creature): void {
    if (this.byPlayer.has(player) || !player.isVulnerable) return;
    const deadline = this.zone.kernel.scheduler.after(
      this.zone.rules.timeToPay * 1000,
      losePatience({ arrests: this }, player),
    );
    this.byPlayer.set(player, { guard, deadline });
    this.review(player, false);
  }

  concerns(): boolean {
    return false;
  }

  /** Lets a player pay a fine without being arrested. */
  choices(conversation: Conversation): Choice[] {
    const { npc, player } = conversation;
    const fine = this.fineOwed(npc, player);
    return fine === undefined ? [] : [this.payment(conversation, fine)];
  }

  hasWordsFor(player: Creature, npc: Creature): boolean {
    return this.fineOwed(npc, player) !== undefined;
  }

  answersToDemand(conversation: Conversation, fine: number): Choice[] {
    const refusal = { say: "I will not pay.", isOpen: () => true, take: () => this.fight(conversation.player) };
    return [this.payment(conversation, fine), refusal];
  }

  private fineOwed(npc: Creature, player: Creature): number | undefined {
    return npc.traits.isGuard && player.isPlayer ? this.zone.fines.billFrom(npc, player)?.fine : undefined;
  }

  private payment({ npc, player }: Conversation, fine: number): Choice {
    const { fines, conversations } = this.zone;
    return {
      say: `I will pay the fine. (${fines.inWords(fine)})`,
      isForDisliked: true,
      isOpen: () => this.fineOwed(npc, player) === fine,
      shortfall: () => fines.shortfall(player, fine),
      take() {
        const outcome = fines.pay(player, npc);
        if (outcome.ok) conversations.close(player, "goodbye");
        return outcome;
      },
    };
  }

  /** Ends the arrest, turns it into a fight, or makes sure that the player has the present demand before them. */
  private review(player: Creature, hasRefused: boolean): void {
    const { conversations, dialogs, fines, kernel } = this.zone;
    const arrest = this.byPlayer.get(player)!;
    const { guard } = arrest;
    const open = conversations.of(player)?.npc === guard ? conversations.of(player) : undefined;
    if (!guard.remembers(player) || !guard.wouldFine(player) || (hasRefused && !open)) return void this.fight(player);
    // If the dialog is closed as soon as it opens, the guard waits out its time without one.
    if (!open && arrest.openedAt === kernel.now) return;
    if (!open) arrest.openedAt = kernel.now;
    const conversation = open ?? conversations.openByNpc(player, guard);
    if ("ok" in conversation) return void this.end(player);
    const bill = fines.billFrom(guard, player)!;
    const fine = bill.fine!;
    if (arrest.conversation === conversation && arrest.fine === fine) return;
    Object.assign(arrest, { conversation, fine });
    const threat = fines.shortfall(player, fine)
      ? "You cannot pay it, so you must answer with your life."
      : "Pay, or fight.";
    const demand = `Halt, ${player.name}! You are wanted for ${bill.crimes}. The fine is ${fines.inWords(fine)}. ${threat}`;
    dialogs.sayWithChoices(conversation, demand, demandPage({ arrests: this }, conversation, fine));
  }

  /** Unless they have settled meanwhile, or the guard is in no state to. */
  fight(player: Creature): void {
    const guard = this.guardOf(player);
    this.end(player);
    if (!guard?.remembers(player) || guard.isUnconscious || player.isHidden) return;
    if (this.sight.canGoFor(guard, player)) this.zone.fights.engage(guard, player);
  }

  private end(player: Creature): void {
    const { conversations } = this.zone;
    const arrest = this.byPlayer.get(player);
    if (!arrest) return;
    this.byPlayer.delete(player);
    arrest.deadline.cancel();
    if (arrest.conversation && conversations.isOpen(arrest.conversation))
      conversations.close(player, arrest.guard.remembers(player) ? "fight" : "goodbye");
  }
}
