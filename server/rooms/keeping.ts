import type { Zone } from "../sim/zone.js";
import type { TakenZone } from "../store/zone-save.js";
import { Changes } from "./changes.js";
import type { Outbox } from "./outbox.js";
import type { Realm } from "./realm.js";
import { Residents } from "./residents.js";
import { Saver } from "./saver.js";
import { ZoneFacts } from "./zone-facts.js";

/** Puts together all that saves one zone. */
export class Keeping {
  readonly residents: Residents;
  readonly changes: Changes;
  readonly saver: Saver;
  /** Those with something to send once a commit is safe. */
  readonly holding = new Set<Outbox>();

  constructor(zone: Zone, { save, facts }: TakenZone, realm: Realm) {
    this.residents = new Residents(zone, save, () => realm.content);
    this.changes = new Changes(zone, this.residents, new ZoneFacts(zone, facts, realm.content.items), realm.variables);
    this.saver = new Saver(save, () => this.changes.collect(zone.inventories.madeCount), realm);
    this.saver.saved.on(() => {
      this.residents.sweep(this.saver.latest);
      for (const outbox of this.holding) if (outbox.release()) this.holding.delete(outbox);
    });
  }
}
