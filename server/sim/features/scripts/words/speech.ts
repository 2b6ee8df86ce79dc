import { z } from "zod";
import type { Spot } from "../../../core/space/geometry.js";
import { hasPhrase, text, wordsOf } from "../../../core/text.js";
import { label } from "../../../core/vocabulary.js";
import { type Act, defineAction, defineTrigger } from "../word.js";

/** Shows a line to the players who pass `hears`. */
function narrate({ stage, owner }: Act, text: string, hears: (player: Spot) => boolean): void {
  const heardBy = [...stage.population.players.values()].filter(hears).map(({ id }) => id);
  stage.kernel.events.emit("echoed", owner, { text, heardBy });
}

/** Those in the owner's room, or near enough to notice it. */
const isInEarshot =
  ({ stage: { locator }, owner }: Act) =>
  (player: Spot) =>
    locator.surrounds(owner, player) || (!owner.room && locator.notices(player, owner.spot));

/** Who speaks for `say` and `emote`. A thing that is not a creature has no body to do it with. */
const speakerOf = ({ performer, owner }: Act) => performer ?? (owner.item ? undefined : owner.creature);

/** Saved progress names a script by its value in this form, so the form must not change. */
const padded = (line: string) =>
  ` ${
    line
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join(" ") ?? ""
  } `;

const phrase = label.refine((words) => padded(words).trim() !== "", "needs a letter or a digit").transform(padded);

const phraseKeys = new WeakMap<readonly string[], (readonly string[])[]>();

function isAnySpoken(phrases: readonly string[], spoken: readonly string[]): boolean {
  if (!phraseKeys.has(phrases))
    phraseKeys.set(
      phrases,
      phrases.map((words) => wordsOf(words).keys),
    );
  return phraseKeys.get(phrases)!.some((keys) => hasPhrase(spoken, keys));
}

export const speechTrigger = defineTrigger({
  name: "speech",
  args: z.union([phrase.transform((only) => [only]), z.array(phrase).min(1)]).optional(),
  sentence: "When someone nearby says {value}: a word, a phrase or any of a list, as whole words in any case.",
  hasCause: true,
  listen({ kernel, population, locator }, raise) {
    kernel.events.on("said", ({ who, text, to }) => {
      const speaker = population.get(who);
      if (!speaker || (speaker.dead && speaker.isPlayer) || to !== undefined) return;
      const spoken = wordsOf(text).keys;
      const owners = locator
        .ownersAround(speaker, "speech")
        .filter(({ kind, creature }) => kind !== "creature" || creature !== speaker);
      raise(owners, { cause: speaker, matches: (phrases) => !phrases || isAnySpoken(phrases, spoken) });
    });
  },
});

export const sayAction = defineAction({
  name: "say",
  changes: "nothing",
  args: text,
  sentence: "Say {value}.",
  performer: "optional",
  target: "optional",
  run(line, act) {
    const speaker = speakerOf(act);
    const words = act.fill(line);
    if (speaker) act.stage.kernel.events.emit("said", speaker, { text: words });
    else narrate(act, `${act.owner.name} says, "${words}"`, isInEarshot(act));
  },
});

export const emoteAction = defineAction({
  name: "emote",
  changes: "nothing",
  args: text,
  sentence: "Be seen to do {value}, such as `bows low.`",
  performer: "optional",
  target: "optional",
  run(line, act) {
    const speaker = speakerOf(act);
    const words = `${(speaker ?? act.owner).name} ${act.fill(line)}`;
    if (speaker) act.stage.kernel.events.emit("emoted", speaker, { text: words });
    else narrate(act, words, isInEarshot(act));
  },
});

export const echoAction = defineAction({
  name: "echo",
  changes: "nothing",
  args: text,
  sentence: "Show {value} to the room, or to the target alone.",
  target: "optional",
  run: (line, act) => narrate(act, act.fill(line), act.target ? (player) => player === act.target : isInEarshot(act)),
});

export const zoneEchoAction = defineAction({
  name: "zoneEcho",
  changes: "nothing",
  args: text,
  sentence: "Show {value} to everyone in the zone.",
  run: (line, act) => narrate(act, act.fill(line), () => true),
});
