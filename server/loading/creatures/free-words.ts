import type { CharacterClass } from "../../sim/core/creatures/race.js";
import type { Definitions } from "../../sim/core/definitions.js";
import { COMMON_SKILLS } from "../../sim/features/abilities/abilities.js";
import type { Ability } from "../../sim/features/abilities/ability.js";
import { boonOf } from "../../sim/features/abilities/effects.js";
import type { ItemDefinition } from "../../sim/features/items/item.js";
import type { Path } from "../conform.js";
import type { Checked, Reader } from "../reader.js";
import { suggest } from "../suggest.js";
import type { NpcFile } from "./npcs.js";

type Shelf<File> = ReadonlyMap<string, File | undefined>;

interface Files {
  abilities: Shelf<Checked<Omit<Ability, "id">>>;
  classes: Shelf<Checked<CharacterClass>>;
  items: Shelf<Checked<ItemDefinition>>;
  npcs: Shelf<NpcFile>;
}

const USUAL_SKILLS = [...COMMON_SKILLS, "magic"];

const readable = <File>(shelf: Shelf<File>) => [...shelf.values()].filter((file) => file !== undefined);

/** Skills, tags and slots are free words, so a misspelt one would do nothing in silence. A game's code may use any, so these are warnings. */
export function checkFreeWords(reader: Reader, files: Files, { races }: Pick<Definitions, "races">): void {
  checkSkills(reader, files);
  const tagged = [...races.values(), ...readable(files.npcs).map(({ value }) => value)];
  const tags = new Set(tagged.flatMap(({ tags }) => tags));
  for (const { value, at } of readable(files.abilities)) {
    for (const [index, tag] of (value.against ?? []).entries()) {
      if (tags.has(tag)) continue;
      const advice = suggest(tag, tags, 'Add it to the "tags" of one.');
      reader.report(at(["against", index]), `no race or NPC has the tag "${tag}". ${advice}`, "warning");
    }
  }
  const slots = new Set([...races.values()].flatMap(({ slots }) => [...slots.keys()]));
  for (const { value, at } of readable(files.items)) {
    if (value.slot === undefined || slots.has(value.slot)) continue;
    const advice = suggest(value.slot, slots, 'Add it to the "slots" of one.');
    reader.report(at(["slot"]), `no race has the slot "${value.slot}". ${advice}`, "warning");
  }
}

function checkSkills(reader: Reader, { abilities, classes, items, npcs }: Files): void {
  const tested = new Set([...USUAL_SKILLS, ...readable(abilities).map(({ value }) => value.skill)]);
  const given = new Set(USUAL_SKILLS);
  const check = ({ at }: Checked<unknown>, skills: object, placeOf: (skill: string) => Path) => {
    for (const skill of Object.keys(skills)) {
      given.add(skill);
      if (tested.has(skill)) continue;
      const message = `nothing tests the skill "${skill}". ${suggest(skill, tested)}`;
      reader.report(at(placeOf(skill), "key"), message.trim(), "warning");
    }
  };
  for (const file of [...readable(npcs), ...readable(classes), ...readable(items)])
    check(file, file.value.skills, (skill) => ["skills", skill]);
  for (const file of readable(abilities)) {
    for (const step of file.value.effects) check(file, boonOf(step)?.skills ?? {}, () => ["effects"]);
  }
  // An ability may bring in a skill of its own, so only a near miss is suspect.
  for (const { value, at } of readable(abilities)) {
    const advice = given.has(value.skill) ? "" : suggest(value.skill, given);
    if (advice.startsWith("Did you mean"))
      reader.report(at(["skill"]), `nothing gives the skill "${value.skill}". ${advice}`, "warning");
  }
}
