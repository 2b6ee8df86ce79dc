import type { Creature } from "../body/creature.js";
import type { Item } from "../items/item.js";
import type { Clause } from "../kernel/clause.js";
import type { Outcome, Refusal } from "../kernel/outcome.js";

/** Actions, unless the first variant whose test holds leads to another tree. A dialog's node is one. */
export interface ClauseTree {
  readonly actions?: Clause;
  readonly variants?: readonly { test?: Clause; next?: ClauseTree }[];
}

/** What a player has paid towards goods that a later clause gives. It starts empty, and only the director reads it. */
export type Deposit = string[];

/** An item, or the worth of some coins. */
export type Handover = Item | number;

/** How dialogs, quests and chats use the words of scripts. `owner` is their `self`, and `other` set them off. */
export interface Director {
  /** Having no clause allows anything. */
  allows(clause: Clause | undefined, owner: Creature, other: Creature): boolean;
  /**
   * Its actions run at once, up to the first wait, or are refused if they cannot be paid for. `hasSequel` says that
   * another clause follows as part of the same exchange. If it sells nothing, its price then goes into `deposit`, which
   * the next clause that sells something uses up.
   */
  perform(
    clause: Clause | undefined,
    owner: Creature,
    other: Creature,
    hasSequel?: boolean,
    deposit?: Deposit,
  ): Outcome;
  /** Gives back or keeps what is left of a deposit. */
  closeDeposit(deposit: Deposit, player: Creature, isRefunded: boolean): void;
  /** Whether a clause may take a price, and may give anything that is worth one. */
  termsOf(clause: Clause | undefined): { charges: boolean; sells: boolean };
  /** Why these could not all be performed in turn, and paid for. It changes nothing. */
  check(sequence: readonly ClauseTree[], owner: Creature, other: Creature): Refusal | undefined;
  /** Why using an item would be in vain. */
  checkUse(item: Item, user: Creature): Refusal | undefined;
  /** Why handing something over would not buy what the receiver's scripts sell for it. */
  checkGift(gift: Handover, giver: Creature, receiver: Creature): Refusal | undefined;
  /** Why a signal, to the zone or to one creature, would get nothing from the scripts that sell something for it. */
  checkSignal(name: string, cause: Creature | undefined, to: Creature | undefined): Refusal | undefined;
  /** Whether an NPC's dialog or scripts would ask for an item, and none of them would notice it as a gift. */
  takesItem(npc: Creature, kind: string): boolean;
  /** Runs an item's waiting scripts to their end, before it goes where they could not follow. */
  finishWith(item: Item): void;
  fill(text: string, owner: Creature, other: Creature): string;
}
