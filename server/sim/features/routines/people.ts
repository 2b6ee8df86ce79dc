import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import type { Saved } from "../../core/saving.js";
import { Signal } from "../../core/signal.js";
import { listenersTo, type Variables } from "../../core/variables.js";
import { recordedId } from "../factions/npc-memory.js";
import { type Detour, Detours, detouredId, detourKey } from "./detours.js";
import type { Person } from "./person.js";
import { type Departure, Presence } from "./presence.js";
import { plotKey } from "./routine.js";
import { positionOn } from "./timetables/stride.js";

/** Loads and unloads the people of one zone. While it sleeps it holds none, and has no timer for any. */
export class People {
  /** Someone is about to go through a door. */
  readonly departing = new Signal<Departure>();
  private readonly presences = new Map<string, Presence>();
  private readonly detours: Detours;
  private isAwake = false;
  /** Those of a snapshot whom the content no longer has as people. They leave when the zone runs again. */
  private former: Creature[] = [];

  constructor(
    private readonly zone: Needs<"routines">,
    private readonly variables: Variables,
  ) {
    this.detours = new Detours(
      (key) => zone.memory.read("world", key),
      () => zone.content.people.atlas,
    );
    zone.population.gone.on((npc) => this.presenceOf(npc)?.noteGone(npc));
    zone.walks.changed.on((npc) => npc.walk || this.presenceOf(npc)?.noteStopped());
    zone.space.tilesChanged.on(() => {
      for (const presence of this.presences.values()) presence.noteTilesChanged();
    });
  }

  presenceOf(npc: Creature): Presence | undefined {
    const presence = npc.lastingId === undefined ? undefined : this.presences.get(npc.id);
    return presence?.body?.npc === npc ? presence : undefined;
  }

  wake(): void {
    this.isAwake = true;
    for (const person of this.expected()) this.attend(person).appear();
  }

  sleep(): void {
    this.isAwake = false;
    // Several rooms of a game's own may each run this zone.
    const isStillRun = [...listenersTo(this.variables)].some(({ id }) => id === this.zone.id);
    for (const presence of this.presences.values()) presence.end(isStillRun);
    this.presences.clear();
  }

  save() {
    const presences = Array.from(this.presences, ([id, presence]) => ({ id, saved: presence.save() }));
    return { isAwake: this.isAwake, presences, former: this.former };
  }

  restore({ isAwake, presences, former }: Saved<People>): void {
    const { kernel, content } = this.zone;
    const savedAt = kernel.now;
    Object.assign(this, { isAwake, former });
    for (const { id, saved } of presences) {
      const person = content.people.byId.get(id);
      if (person) this.attend(person).restore(saved);
      else if (saved.body) this.former.push(saved.body.npc);
    }
    // It comes before any saved timer, once the zone hears of the world's variables again.
    if (isAwake) kernel.scheduler.after(0, () => this.resume(savedAt));
  }

  /** A variable of the world may bear on who is here. */
  responsesTo(key: string): (() => void)[] {
    const recorded = this.presences.get(recordedId(key) ?? "");
    if (recorded) return recorded.isAffectedByRecord ? [() => recorded.review()] : [];
    return this.movedBy(key).map((person) => () => this.attend(person).review());
  }

  /** Those whose routine it changes make their way from wherever they are now, in any zone. */
  setWorldPlot(subject: string, stage: string): void {
    const { kernel, memory } = this.zone;
    const { byPlot, atlas } = this.zone.content.people;
    const key = plotKey(subject);
    const before = (byPlot.get(key) ?? []).map(
      (person) => [person, this.detours.timetableOf(person), this.detours.legOf(person, kernel.now)] as const,
    );
    memory.write("world", key, { to: stage });
    for (const [person, timetable, leg] of before) {
      if (typeof leg === "number" || leg.phase === "held" || timetable === this.detours.timetableOf(person)) continue;
      const { zone } = leg.from;
      const { x, y } =
        this.presences.get(person.id)?.body?.npc ??
        positionOn(person, leg, kernel.now, atlas.charts.get(zone)!.terrain);
      memory.swap(detourKey(person.id), JSON.stringify({ zone, x, y, until: kernel.now } satisfies Detour));
    }
  }

  /** For new content, before anything else takes it. Those who are no longer people leave. */
  prune(): void {
    for (const [id, presence] of this.presences) {
      if (this.zone.content.people.byId.has(id)) continue;
      presence.end();
      this.presences.delete(id);
    }
  }

  /** For new content, once the zone has its new map. Those who are here go on from where they stand. */
  reload(): void {
    if (!this.isAwake) return;
    for (const [id, presence] of this.presences) {
      const [before, after] = [presence.person, this.zone.content.people.byId.get(id)!];
      const isReplanned = this.detours.timetableOf(before) !== this.detours.timetableOf(after);
      presence.person = after;
      if (isReplanned || before.traits !== after.traits) presence.replan();
      else if (before.respawn !== after.respawn) presence.review();
    }
    for (const person of this.expected()) if (!this.presences.has(person.id)) this.attend(person).review();
  }

  private resume(savedAt: number): void {
    const { kernel, population, npcMemory } = this.zone;
    for (const npc of this.former.splice(0)) {
      npcMemory.release(npc.id);
      if (!npc.present) continue;
      kernel.events.emit("left", npc, {});
      population.remove(npc);
    }
    for (const presence of this.presences.values()) presence.resume(savedAt);
    for (const person of this.expected()) if (!this.presences.has(person.id)) this.attend(person).appear();
  }

  private movedBy(key: string): readonly Person[] {
    if (!this.isAwake) return [];
    const { byId, byPlot } = this.zone.content.people;
    const detoured = byId.get(detouredId(key) ?? "");
    const people = detoured ? [detoured] : (byPlot.get(key) ?? []);
    return people.filter((person) => this.presences.has(person.id) || this.isDetouredHere(person));
  }

  /** Everyone whom a routine or a detour could bring here, or whom this zone had when it last stopped. */
  private expected(): Set<Person> {
    const { id, content, npcMemory } = this.zone;
    const { byId, byZone } = content.people;
    const expected = new Set(byZone.get(id));
    for (const key of byId.size > expected.size ? this.variables.keys() : []) {
      const person = byId.get(detouredId(key) ?? recordedId(key) ?? "");
      if (!person || expected.has(person)) continue;
      if (this.isDetouredHere(person) || npcMemory.holderOf(person.id) === id) expected.add(person);
    }
    return expected;
  }

  private isDetouredHere(person: Person): boolean {
    const { id, kernel } = this.zone;
    return this.detours.of(person)?.legs.some(({ from, end }) => from.zone === id && end > kernel.now) ?? false;
  }

  private attend(person: Person): Presence {
    const presence = this.presences.get(person.id) ?? new Presence(this.zone, this.detours, this.departing, person);
    this.presences.set(person.id, presence);
    return presence;
  }
}
