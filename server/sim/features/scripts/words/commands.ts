import { z } from "zod";
import type { MoveOrder } from "../../../core/behaviours/activity.js";
import { LONGEST_WALK_MS, withinTime } from "../../../core/behaviours/steps.js";
import { savable } from "../../../core/saving.js";
import { text } from "../../../core/text.js";
import { label, spaced } from "../../../core/vocabulary.js";
import type { Stage } from "../stage.js";
import { signalHeard, signalSent } from "../values.js";
import { defineAction, defineTrigger } from "../word.js";

const wordsOf = (line: string) => line.toLowerCase().split(/\s+/);

export const actionTrigger = defineTrigger({
  name: "action",
  args: label.meta({ mentions: "verb" }),
  sentence:
    "When someone nearby uses the command {value}. It may be a word of your own, such as `pull lever`. A carried item answers only its player.",
  hasCause: true,
  canPrevent: true,
  listen({ attempted, locator, scripts }, raise) {
    attempted.on((attempt) => {
      const { actor, words, text } = attempt;
      const given = wordsOf(text);
      const matches = (value: string) => {
        const [verb = "", ...rest] = wordsOf(value);
        return words.includes(verb) && rest.every((word) => given.includes(word));
      };
      if (actor.dead || !(scripts.valuesOf("action") as string[]).some(matches)) return;
      // What is carried, and a player's race and class, answer only that player. An NPC answers everyone else.
      const owners = locator
        .ownersAround(actor, "action")
        .filter(({ creature, item }) =>
          creature && (item || creature.isPlayer) ? creature === actor && actor.isPlayer : creature !== actor,
        );
      Object.assign(attempt, raise(owners, { cause: actor, matches }));
    });
  },
});

const limited = savable("limitedWalk", (stage: Stage, order: MoveOrder) => withinTime(LONGEST_WALK_MS, order, stage));

export const interpretCommandAction = defineAction({
  name: "interpretCommand",
  args: text.max(300).meta({ mentions: "command" }),
  sentence: "Run the command {value}.",
  performer: "required",
  target: "optional",
  changes: "world",
  run(line, { stage, performer, fill }) {
    const mind = stage.minds.of(performer);
    const before = mind?.order;
    const [word = ""] = wordsOf(line);
    stage.run(performer, fill(line));
    // A plain walk is obeyed as `walk to` is. An order with no end, such as `follow`, must not outrank a fight.
    if (
      mind?.order &&
      mind.order !== before &&
      !mind.scriptOrder &&
      stage.content.features.commandNamed(word)?.isWalk
    ) {
      const order = limited(stage, mind.order);
      mind.replaceOrder(undefined);
      mind.setScriptOrder(order);
    }
  },
});

export const preventActionAction = defineAction({
  name: "preventAction",
  args: z.literal(true),
  sentence: "Prevent the command or the exit. Only for `action` and `player exit`, and before any wait.",
  check(_, { trigger, hasWaited, cooldown, refuse, warn }) {
    if (!trigger.canPrevent)
      refuse(`works only for "action" and "player exit", not for "${spaced(trigger.name)}". Remove it.`);
    else if (hasWaited) refuse("comes too late after a wait. Move it before.");
    else if (cooldown > 0) warn("prevents nothing during the cooldown. Give it a script of its own.");
  },
  changes: "nothing",
  dryRun: (_, { prevent }) => prevent(),
  run: (_, { prevent }) => prevent(),
});

export const signalTrigger = defineTrigger({
  name: "signal",
  args: signalHeard,
  sentence: "When a script in the zone sends the signal {value}. Whoever set that script off counts for this one.",
  hasCause: true,
  listen({ scripts, locator }, raise) {
    scripts.signalled.on(({ name, cause, to }) => {
      raise(to ? locator.ownersOf(to) : locator.everyOwner(), { cause, matches: (value) => value === name });
    });
  },
});

export const signalAction = defineAction({
  name: "signal",
  args: signalSent,
  sentence: "Send the signal {value} to the zone, or to the target alone.",
  target: "optional",
  changes: "world",
  obstacle: (name, { stage, cause, target }, isAfterWait) =>
    isAfterWait ? undefined : stage.scripts.checkSignal(name, cause, target),
  run: (name, { stage, cause, target }) => stage.scripts.signalled.emit({ name, cause, to: target }),
});
