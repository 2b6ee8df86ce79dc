import { BagState, SheetState, type ZoneState } from "../protocol/state.js";
import type { Creature } from "../sim/body/creature.js";
import type { Zone } from "../sim/zone.js";
import type { Viewer } from "./sightings.js";
import { writeSheet } from "./write-sheet.js";
import { dialogState, writeGoods } from "./write-state.js";

const BAG_EVENTS = [
  "took",
  "dropped",
  "equipped",
  "unequipped",
  "possessed",
  "released",
  "gave",
  "gained",
  "lost",
] as const;

/** The parts of the state that one player alone may see: their bag, sheet and dialog, or those of the NPC they possess. */
export class OwnState {
  /** By player's name. */
  private readonly changed = new Set<string>();
  private readonly changedBags = new Set<string>();
  private readonly recovering = new Set<string>();

  constructor(
    private readonly zone: Zone,
    private readonly state: ZoneState,
  ) {
    const { population, conversations, kernel } = zone;
    const note = (creature: Creature | undefined, alsoBag = false) => {
      const name = creature?.isPlayer ? creature.id : creature?.possessor;
      if (name === undefined) return;
      this.changed.add(name);
      if (alsoBag) this.changedBags.add(name);
    };
    for (const signal of [population.changed, conversations.changed]) signal.on((creature) => note(creature));
    for (const signal of [population.arrived, population.gone]) signal.on((creature) => note(creature, true));
    zone.inventories.received.on(({ receiver }) => note(receiver, true));
    zone.reloaded.on(() => {
      for (const player of population.players.values()) note(player, true);
    });
    for (const type of BAG_EVENTS) kernel.events.on(type, ({ who }) => note(population.get(who), true));
  }

  /** Spell points and move points that are on the rise are written again with each batch. */
  update(isBatch: boolean, viewerOf: (player: Creature) => Viewer | undefined): void {
    const { bags, sheets, dialogs } = this.state;
    for (const name of isBatch ? this.recovering : []) this.changed.add(name);
    for (const name of this.changed) {
      const player = this.zone.population.players.get(name);
      const viewer = player && viewerOf(player);
      this.recovering.delete(name);
      if (viewer) this.write(viewer);
      else for (const map of [bags, sheets, dialogs]) map.delete(name);
    }
    this.changed.clear();
    this.changedBags.clear();
  }

  private write({ player, view }: Viewer): void {
    const { zone } = this;
    const { bags, sheets, dialogs } = this.state;
    const { id } = player;
    const subject = zone.population.npcs.get(player.possessing ?? "") ?? player;
    if (!bags.has(id)) {
      view.add(bags.set(id, new BagState()).get(id)!);
      view.add(sheets.set(id, new SheetState()).get(id)!);
    }
    if (this.changedBags.has(id)) writeGoods(bags.get(id)!, zone.inventories.bagOf(subject));
    writeSheet(sheets.get(id)!, subject, zone);
    if ([subject.sheet.sp, subject.sheet.mp].some((vital) => vital.isRising(zone.kernel.now))) this.recovering.add(id);

    const conversation = zone.conversations.of(subject);
    if (conversation?.turn === dialogs.get(id)?.turn) return;
    if (conversation) view.add(dialogs.set(id, dialogState(conversation)).get(id)!);
    else dialogs.delete(id);
  }
}
