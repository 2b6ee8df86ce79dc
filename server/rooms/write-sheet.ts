import { AbilityState, BoonState, type SheetState } from "../protocol/state.js";
import type { Creature } from "../sim/core/creatures/creature.js";
import { ATTRIBUTES } from "../sim/core/creatures/modifiers.js";
import type { Zone } from "../sim/zone.js";
import { dropOthers, entryOf, writeMap } from "./write-state.js";

/** `subject` is the player, or the NPC that they possess. */
export function writeSheet(state: SheetState, subject: Creature, zone: Zone): void {
  const { stats, abilities, advancement, inventories, kernel } = zone;
  const { sheet } = subject;
  state.race = subject.traits.race;
  state.className = subject.characterClass?.name;
  state.experience = sheet.experience;
  state.needed = advancement.neededAt(subject.level);
  state.sp = Math.floor(sheet.sp.at(kernel.now));
  state.mp = Math.floor(sheet.mp.at(kernel.now));
  state.load = inventories.bagOf(subject).mass;
  state.capacity = stats.capacity(subject);
  state.slots = [...subject.race.slots.keys()].join("\n");
  state.possessing = subject.isPlayer ? undefined : subject.id;
  state.dragging = zone.dragging?.loadOf(subject)?.id;
  for (const name of ATTRIBUTES) state.attributes.set(name, Math.floor(stats.attribute(subject, name)));

  const skills = new Set(abilities.skillsOf(subject));
  dropOthers(state.skills, skills);
  for (const name of skills) state.skills.set(name, Math.floor(stats.skill(subject, name)));

  const known = abilities.knownBy(subject);
  dropOthers(state.abilities, new Set(known.map(({ id }) => id)));
  for (const ability of known) {
    const { id, name, description, icon, target, range, cost, cooldown } = ability;
    const readyAt = abilities.readyAt(subject, ability);
    Object.assign(entryOf(state.abilities, id, AbilityState), {
      name,
      description,
      icon,
      target,
      range,
      cooldown,
      readyAt,
      ...cost,
    });
  }

  dropOthers(state.boons, sheet.boons);
  for (const { name, curse, until } of sheet.boons.values()) {
    Object.assign(entryOf(state.boons, name, BoonState), { curse, until });
  }

  const offers = new Map<string, string>();
  for (const { giver, item } of inventories.offers.to(subject)) {
    const [earlier, { name }] = [offers.get(giver.id), item.definition];
    if (inventories.bagOf(giver).items.has(item)) offers.set(giver.id, earlier ? `${earlier}, ${name}` : name);
  }
  writeMap(state.offers, offers);
}
