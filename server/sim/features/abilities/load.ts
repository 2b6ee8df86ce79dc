import { classSchema } from "../../core/creatures/race.js";
import type { Checked, Load, Path } from "../../core/load.js";
import { itemSchema } from "../items/item.js";
import { COMMON_SKILLS } from "./abilities.js";
import { type Ability, abilitySchema } from "./ability.js";
import { boonOf } from "./effects.js";

const USUAL_SKILLS = [...COMMON_SKILLS, "magic"];

export function loadAbilities(load: Load) {
  const abilities = new Map<string, Ability>();
  for (const [id, file] of load.read("abilities", abilitySchema)) {
    const actions = load.remember(`ability ${id}`, [file], () => load.readClause(file, ["do"], file.value.do));
    abilities.set(id, { ...file.value, id, actions });
  }
  return { abilities };
}

/** Any word is a tag or a skill, so a misspelt one would do nothing. A game's code may use it, so it is only a warning. */
export function checkTagsAndSkills(load: Load): void {
  const files = [...load.read("abilities", abilitySchema).values()];
  const npcs = [...load.npcFiles.values()];
  const tagged = [...load.content.races.values(), ...npcs.map(({ value }) => value)];
  const tags = new Set(tagged.flatMap(({ tags }) => tags));
  for (const { value, at } of files) {
    for (const [index, tag] of (value.against ?? []).entries()) {
      if (tags.has(tag)) continue;
      const advice = load.suggest(tag, tags, 'Add it to the "tags" of one.');
      load.report(at(["against", index]), `no race or NPC has the tag "${tag}". ${advice}`, "warning");
    }
  }

  const tested = new Set([...USUAL_SKILLS, ...files.map(({ value }) => value.skill)]);
  const given = new Set(USUAL_SKILLS);
  const check = ({ at }: Checked<unknown>, skills: object, placeOf: (skill: string) => Path) => {
    for (const skill of Object.keys(skills)) {
      given.add(skill);
      if (tested.has(skill)) continue;
      const message = `nothing tests the skill "${skill}". ${load.suggest(skill, tested)}`;
      load.report(at(placeOf(skill), "key"), message.trim(), "warning");
    }
  };
  for (const file of [
    ...npcs,
    ...load.read("classes", classSchema).values(),
    ...load.read("items", itemSchema).values(),
  ])
    check(file, file.value.skills, (skill) => ["skills", skill]);
  for (const file of files) {
    for (const step of file.value.effects) check(file, boonOf(step)?.skills ?? {}, () => ["effects"]);
  }
  // An ability may bring in a skill of its own, so only a near miss is suspect.
  for (const { value, at } of files) {
    const advice = given.has(value.skill) ? "" : load.suggest(value.skill, given);
    if (advice.startsWith("Did you mean"))
      load.report(at(["skill"]), `nothing gives the skill "${value.skill}". ${advice}`, "warning");
  }
}
