import type { Creature } from "../body/creature.js";
import type { Item } from "../items/item.js";
import type { Clause } from "../kernel/clause.js";

/** How dialogs, quests and chats use the words of scripts. `owner` is their `self`, and `other` set them off. */
export interface Director {
  /** Having no clause allows anything. */
  allows(clause: Clause | undefined, owner: Creature, other: Creature): boolean;
  /** Its actions run at once, up to the first wait. */
  perform(clause: Clause | undefined, owner: Creature, other: Creature): void;
  /** Runs an item's waiting scripts to their end, before it goes where they could not follow. */
  finishWith(item: Item): void;
  fill(text: string, owner: Creature, other: Creature): string;
}
