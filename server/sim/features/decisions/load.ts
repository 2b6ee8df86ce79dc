import { splits } from "../../core/commands/command.js";
import type { Traits } from "../../core/creatures/creature.js";
import type { Load, NpcFile } from "../../core/load.js";
import { type InlineScript, looseKey } from "../../core/vocabulary.js";
import { conditionsOf } from "./decisions.js";

/** Checks the decisions of NPCs, and reads each `when`. The clauses are keyed by what was written. */
export function loadDecisions(load: Load) {
  const decisionClauses = new Map<object, InlineScript>();
  for (const [id, file] of load.npcFiles) {
    if (file.value.decisions.length === 0) continue;
    const conditions = file.value.decisions.flatMap(conditionsOf);
    const clauses = load.remember(`decisions ${id}`, [file], () =>
      conditions.map(([path, when]) => load.readClause(file, path, when, false)),
    );
    for (const [index, clause] of clauses.entries()) if (clause) decisionClauses.set(conditions[index]![1], clause);
    checkNames(load, file);
    const traits = load.content.npcs.get(id);
    if (traits) checkCommands(load, file, traits);
  }
  return { decisionClauses };
}

function checkNames(load: Load, { value, at }: NpcFile): void {
  const seen = new Set<string>();
  value.decisions.forEach(({ name }, index) => {
    const complain = (message: string) => load.report(at(["decisions", index, "name"]), message);
    const builtIn =
      load.content.features.behaviours.find((decision) => looseKey(decision.name) === looseKey(name))?.name ?? name;
    if (seen.has(looseKey(name))) complain(`there is a decision "${name}" already. Rename one.`);
    else if (builtIn !== name)
      complain(`to replace the built-in decision, write "${builtIn}". Or choose another name.`);
    seen.add(looseKey(name));
  });
}

/** What is wrong with where a `goto` or an `escort` leads. A script may make an NPC in any zone, so any zone's place will do. */
function destinationProblem(load: Load, text: string): string | undefined {
  const { zones } = load;
  if (/^-?\d+[ ,]+-?\d+$/.test(text)) return undefined;
  // The place may be in a zone that did not load.
  if (zones.size < load.catalog.entries("zones").length) return undefined;
  const places = new Set([...zones.values()].flatMap(({ places }) => [...places.keys()]));
  if (places.has(looseKey(text))) return undefined;
  return `no zone has a place "${text}". ${load.suggest(text, places, 'Name a place, or give "X Y".')}`;
}

function checkCommands(load: Load, { value, at }: NpcFile, traits: Traits): void {
  const { abilities, classes } = load.content;
  const ids = [...Object.keys(traits.abilities), ...Object.keys(classes.get(traits.class ?? "")?.abilities ?? {})];
  const names = ids.flatMap((id) => [id, abilities.get(id)?.name ?? id]).map(looseKey);
  value.decisions.forEach(({ do: lines }, index) => {
    for (const [position, line] of (Array.isArray(lines) ? lines : []).entries()) {
      const [word = "", ...rest] = line.split(/\s+/);
      const command = load.content.features.commandNamed(word);
      const complain = (message: string) => load.report(at(["decisions", index, "do", position]), message);
      if (command?.isForOperators || !(command || ids.map(looseKey).includes(looseKey(word)))) {
        complain(`an NPC has no command "${word}". To speak, begin with "say". See docs/playing.md for the others.`);
      } else if (
        command?.words[0] === "use" &&
        !splits(rest.join(" ")).some(([name]) => names.includes(looseKey(name)))
      ) {
        complain(
          `this NPC has no ability "${rest.join(" ")}". ${load.suggest(rest[0] ?? "", ids, 'Add it to "abilities".')}`,
        );
      } else {
        const [, destination] = /^(?:goto|escort\s.+\sto)\s+(.+)$/i.exec(line) ?? [];
        const problem = destination && destinationProblem(load, destination);
        if (problem) complain(problem);
      }
    }
  });
}
