import type { Definitions } from "../sim/core/definitions.js";
import { shareListeners, type Value, type Variables } from "../sim/core/variables.js";
import { recordedId } from "../sim/features/factions/npc-memory.js";
import { detouredId } from "../sim/features/routines/detours.js";

const personIn = (key: string) => recordedId(key) ?? detouredId(key) ?? /^self:(.+?#\d+):/.exec(key)?.[1];

const residents = new WeakMap<object, Map<string, Set<string>>>();

/** The ids of the people whom no routine takes out of a zone. */
function residentsOf({ people }: Definitions, zone: string): Set<string> {
  const known = residents.get(people) ?? residents.set(people, new Map()).get(people)!;
  if (known.has(zone)) return known.get(zone)!;
  const ids = new Set(people.byZone.get(zone)?.map(({ id }) => id));
  for (const [other, visitors] of people.byZone) if (other !== zone) for (const { id } of visitors) ids.delete(id);
  known.set(zone, ids);
  return ids;
}

/**
 * The world's variables, as one room of a zone sees them. What is kept there of a person who never leaves the zone, such
 * as their death, is the room's own, since each room has that person.
 */
export class RoomVariables extends Map<string, Value> {
  constructor(
    private readonly shared: Variables,
    private readonly zone: string,
    private readonly content: () => Definitions,
  ) {
    super();
    shareListeners(shared, this);
    // A map that a game has kept from an earlier version has them, and the first room takes them over.
    for (const [key, value] of shared) if (this.isOwn(key) && shared.delete(key)) super.set(key, value);
  }

  override get(key: string): Value | undefined {
    return super.get(key) ?? this.shared.get(key);
  }

  override has(key: string): boolean {
    return super.has(key) || this.shared.has(key);
  }

  override set(key: string, value: Value): this {
    if (super.has(key) || this.isOwn(key)) super.set(key, value);
    else this.shared.set(key, value);
    return this;
  }

  override delete(key: string): boolean {
    return super.delete(key) || this.shared.delete(key);
  }

  override keys() {
    return new Map(this).keys();
  }

  override [Symbol.iterator]() {
    return new Map([...this.shared, ...super.entries()]).entries();
  }

  isOwn(key: string): boolean {
    const person = personIn(key);
    return person !== undefined && residentsOf(this.content(), this.zone).has(person);
  }
}
