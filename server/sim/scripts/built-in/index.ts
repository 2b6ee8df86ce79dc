import type { AnyWord } from "../words.js";
import * as commands from "./commands.js";
import * as creatures from "./creatures.js";
import * as factions from "./factions.js";
import * as fighting from "./fighting.js";
import * as items from "./items.js";
import * as money from "./money.js";
import * as moving from "./moving.js";
import * as people from "./people.js";
import * as plot from "./plot.js";
import * as quests from "./quests.js";
import * as rooms from "./rooms.js";
import * as signals from "./signals.js";
import * as speech from "./speech.js";
import * as time from "./time.js";
import * as variables from "./variables.js";

const SUBJECTS: Record<string, AnyWord>[] = [
  speech,
  moving,
  fighting,
  creatures,
  items,
  money,
  rooms,
  time,
  commands,
  signals,
  variables,
  factions,
  quests,
  plot,
  people,
];

/** Whatever a subject's file exports is a word, so a new word is listed nowhere else. */
export const BUILT_IN_WORDS: readonly AnyWord[] = SUBJECTS.flatMap((subject) => Object.values(subject));
