import type { Activity } from "./activity.js";
import { ErrandSlot } from "./errand-slot.js";
import { type BuiltInDecision, fixedScore } from "./mind.js";

// What an NPC does because something outside its mind requires it.

export const stand = (): Activity => ({ stop() {} });

const stunned: BuiltInDecision = {
  name: "stunned",
  scores: fixedScore(2e9),
  condition: ({ npc }) => npc.isStunned,
  keepsRetreat: true,
  start: stand,
};

const possessed: BuiltInDecision = {
  name: "possessed",
  scores: fixedScore(1e9),
  condition: ({ npc }) => npc.possessor !== undefined,
  start: () => new ErrandSlot(),
};

const script: BuiltInDecision = {
  name: "script",
  scores: fixedScore(600),
  condition: ({ scriptOrder }) => scriptOrder !== undefined,
  start: (mind) => mind.scriptOrder?.(() => mind.setScriptOrder(undefined)) ?? stand(),
};

const listen: BuiltInDecision = {
  name: "listen",
  scores: fixedScore(500),
  condition: ({ npc }) => npc.isHeldBy("dialog"),
  start: stand,
};

const obey: BuiltInDecision = {
  name: "obey",
  scores: fixedScore(30),
  condition: ({ order }) => order !== undefined,
  start: (mind) => mind.order?.(() => mind.runErrand(undefined)) ?? stand(),
};

const react: BuiltInDecision = {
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

const routine: BuiltInDecision = {
  name: "routine",
  scores: fixedScore(22),
  condition: ({ isOnDuty }) => isOnDuty,
  isAtEase: true,
  start: stand,
};

export const decisions = [stunned, possessed, script, listen, react, obey, routine];
export const activities = { stand };
