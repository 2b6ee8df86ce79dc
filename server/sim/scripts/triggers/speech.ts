import { z } from "zod";
import { label } from "../../kernel/vocabulary.js";
import { defineTrigger } from "../words.js";

/** Its words in lower case, each between spaces. */
const spaced = (line: string) =>
  ` ${
    line
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join(" ") ?? ""
  } `;

const phrase = label.refine((words) => spaced(words).trim() !== "", "needs a letter or a digit").transform(spaced);

export const speechTrigger = defineTrigger({
  name: "speech",
  args: z.union([phrase.transform((only) => [only]), z.array(phrase).min(1)]).optional(),
  sentence: "When someone nearby says {value}: a word, a phrase or any of a list, as whole words in any case.",
  hasCause: true,
  listen({ kernel, population, whereabouts }, raise) {
    kernel.events.on("said", ({ who, text, to }) => {
      const speaker = population.get(who);
      if (!speaker || (speaker.dead && speaker.isPlayer) || to !== undefined) return;
      const spoken = spaced(text);
      const owners = whereabouts
        .ownersAround(speaker)
        .filter(({ kind, creature }) => kind !== "creature" || creature !== speaker);
      raise(owners, { cause: speaker, matches: (phrases) => phrases?.some((words) => spoken.includes(words)) ?? true });
    });
  },
});
