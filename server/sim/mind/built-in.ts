import { follow } from "./company.js";
import { ErrandSlot } from "./errand-slot.js";
import { fight } from "./fight.js";
import { flee, keepRange } from "./flight.js";
import { goHome, patrol, retreat } from "./homing.js";
import { type Activity, type Decision, fixedScore } from "./mind.js";
import { wander } from "./wander.js";

export const stand = (): Activity => ({ stop() {} });

const stunned: Decision = {
  name: "stunned",
  scores: fixedScore(2e9),
  condition: ({ npc }) => npc.isStunned,
  keepsRetreat: true,
  start: stand,
};

const possessed: Decision = {
  name: "possessed",
  scores: fixedScore(1e9),
  condition: ({ npc }) => npc.possessor !== undefined,
  start: () => new ErrandSlot(),
};

const listen: Decision = {
  name: "listen",
  scores: fixedScore(500),
  condition: ({ npc }) => npc.isHeldBy("dialog"),
  start: stand,
};

const obey: Decision = {
  name: "obey",
  scores: fixedScore(30),
  condition: ({ order }) => order !== undefined,
  start: (mind) => mind.order?.(() => mind.runErrand(undefined)) ?? stand(),
};

export const BUILT_IN: readonly Decision[] = [
  stunned,
  possessed,
  retreat,
  listen,
  flee,
  keepRange,
  fight,
  obey,
  follow,
  goHome,
  patrol,
  wander,
];
