import type { Game, LootState, NpcState } from "../protocol.js";
import { stanceOf } from "./standing.js";

export interface Deed {
  label: string;
  command: string;
  /** How it is coloured. */
  tone?: "crime" | "fight";
  /** The player must read this, and say yes. */
  warning?: string;
}

export interface OpenMenu {
  /** An NPC or a body. */
  id: string;
  /** Where that was on the screen. The menu stays put, because a moving button is hard to hit. */
  beside: { left: number; right: number; middle: number };
  /** One that opened by `hover` closes when the pointer leaves. */
  by: "hover" | "tap" | "key";
}

const MURDER = "Anyone who sees it will raise the alarm.";

export const isLying = ({ status }: { status?: string }) => status === "asleep" || status === "unconscious";

const dragging = (game: Game, id: string): Deed =>
  game.sheet?.dragging === id
    ? { label: "Let go", command: "drag" }
    : { label: "Drag", command: `approach ${id} drag` };

function deedsWithNpc(game: Game, id: string, npc: NpcState): (Deed | false | undefined)[] {
  const stance = stanceOf(game, npc, id);
  const isOut = npc.status === "unconscious";
  const listens = stance !== "foe" && !isLying(npc);
  // Beasts have no pockets, and an enemy who is awake is on guard.
  const isMark = Boolean(npc.talks || npc.faction) && (stance !== "foe" || isLying(npc));
  return [
    listens && npc.talks && { label: "Talk", command: `approach ${id} talk` },
    listens && stance === "friend" && npc.trades && { label: "Trade", command: `approach ${id} shop` },
    stance !== "friend" && { label: "Attack", command: `attack ${id}`, tone: "fight" },
    { label: "Look", command: `look ${id}` },
    isOut ? dragging(game, id) : { label: "Follow", command: `follow ${id}` },
    isMark && { label: "Steal", command: `approach ${id} steal`, tone: "crime" },
    isMark && !isOut && { label: "Knock out", command: `approach ${id} knockout`, tone: "crime" },
    stance === "friend" && { label: "Murder…", command: `murder ${id}`, tone: "fight", warning: MURDER },
  ];
}

const deedsWithBody = (game: Game, id: string, { items, coins, decayed }: LootState) => [
  items.size + coins.size > 0 && { label: "Take", command: `approach ${id} take` },
  { label: "Look", command: `look ${id}` },
  !decayed && dragging(game, id),
];

/** What can be done with an NPC or a body. Nothing, once it has gone. */
export function deedsWith(game: Game, id: string): Deed[] {
  const [npc, body] = [game.room.state.npcs.get(id), game.room.state.loot.get(id)];
  const deeds = npc ? deedsWithNpc(game, id, npc) : body ? deedsWithBody(game, id, body) : [];
  return deeds.flatMap((deed) => deed || []);
}

/** Which menu is open. The world opens it, and a panel draws it. */
export class NpcMenu {
  open?: OpenMenu;
  /** The pointer is on the menu, or it is waiting for an answer. */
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
