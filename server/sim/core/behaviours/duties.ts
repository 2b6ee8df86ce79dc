import { MoveOrderSlot, stand } from "./activity.js";
import { type Behaviour, fixedScore } from "./mind.js";

// What an NPC does because something outside its mind requires it.

const stunned: Behaviour = {
  name: "stunned",
  scores: fixedScore(2e9),
  condition: ({ npc }) => npc.isStunned,
  keepsRetreat: true,
  start: stand,
};

const possessed: Behaviour = {
  name: "possessed",
  scores: fixedScore(1e9),
  condition: ({ npc }) => npc.possessor !== undefined,
  start: (_, saved) => new MoveOrderSlot().restore(saved),
};

const script: Behaviour = {
  name: "script",
  scores: fixedScore(600),
  condition: ({ scriptOrder }) => scriptOrder !== undefined,
  start: (mind, saved) => mind.scriptOrder?.(() => mind.setScriptOrder(undefined), saved) ?? stand(),
};

const listen: Behaviour = {
  name: "listen",
  scores: fixedScore(500),
  condition: ({ npc }) => npc.isHeldBy("dialog"),
  start: stand,
};

const obey: Behaviour = {
  name: "obey",
  scores: fixedScore(30),
  condition: ({ order }) => order !== undefined,
  start: (mind, saved) => mind.order?.(() => mind.runMoveOrder(undefined), saved) ?? stand(),
};

const react: Behaviour = {
  name: "react",
  scores: fixedScore(35),
  condition: ({ reaction }) => reaction !== undefined,
  start(mind, saved) {
    const { npc, reaction } = mind;
    const done = () =>
      mind.withoutDeciding(() => {
        mind.endReaction();
        reaction?.onDone?.();
        mind.reconsider();
      });
    const activity = reaction?.moveOrder(done, saved);
    mind.zone.minds.reacted.emit(npc);
    if (!reaction?.isIdle) npc.hurriedUntil = Number.MAX_SAFE_INTEGER;
    return {
      save: () => activity?.save?.(),
      stop() {
        npc.hurriedUntil = 0;
        if (mind.reaction === reaction) mind.reaction = undefined;
        activity?.stop();
        mind.zone.minds.reacted.emit(npc);
      },
    };
  },
};

const routine: Behaviour = {
  name: "routine",
  scores: fixedScore(22),
  condition: ({ isOnDuty }) => isOnDuty,
  isAtEase: true,
  start: stand,
};

export const duties = [stunned, possessed, script, listen, react, obey, routine];
