import { splits } from "../../sim/core/commands/command.js";
import type { Traits } from "../../sim/core/creatures/creature.js";
import type { Definitions } from "../../sim/core/definitions.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import type { Checked, Reader } from "../reader.js";
import { suggest } from "../suggest.js";
import type { NpcFile } from "./npcs.js";

type Known = Pick<Definitions, "races" | "classes" | "items" | "abilities" | "zones">;

/** What passes an NPC's schema, but cannot work or is probably a slip. */
export function checkNpc(reader: Reader, file: NpcFile, traits: Traits | undefined, known: Known): void {
  const { value, at, keys } = file;
  const { maxDelay = 0 } = value.randomMovement ?? {};
  if (maxDelay > 0 && maxDelay <= 30) {
    const advice = `For ${maxDelay} seconds, write ${maxDelay * 1000}.`;
    reader.report(at(["randomMovement", "maxDelay"]), `delays are in milliseconds. ${advice}`, "warning");
  }
  value.loot.forEach((entry, index) => {
    if (typeof entry !== "object" || Array.isArray(entry) || Object.keys(entry).length > 1) return;
    reader.report(
      at(["loot", index]),
      'in a list this number is a weight, not a chance. Write ["item", chance].',
      "warning",
    );
  });
  checkDecisionNames(reader, file);
  if (!traits) return;
  if (keys.includes("equipment") || keys.includes("race"))
    checkEquipment(reader, traits, () => at(["equipment"]), known);
  checkCommands(reader, file, traits, known);
}

export function checkEquipment(
  reader: Reader,
  { equipment, race }: Pick<Traits, "equipment" | "race">,
  at: () => ReturnType<Checked<unknown>["at"]>,
  { items, races }: Known,
): void {
  const slots = races.get(race)?.slots;
  const filled = new Map<string, string>();
  for (const id of slots ? equipment.filter((id) => items.has(id)) : []) {
    const { slot } = items.get(id)!;
    const complain = (cause: string) => reader.report(at(), `${cause} Move it to "inventory".`);
    if (slot === undefined) complain(`"${id}" has no "slot" or "damage", so it cannot be equipped.`);
    else if (!slots!.has(slot)) complain(`the race "${race}" has no slot "${slot}" for "${id}".`);
    else if (filled.has(slot)) complain(`"${id}" needs the slot "${slot}", which "${filled.get(slot)}" fills.`);
    else filled.set(slot, id);
  }
}

function checkDecisionNames(reader: Reader, { value, at }: NpcFile): void {
  const seen = new Set<string>();
  value.decisions.forEach(({ name }, index) => {
    const complain = (message: string) => reader.report(at(["decisions", index, "name"]), message);
    const builtIn =
      reader.features.behaviours.find((decision) => looseKey(decision.name) === looseKey(name))?.name ?? name;
    if (seen.has(looseKey(name))) complain(`there is a decision "${name}" already. Rename one.`);
    else if (builtIn !== name)
      complain(`to replace the built-in decision, write "${builtIn}". Or choose another name.`);
    seen.add(looseKey(name));
  });
}

/** What is wrong with where a `goto` or an `escort` leads. A script may make an NPC in any zone, so any zone's place will do. */
function destinationProblem(reader: Reader, text: string, { zones }: Known): string | undefined {
  if (/^-?\d+[ ,]+-?\d+$/.test(text)) return undefined;
  // The place may be in a zone that did not load.
  if (zones.size < reader.catalog.entries("zones").length) return undefined;
  const places = new Set([...zones.values()].flatMap(({ places }) => [...places.keys()]));
  if (places.has(looseKey(text))) return undefined;
  return `no zone has a place "${text}". ${suggest(text, places, 'Name a place, or give "X Y".')}`;
}

function checkCommands(reader: Reader, { value, at }: NpcFile, traits: Traits, known: Known): void {
  if (value.decisions.length === 0) return;
  const { abilities, classes } = known;
  const ids = [...Object.keys(traits.abilities), ...Object.keys(classes.get(traits.class ?? "")?.abilities ?? {})];
  const names = ids.flatMap((id) => [id, abilities.get(id)?.name ?? id]).map(looseKey);
  value.decisions.forEach(({ do: lines }, index) => {
    for (const [position, line] of (Array.isArray(lines) ? lines : []).entries()) {
      const [word = "", ...rest] = line.split(/\s+/);
      const command = reader.features.commandNamed(word);
      const complain = (message: string) => reader.report(at(["decisions", index, "do", position]), message);
      if (command?.isForOperators || !(command || ids.map(looseKey).includes(looseKey(word)))) {
        complain(`an NPC has no command "${word}". To speak, begin with "say". See docs/playing.md for the others.`);
      } else if (
        command?.words[0] === "use" &&
        !splits(rest.join(" ")).some(([name]) => names.includes(looseKey(name)))
      ) {
        complain(
          `this NPC has no ability "${rest.join(" ")}". ${suggest(rest[0] ?? "", ids, 'Add it to "abilities".')}`,
        );
      } else {
        const [, destination] = /^(?:goto|escort\s.+\sto)\s+(.+)$/i.exec(line) ?? [];
        const problem = destination && destinationProblem(reader, destination, known);
        if (problem) complain(problem);
      }
    }
  });
}
