import { defineFeature } from "../../core/feature.js";
import { keepAlteredLoot } from "./altered-loot.js";
import { checkLoot } from "./checks.js";
import { drop, take } from "./commands.js";
import { type LootTable, lootKeys, lootTableSchema } from "./loot-table.js";
import { Looting } from "./looting.js";

const declaration = {
  name: "loot",
  needs: ["scripts"],
  keys: { npc: lootKeys, lootTableSchema },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    loot: Declared<typeof declaration>;
  }
}

declare module "../../core/definitions.js" {
  interface Definitions {
    tables: ReadonlyMap<string, LootTable>;
  }
}

/** What the dead leave, and picking things up and putting them down. */
export const lootFeature = defineFeature({
  ...declaration,
  commands: [take, drop],
  load: ({ read }) => ({ tables: new Map([...read("tables", lootTableSchema)].map(([id, { value }]) => [id, value])) }),
  check: checkLoot,
  install(zone) {
    const { kernel, content, inventories, bodies, damage, spawner, handleOf } = zone;
    const looting = new Looting(kernel, content, inventories, bodies, handleOf);
    damage.died.on(
      ({ victim, killer, hurtBy }) => victim.isPlayer || looting.layBody(victim, killer, new Set(hurtBy.keys())),
    );
    spawner.dismissing.on((npc) => looting.leaveWhatItPickedUp(npc));
    keepAlteredLoot(zone.population);
    return {};
  },
});
