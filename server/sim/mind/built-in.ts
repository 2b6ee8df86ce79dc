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

const react: Decision = {
  name: "react",
  scores: fixedScore(35),
  condition: ({ urge }) => urge !== undefined,
  start(mind) {
    const { npc, urge } = mind;
    const done = () =>
      mind.withoutDeciding(() => {
        mind.endUrge();
        urge?.onDone?.();
        mind.reconsider();
      });
    const activity = urge?.errand(done);
    mind.surroundings.minds.urged.emit(npc);
    if (!urge?.isIdle) npc.hurriedUntil = Number.MAX_SAFE_INTEGER;
    return {
      stop() {
        npc.hurriedUntil = 0;
        if (mind.urge === urge) mind.urge = undefined;
        activity?.stop();
        mind.surroundings.minds.urged.emit(npc);
      },
    };
  },
};

const routine: Decision = {
  name: "routine",
  scores: fixedScore(22),
  condition: ({ isOnDuty }) => isOnDuty,
  start: stand,
};

/** Whether it is only going about its day. A file may have changed the score of any of these. */
export const isAtEase = (decision: Decision | undefined) =>
  !decision || [routine, goHome, patrol, wander].some(({ name }) => name === decision.name);

export const BUILT_IN: readonly Decision[] = [
  stunned,
  possessed,
  retreat,
  listen,
  flee,
  keepRange,
  fight,
  react,
  obey,
  follow,
  routine,
  goHome,
  patrol,
  wander,
];
