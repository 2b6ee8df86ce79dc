import { label } from "../../kernel/vocabulary.js";
import { defineTrigger } from "../words.js";

const wordsOf = (line: string) => line.toLowerCase().split(/\s+/);

export const actionTrigger = defineTrigger({
  name: "action",
  args: label.meta({ mentions: "verb" }),
  sentence:
    "When someone nearby uses the command {value}. It may be a word of your own, such as `pull lever`. A carried item answers only its player.",
  hasCause: true,
  canPrevent: true,
  listen({ attempted, whereabouts }, raise) {
    attempted.on((attempt) => {
      const { actor, words, text } = attempt;
      const given = wordsOf(text);
      const matches = (value: string) => {
        const [verb = "", ...rest] = wordsOf(value);
        return words.includes(verb) && rest.every((word) => given.includes(word));
      };
      // What is carried, and a player's race and class, answer only that player. An NPC answers everyone else.
      const owners = whereabouts
        .ownersAround(actor)
        .filter(({ creature, item }) =>
          creature && (item || creature.isPlayer) ? creature === actor && actor.isPlayer : creature !== actor,
        );
      if (!actor.dead) Object.assign(attempt, raise(owners, { cause: actor, matches }));
    });
  },
});
