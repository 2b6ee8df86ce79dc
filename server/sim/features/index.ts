import type { Feature } from "../core/feature.js";
import { abilitiesFeature } from "./abilities/index.js";
import { alliesFeature } from "./allies/index.js";
import { chatFeature } from "./chat/index.js";
import { combatFeature } from "./combat/index.js";
import { crimeFeature } from "./crime/index.js";
import { decisionsFeature } from "./decisions/index.js";
import { dialogFeature } from "./dialog/index.js";
import { factionsFeature } from "./factions/index.js";
import { fightingFeature } from "./fighting/index.js";
import { givingFeature } from "./giving/index.js";
import { itemsFeature } from "./items/index.js";
import { lootFeature } from "./loot/index.js";
import { movementFeature } from "./movement/index.js";
import { operatorsFeature } from "./operators/index.js";
import { perceptionFeature } from "./perception/index.js";
import { playersFeature } from "./players/index.js";
import { questsFeature } from "./quests/index.js";
import { routinesFeature } from "./routines/index.js";
import { scriptsFeature } from "./scripts/index.js";
import { shopsFeature } from "./shops/index.js";
import { smallTalkFeature } from "./small-talk/index.js";
import { steeringFeature } from "./steering/index.js";
import { talkLimitsFeature } from "./talk-limits/index.js";
import { triggersFeature } from "./triggers/index.js";
import { wallsFeature } from "./walls/index.js";
import { wanderingFeature } from "./wandering/index.js";

/**
 * Each is installed after those above it, and hears of things after them. To leave out one that nothing needs, delete
 * its line.
 */
export const FEATURES: readonly Feature[] = [
  itemsFeature,
  wallsFeature,
  combatFeature,
  scriptsFeature,
  abilitiesFeature,
  factionsFeature,
  dialogFeature,
  fightingFeature,
  routinesFeature,
  perceptionFeature,
  wanderingFeature,
  smallTalkFeature,
  crimeFeature,
  operatorsFeature,
  movementFeature,
  alliesFeature,
  questsFeature,
  talkLimitsFeature,
  shopsFeature,
  chatFeature,
  givingFeature,
  playersFeature,
  lootFeature,
  steeringFeature,
  decisionsFeature,
  triggersFeature,
];
