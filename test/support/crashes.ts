import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { Character } from "../../server/sim/features/players/character.js";
import { recordOfCharacter, restoreCharacter } from "../../server/sim/features/players/records.js";
import { Zone } from "../../server/sim/zone.js";

/**
 * The zone `here` with a host that saves as a server does: after each step, the facts that were noted and the players
 * who had a durable event. `crash` starts it again from that alone, with the folder as it then is.
 */
export class CrashingZone {
  rows = new Map();
  events = [];
  now = 0;
  characters = new Map();
  itemsMade = 0;
  crashes = 0;

  constructor(dir, { names = ["ann"], rows = [], setUp = () => {}, code = {}, seed = 1 } = {}) {
    Object.assign(this, { content: loadContent(dir, code), names, rows: new Map(rows), setUp, seed });
    this.open();
  }

  crash(downtime = 0) {
    this.content = this.content.reload();
    this.now += downtime * 1000;
    this.crashes++;
    this.open();
  }

  /** Each line is ann's, unless it begins as `bob: ` does. They must all succeed. */
  play(...lines) {
    for (const text of lines) {
      const [, name = "ann", line] = /^(?:(\w+): )?(.*)$/.exec(text);
      const outcome = this.command(name, line);
      assert.ok(outcome.ok, `${text}: ${outcome.message}`);
    }
  }

  command(name, line) {
    const outcome = this.zone.command(name, line);
    this.commit();
    return outcome;
  }

  advance(seconds) {
    this.now += seconds * 1000;
    this.zone.advanceTo(this.now);
    this.commit();
  }

  npcs(kind) {
    return [...this.zone.population.npcs.values()].filter((npc) => npc.kind === kind);
  }

  open() {
    const { content, rows } = this;
    const itemsMade = new Map([["here", this.itemsMade]]);
    const seed = `${this.seed}/${this.crashes}`;
    this.zone = new Zone(content, { id: "here", seed, worldVariables: new Map(), itemsMade });
    const { facts, events } = this.zone.kernel;
    for (const [key, data] of [...rows].reverse()) facts.restore(key, JSON.parse(data));
    [this.changed, this.unsaved] = [new Set(), new Set(this.names)];
    facts.changed.on(({ key }) => this.changed.add(key));
    facts.allChanged.on(() => [...rows.keys(), ...facts.keys()].map((key) => this.changed.add(key)));
    events.on("*", (event) => {
      this.events.push(event);
      if (content.features.events.get(event.type).durable) this.unsaved.add(event.who);
    });
    this.zone.inventories.received.on(({ receiver }) => this.unsaved.add(receiver.id));
    this.setUp(this.zone);
    for (const name of this.names) {
      const character = new Character(name, "here");
      const saved = this.characters.get(name);
      if (saved) restoreCharacter(character, JSON.parse(saved), content.items, this.now);
      this.zone.enter(character, this.now);
    }
    this.advance(0.02);
  }

  commit() {
    const { kernel, population, players, inventories } = this.zone;
    for (const key of this.changed) {
      const entries = kernel.facts.save(key);
      if (entries.length > 0) this.rows.set(key, JSON.stringify(entries));
      else this.rows.delete(key);
    }
    for (const player of population.players.values())
      if (this.unsaved.has(player.id))
        this.characters.set(player.id, JSON.stringify(recordOfCharacter(players.characterOf(player), this.now)));
    this.itemsMade = inventories.madeCount;
    this.changed.clear();
    this.unsaved.clear();
  }
}
