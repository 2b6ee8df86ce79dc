import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, refuse } from "../../core/events.js";
import type { Kernel } from "../../core/kernel.js";
import { savable, shared } from "../../core/saving.js";
import type { Item } from "./item.js";

const LAPSES_MS = 60_000;
const MOST_AT_ONCE = 10;

export interface Offer {
  readonly giver: Creature;
  readonly receiver: Creature;
  readonly item: Item;
}

const lapse = savable(
  "offer lapse",
  ({ inventories }: { inventories: { offers: Offers } }, offer: Offer) =>
    () =>
      inventories.offers.lapse(offer),
);

/** Gifts that wait for a player's consent. The item stays in its giver's bag meanwhile, so a crash loses nothing. */
export class Offers {
  readonly open = new Set<Offer>();

  constructor(private readonly kernel: Kernel) {}

  has(item: Item, receiver: Creature): boolean {
    return this.to(receiver).some((offer) => offer.item === item);
  }

  to(receiver: Creature): Offer[] {
    return [...this.open].filter((offer) => offer.receiver === receiver && offer.giver.present);
  }

  make(offer: Offer): Outcome {
    const { events, scheduler } = this.kernel;
    const { giver, receiver, item } = offer;
    const { name } = item.definition;
    if (this.has(item, receiver)) return refuse("busy", `You have offered ${receiver.name} the ${name} already.`);
    if ([...this.open].filter((other) => other.giver === giver).length >= MOST_AT_ONCE)
      return refuse("busy", `You have ${MOST_AT_ONCE} offers open. Wait for an answer.`);
    this.open.add(shared(offer));
    events.emit("told", giver, { text: `You offer ${receiver.name} the ${name}. It is yours until they accept.` });
    events.emit("told", receiver, { text: `${giver.name} offers you the ${name}. To take it: /accept ${giver.name}` });
    scheduler.after(LAPSES_MS, lapse({ inventories: { offers: this } }, offer));
    return DONE;
  }

  lapse(offer: Offer): void {
    if (!this.close(offer)) return;
    const { giver, receiver, item } = offer;
    const text = `The offer of the ${item.definition.name} from ${giver.name} to ${receiver.name} has lapsed.`;
    for (const party of [giver, receiver]) if (party.present) this.kernel.events.emit("told", party, { text });
  }

  /** Says whether it was open. */
  close(offer: Offer): boolean {
    return this.open.delete(offer);
  }
}
