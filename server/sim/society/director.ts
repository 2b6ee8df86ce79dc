import type { Creature } from "../body/creature.js";
import type { Item } from "../items/item.js";
import type { Clause } from "../kernel/clause.js";
import type { Outcome, Refusal } from "../kernel/outcome.js";

/** How dialogs, quests and chats use the words of scripts. `owner` is their `self`, and `other` set them off. */
export interface Director {
  /** Having no clause allows anything. */
  allows(clause: Clause | undefined, owner: Creature, other: Creature): boolean;
  /** Its actions run at once, up to the first wait. It is refused if they stopped at a price. */
  perform(clause: Clause | undefined, owner: Creature, other: Creature): Outcome;
  /** Why its prices could not be paid, as far as can be told without running it. */
  shortfallIn(clause: Clause | undefined, owner: Creature, other: Creature): Refusal | undefined;
  /** Runs an item's waiting scripts to their end, before it goes where they could not follow. */
  finishWith(item: Item): void;
  fill(text: string, owner: Creature, other: Creature): string;
}
