import { existsSync } from "node:fs";
import { UserError } from "../../formats/user-error.js";
import { loadContent } from "../../loading/load-content.js";
import { suggest } from "../../loading/suggest.js";
import { MINUTES_PER_DAY, timeOfDay, weekday } from "../../sim/core/day.js";
import { looseKey, term } from "../../sim/core/vocabulary.js";
import { oddsOf } from "../../sim/features/loot/looting.js";
import { FIRST_STAGE } from "../../sim/features/routines/routine.js";
import { momentOf, whereabouts } from "../../sim/features/routines/whereabouts.js";
import { contentFolder, contentFolderOf, importAdditions, type ModuleOption } from "../content.js";

interface NpcOptions extends ModuleOption {
  json?: boolean;
  at?: string;
  plot?: string;
}

/** Loads the world of an NPC that is given as an id, or as the path of its file. */
async function loadNpcArgument(npc: string, dir: string | undefined, options: ModuleOption) {
  const folder = contentFolder(dir ?? contentFolderOf(existsSync(npc) ? npc : "world.lpml"));
  const content = loadContent(folder, await importAdditions(options));
  const wanted = looseKey(npc.replace(/^.*[/\\]|\.(lpml|json5?)$|#\d+$/gi, ""));
  const found = [...content.npcs].find(([id]) => looseKey(id) === wanted);
  if (!found) throw new UserError(`There is no NPC "${npc}" in ${folder}. ${suggest(wanted, content.npcs.keys())}`);
  const [kind, traits] = found;
  return { content, kind, traits };
}

const figure = (value: number) => String(Number(value.toPrecision(10)));

export async function odds(npc: string, dir: string | undefined, options: NpcOptions): Promise<void> {
  const { content, kind, traits } = await loadNpcArgument(npc, dir, options);

  const result = oddsOf(traits, content, content.world.rules);
  if (options.json) return console.log(JSON.stringify({ npc: kind, ...result }));
  const rows = [
    ["Drop", "Chance", "Average count", "Average value"],
    ...result.drops.map(({ id, chance, count, value }) => [id, `${figure(chance)}%`, figure(count), figure(value)]),
  ];
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const padded = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column]!)));
  for (const row of padded) console.log(row.join("  ").trimEnd());
  console.log(`Expected value: ${figure(result.expectedValue)} copper`);
  if (result.computed > 0) console.log(`Left out: ${result.computed} computed in code.`);
}

/** `14:30`, or with a day before it. Gives the minutes from the first Monday's midnight. */
function readMoment(text: string, usualDay: number): number {
  const [, dayName, time = text] = /^([a-z]{3,})\.?,? +(.+)$/i.exec(text.trim()) ?? [];
  const [day, minute] = [dayName ? weekday.safeParse(dayName).data : usualDay, timeOfDay.safeParse(time).data];
  if (day === undefined || minute === undefined)
    throw new UserError(`--at must be a time, such as 14:30, "6 pm" or "saturday 6:00".`);
  return day * MINUTES_PER_DAY + minute;
}

export async function where(npc: string, dir: string | undefined, options: NpcOptions): Promise<void> {
  const { content, kind, traits } = await loadNpcArgument(npc, dir, options);
  const { world, zones } = content;
  const people = content.people.byKind.get(kind);
  if (!people && traits.routine)
    throw new UserError(
      `${kind} is the type of other NPCs, and so is nobody. Ask for one of them, or give it a spawn.`,
    );
  if (!people?.[0] || (!traits.routine && people[0].others.size === 0)) {
    const homes = [...zones.values()].filter(
      ({ id, spawns }) => spawns.some((spawn) => spawn.npc === kind) || people?.[0]?.usual.zones.has(id),
    );
    throw new UserError(
      `${kind} has no routine. It is spawned in ${homes.map(({ id }) => id).join(" and ") || "no zone"}.`,
    );
  }
  const now = options.at === undefined ? 0 : momentOf(readMoment(options.at, world.startDay), world);
  const stage = options.plot === undefined ? FIRST_STAGE : term.safeParse(options.plot).data;

  for (const person of people) {
    const timetable = person.others.get(stage ?? "") ?? (stage === FIRST_STAGE ? person.usual : undefined);
    if (!timetable)
      throw new UserError(
        `${kind} has no routine for "${options.plot}". ${suggest(options.plot!, person.others.keys())}`.trim(),
      );
    const facts = whereabouts(person, timetable, now, content);
    const line = `${facts.who}, ${facts.day} ${facts.time}: in ${facts.zone} at ${facts.x}, ${facts.y}${facts.place ? ` (${facts.place})` : ""}, ${facts.why}.`;
    console.log(options.json ? JSON.stringify(facts) : line);
  }
}
