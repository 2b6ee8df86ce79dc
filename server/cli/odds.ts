import { oddsOf } from "../sim/features/loot/looting.js";
import type { ModuleOption } from "./module.js";
import { loadNpcArgument } from "./npc-argument.js";

const figure = (value: number) => String(Number(value.toPrecision(10)));

export async function odds(
  npc: string,
  dir: string | undefined,
  options: ModuleOption & { json?: boolean },
): Promise<void> {
  const { content, kind, traits } = await loadNpcArgument(npc, dir, options);

  const result = oddsOf(traits, content, content.world.rules);
  if (options.json) {
    console.log(JSON.stringify({ npc: kind, ...result }));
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
