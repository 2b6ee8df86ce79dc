import { type Game, type LootState, type NpcState, type Stance, stanceOf } from "../protocol.js";
import { addressOf } from "./narrate.js";
import { isPerson } from "./standing.js";

export interface Deed {
  label: string;
  /** Give has none: it opens the bag. */
  command?: string;
  /** How it is coloured. */
  tone?: "crime" | "fight";
}

export interface OpenMenu {
  /** An NPC, a player or a body. */
  id: string;
  /** Where that was on the screen. The menu stays put, because a moving button is hard to hit. */
  beside: { left: number; right: number; middle: number };
  /** One that opened by `hover` closes when the pointer leaves. */
  by: "hover" | "tap" | "key";
}

const GIVE: Deed = { label: "Give…" };

export const isLying = ({ status }: { status?: string }) => status === "asleep" || status === "unconscious";

export const attackOn = (id: string, stance: Stance) => `${stance === "friend" ? "murder" : "attack"} ${id}`;

const dragging = (game: Game, id: string): Deed =>
  game.sheet?.dragging === id
    ? { label: "Let go", command: "drag" }
    : { label: "Drag", command: `approach ${id} drag` };

function deedsWithNpc(game: Game, id: string, npc: NpcState): (Deed | false | undefined)[] {
  const stance = stanceOf(id, npc, game.journal);
  const isOut = npc.status === "unconscious";
  const listens = stance !== "foe" && !isLying(npc);
  // An enemy who is awake is on guard.
  const isMark = isPerson(npc) && (stance !== "foe" || isLying(npc));
  return [
    listens && npc.talks && { label: "Talk", command: `approach ${id} talk` },
    listens && stance === "friend" && npc.trades && { label: "Trade", command: `approach ${id} shop` },
    stance !== "friend" && { label: "Attack", command: attackOn(id, stance), tone: "fight" },
    { label: "Look", command: `look ${id}` },
    isOut ? dragging(game, id) : { label: "Follow", command: `follow ${id}` },
    listens && isPerson(npc) && GIVE,
    isMark && { label: "Steal…", command: `approach ${id} steal`, tone: "crime" },
    isMark && !isOut && { label: "Knock out…", command: `approach ${id} knockout`, tone: "crime" },
    stance === "friend" && { label: "Murder…", command: attackOn(id, stance), tone: "fight" },
  ];
}

const deedsWithBody = (game: Game, id: string, { items, coins, decayed }: LootState) => [
  items.size + coins.size > 0 && { label: "Take", command: `approach ${id} take` },
  { label: "Look", command: `look ${id}` },
  !decayed && dragging(game, id),
];

const deedsWithPlayer = (id: string): Deed[] => [
  GIVE,
  { label: "Follow", command: `follow ${addressOf(id)}` },
  { label: "Look", command: `look ${addressOf(id)}` },
];

/** What can be done with an NPC, a player or a body. Nothing, once it has gone. */
export function deedsWith(game: Game, id: string): Deed[] {
  if (game.room.state.players.has(id)) return deedsWithPlayer(id);
  const [npc, body] = [game.room.state.npcs.get(id), game.room.state.loot.get(id)];
  const deeds = npc ? deedsWithNpc(game, id, npc) : body ? deedsWithBody(game, id, body) : [];
  return deeds.flatMap((deed) => deed || []);
}

/** Which menu is open. The world opens it, and a panel draws it. */
export class NpcMenu {
  open?: OpenMenu;
  /** The pointer is on the menu. */
  isHeld = false;

  constructor(private readonly onChange: () => void) {}

  show(menu: OpenMenu | undefined): void {
    if (menu === this.open) return;
    this.open = menu;
    this.isHeld = false;
    this.onChange();
  }

  close(): void {
    this.show(undefined);
  }
}
