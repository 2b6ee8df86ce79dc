import { loadContent } from "../loading/load-content.js";
import { oddsOf } from "../sim/items/odds.js";
import { importAdditions, type ModuleOption } from "./module.js";
import { contentFolderFor, npcNamed } from "./npc-argument.js";

const figure = (value: number) => String(Number(value.toPrecision(10)));

/** `npc` is an id, or the path of an NPC's file. */
export async function odds(
  npc: string,
  dir: string | undefined,
  options: ModuleOption & { json?: boolean },
): Promise<void> {
  const folder = contentFolderFor(npc, dir);
  const content = loadContent(folder, await importAdditions(options));
  const [id, traits] = npcNamed(npc, content, folder);

  const result = oddsOf(traits, content, content.world.rules);
  if (options.json) {
    console.log(JSON.stringify({ npc: id, ...result }));
    return;
  }
  const rows = [
    ["Drop", "Chance", "Average count", "Average value"],
    ...result.drops.map(({ id, chance, count, value }) => [id, `${figure(chance)}%`, figure(count), figure(value)]),
  ];
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column]!))
        .join("  ")
        .trimEnd(),
    );
  console.log(`Expected value: ${figure(result.expectedValue)} copper`);
  if (result.computed > 0) console.log(`Left out: ${result.computed} computed in code.`);
}
