import { type Game, type NpcState, positionAt, stanceOf } from "../protocol.js";

export type Device = "mouse" | "keyboard" | "touch";

export interface Lesson {
  /** What to do, for each device. A key is written `[E]`. */
  words: Record<Device, string>;
  /** The commands that show it has been learned. */
  shownBy?: RegExp;
  /** Whether it can be tried just now. */
  fits(game: Game): boolean;
}

/** About what a phone shows round the player. */
const NEAR_TILES = 6;

const isFree = (game: Game) => !game.dialog && !game.me?.target;

function isNear(game: Game, isWanted: (npc: NpcState, id: string) => boolean | undefined): boolean {
  const here = game.me && positionAt(game.me, game.now());
  return [...game.room.state.npcs.entries()].some(([id, npc]) => {
    const { x, y } = positionAt(npc, game.now());
    return here && Math.hypot(x - here.x, y - here.y) <= NEAR_TILES && isWanted(npc, id);
  });
}

/** In the order that they are offered. One that does not fit waits, so any world can be taught with them. */
export const LESSONS = {
  walk: {
    words: {
      mouse: "Click the ground to walk there.",
      keyboard: "Walk with [W][A][S][D] or the arrows.",
      touch: "Tap the ground to walk there.",
    },
    shownBy: /^(goto|step) /,
    fits: isFree,
  },
  talk: {
    words: {
      mouse: "Click someone to talk. A gold [!] means they have work for you.",
      keyboard: "Press [E] near someone to talk. A gold [!] means they have work for you.",
      touch: "Tap someone, then Talk. A gold [!] means they have work for you.",
    },
    shownBy: /^(approach \S+ )?talk\b/,
    fits: (game) =>
      isFree(game) && isNear(game, (npc, id) => npc.talks && stanceOf(id, npc, game.journal) === "friend"),
  },
  answer: {
    words: { mouse: "Click an answer.", keyboard: "Answer with [1] to [9].", touch: "Tap an answer." },
    shownBy: /^(choose|bye)\b/,
    fits: (game) => game.dialog !== undefined,
  },
  ability: {
    words: {
      mouse: "You fight on by yourself. Click an ability on the bar to do more.",
      keyboard: "You fight on by yourself. Press [1] to [9] for an ability.",
      touch: "You fight on by yourself. Tap an ability on the bar to do more.",
    },
    shownBy: /^use /,
    fits: ({ me, sheet }) => Boolean(me?.target && sheet?.abilities.size),
  },
  loot: {
    words: {
      mouse: "Click what sparkles to take it.",
      keyboard: "Press [G] to take what sparkles.",
      touch: "Tap what sparkles to take it.",
    },
    shownBy: /^(approach \S+ )?take\b/,
    fits: (game) =>
      isFree(game) && [...game.room.state.loot.values()].some(({ items, coins }) => items.size + coins.size),
  },
  panels: {
    words: {
      mouse: "Open your bag with the buttons at the bottom right.",
      keyboard: "Press [B] for your bag, [Q] for quests or [H] for every key.",
      touch: "Open your bag with the buttons on the right.",
    },
    fits: isFree,
  },
  map: {
    words: {
      mouse: "Click the map to walk a long way.",
      keyboard: "Press [N] for a larger map.",
      touch: "Tap the map to walk a long way.",
    },
    fits: isFree,
  },
  chat: {
    words: {
      mouse: "Click another player to give, follow or look. Type under the log to chat.",
      keyboard: "Press [Enter] to chat with other players. A command begins with [/].",
      touch: "Tap another player to give, follow or look. Type under the log to chat.",
    },
    shownBy: /^say |@/,
    fits: (game) => isFree(game) && game.room.state.players.size > 1,
  },
  fight: {
    words: {
      mouse: "Click a creature with an orange or red name to attack it.",
      keyboard: "Press [F] to attack a creature with an orange or red name.",
      touch: "Tap a creature with an orange name, then Attack. A red one takes one tap.",
    },
    shownBy: /^attack /,
    fits: (game) => isFree(game) && isNear(game, (npc, id) => stanceOf(id, npc, game.journal) !== "friend"),
  },
} satisfies Record<string, Lesson>;

export type LessonName = keyof typeof LESSONS;
