import { z } from "zod";
import { CRIMES } from "../../society/memoirs.js";
import { defineCondition } from "../words.js";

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
