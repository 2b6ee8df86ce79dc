import type { Receipt } from "../../protocol/editor-live.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import type { Zone } from "../../sim/zone.js";
import { Declined } from "./orders.js";

/** A builder's hold on an NPC. Unlike an operator in the game, they have no body that goes along. */
export class Puppeteer {
  private held?: Creature;
  private readonly hand: { id: string };

  constructor(
    private readonly zone: Zone,
    builder: string,
  ) {
    // No player can have this name, so none is sent what the NPC hears.
    this.hand = { id: `${builder} (editor)` };
  }

  get puppet(): Creature | undefined {
    return this.held?.present ? this.held : undefined;
  }

  possess(id: string): Receipt {
    const { population, possessions } = this.zone;
    const npc = population.npcs.get(id);
    if (!npc) throw new Declined(`${id} is no longer here.`);
    if (npc.possessor !== undefined) throw new Declined(`${id} is possessed already, by ${npc.possessor}.`);
    this.release();
    this.held = npc;
    possessions.seize(npc, this.hand);
    return { message: `You possess ${id}.` };
  }

  command(line: string): Receipt {
    const { puppet } = this;
    if (!puppet) throw new Declined("You possess nobody.");
    const outcome = this.zone.run(puppet, line);
    if (!outcome.ok) throw new Declined(outcome.message);
    return { message: `${puppet.id}: ${line}` };
  }

  release(): Receipt {
    const { puppet } = this;
    this.held = undefined;
    if (!puppet) return { message: "You possess nobody." };
    this.zone.possessions.free(puppet, this.hand);
    return { message: `${puppet.id} has its own mind again.` };
  }
}
