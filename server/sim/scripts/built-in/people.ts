import { z } from "zod";
import { term } from "../../kernel/vocabulary.js";
import { STATES, stateOf } from "../../people/states.js";
import { CRIMES } from "../../society/offence.js";
import { defineAction, defineCondition, defineTrigger } from "../words.js";

export const activityTrigger = defineTrigger({
  name: "activity",
  args: term.meta({ mentions: "activity" }).optional(),
  sentence: "When its routine has it begin {value}, or anything. Also when it is found at that as the zone wakes.",
  owners: ["creature"],
  listen({ kernel, population, locator }, raise) {
    kernel.events.on("began", ({ who, activity }) =>
      raise(locator.ownersOf(population.get(who)!), { matches: (wanted = activity) => wanted === activity }),
    );
  },
});

export const witnessTrigger = defineTrigger({
  name: "witness",
  args: z.enum(["murder", "body", "theft"]).optional(),
  sentence:
    "When it sees {value}: a `murder`, a `body` or a `theft`, or any. The cause is the culprit, if it saw them.",
  owners: ["creature"],
  hasCause: true,
  listen({ crimes, locator }, raise) {
    crimes.seen.on(({ witness, sight, culprit }) =>
      raise(locator.ownersOf(witness), { cause: culprit, matches: (wanted) => (wanted ?? sight) === sight }),
    );
  },
});

export const doingCondition = defineCondition({
  name: "doing",
  args: term.meta({ mentions: "activity" }),
  sentence: "The owner's routine has it doing {value}.",
  owners: ["creature"],
  test: (activity, { owner }) => owner.creature?.activity === activity,
});

export const stateCondition = defineCondition({
  name: "state",
  args: z.enum(STATES),
  sentence: `They are {value}: ${STATES.map((state) => `\`${state}\``).join(", ")}.`,
  isAboutSomeone: true,
  test: (state, { stage, subject }) => stateOf(subject, stage.minds) === state,
});

export const suspectedCondition = defineCondition({
  name: "suspected",
  args: z.union([z.literal(true), z.enum(CRIMES)]),
  sentence: "The owner has seen or heard that they did {value}: `murder`, `assault`, `theft`, or `true` for any.",
  owners: ["creature"],
  isAboutSomeone: true,
  test: (wanted, { stage, owner, subject }) =>
    stage.memoirs
      .rumoursOf(owner.creature!)
      .some(({ crime, culprit }) => culprit?.identity === subject.identity && (wanted === true || wanted === crime)),
});

export const seekAction = defineAction({
  name: "seek",
  args: z.literal(true),
  sentence: "Break off any routine, walk up to the target, and open a dialog that is not cut short.",
  performer: "required",
  target: "cause",
  run: (_, { stage, performer, target }) => target.isPlayer && stage.manners.seek(performer, target),
});
