import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { checkRoom } from "./checks.js";
import { keepLootInReach } from "./loot.js";
import { Walls } from "./walls.js";

const declaration = { name: "walls", needs: ["items"], isRequired: true } as const;

declare module "../../core/needs.js" {
  interface Features {
    walls: Declared<typeof declaration, { walls: Walls }>;
  }
}

/** Walls that come and go while a zone runs, and keeping bodies and loot out of walls. */
export const wallsFeature = defineFeature({
  ...declaration,
  check: checkRoom,
  install(zone) {
    const walls = new Walls(zone);
    keepLootInReach(zone);
    return { walls, ...keep({ walls }) };
  },
});
