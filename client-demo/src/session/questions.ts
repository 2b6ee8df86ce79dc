import { type Game, stanceOf } from "../protocol.js";
import { asNoun } from "./narrate.js";
import { isPerson } from "./standing.js";

/** What a player is asked before something that cannot be undone. */
export interface Question {
  /** Such as "Sell the tunic?" */
  title: string;
  warning: string;
  /** The label of the button that goes ahead. */
  verb: string;
  command: string;
}

type Wording = Omit<Question, "command"> | undefined;

const CRIME = "Anyone who sees it may raise the alarm.";

function aboutNpc(game: Game, id: string, deed: string): Wording {
  const npc = game.room.state.npcs.get(id);
  if (!npc) return undefined;
  const name = asNoun(npc.name);
  if (deed === "steal") return { title: `Steal from ${name}?`, warning: CRIME, verb: "Steal" };
  if (deed === "knockout") return { title: `Knock out ${name}?`, warning: CRIME, verb: "Knock out" };
  if (deed === "murder") return { title: `Murder ${name}?`, warning: CRIME, verb: "Murder" };
  if (!isPerson(npc) || stanceOf(id, npc, game.journal) === "foe" || game.me?.target === id) return undefined;
  return { title: `Attack ${name}?`, warning: "They are not hostile, and will fight back.", verb: "Attack" };
}

function aboutItem(game: Game, key: string, verb: string): Wording {
  const item = game.bag?.items.get(key);
  if (!item?.equipped) return undefined;
  const warning = `You are ${item.slot === "weapon" ? "wielding" : "wearing"} it.`;
  return { title: `${verb} your ${item.name}?`, warning, verb };
}

function wordingFor(game: Game, [word, first = "", second = ""]: string[]): Wording {
  switch (word) {
    case "attack":
    case "murder":
      return aboutNpc(game, first, word);
    case "approach":
      return ["steal", "knockout"].includes(second) ? aboutNpc(game, first, second) : undefined;
    case "use":
      return game.sheet?.abilities.get(first)?.target === "enemy" ? aboutNpc(game, second, "attack") : undefined;
    case "sell":
      return aboutItem(game, first, "Sell");
    case "drop":
      return aboutItem(game, first, "Drop");
    case "give":
      return aboutItem(game, first, "Give away");
    case "abandon": {
      const title = `Abandon “${game.journal?.quests.get(first)?.name}”?`;
      return { title, warning: "It leaves your list until you take it up again.", verb: "Abandon" };
    }
    default:
      return undefined;
  }
}

/** The question that a click's or a key's command must wait for, if any. */
export function questionFor(game: Game, command: string): Question | undefined {
  const wording = wordingFor(game, command.split(" "));
  return wording && { ...wording, command };
}
