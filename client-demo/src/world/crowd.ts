import { type NpcState, type PlayerState, stanceOf } from "../protocol.js";
import { Actor } from "./actor.js";
import type { Kind } from "./name-tag.js";
import type { Stage } from "./stage.js";

const REMEMBER_GONE_MS = 2000;

/** Keeps one actor for each creature in the room's state. */
export class Crowd {
  readonly actors = new Map<string, Actor>();
  private readonly gone = new Map<string, Actor>();

  /** As last drawn. */
  onScreen: Actor[] = [];
  private isBehind = true;

  constructor(
    private readonly stage: Stage,
    signal: AbortSignal,
  ) {
    signal.addEventListener(
      "abort",
      stage.session.watch(() => {
        this.isBehind = true;
      }),
    );
  }

  get me(): Actor | undefined {
    return this.actors.get(this.stage.session.selfId);
  }

  /** The blow that kills is told after the state has lost the victim, so the lately gone are found too. */
  find(id: string): Actor | undefined {
    return this.actors.get(id) ?? this.gone.get(id);
  }

  move(now: number): void {
    if (this.isBehind) this.catchUp(now);
    for (const actor of this.actors.values()) actor.motion.update(now, actor.bounds !== undefined);
  }

  draw(now: number): void {
    this.onScreen = [];
    for (const actor of this.actors.values()) {
      const otherId = actor.target || actor.partner;
      const other = otherId && this.actors.get(otherId);
      if (other && !actor.motion.moving) actor.motion.turnTo(other.tile);
      actor.draw(now);
      if (actor.bounds) this.onScreen.push(actor);
    }
  }

  private catchUp(now: number): void {
    this.isBehind = false;
    const { session } = this.stage;
    const { selfId, game } = session;
    // An operator's own body goes along unseen with the NPC that they possess.
    const unseen = selfId === game.id ? undefined : game.id;
    const keep = (id: string, state: NpcState | PlayerState, usualKind: Kind) => {
      if (id === unseen) return;
      const kind = id === selfId ? "me" : usualKind;
      const known = this.actors.get(id);
      if (!known?.looksLike(state)) {
        known?.hide();
        this.actors.set(id, new Actor(this.stage, id, state, kind));
      }
      this.actors.get(id)!.follow(state, kind, now);
    };
    game.room.state.npcs.forEach((npc, id) => void keep(id, npc, stanceOf(id, npc, game.journal)));
    game.room.state.players.forEach((player, id) => void keep(id, player, "player"));
    for (const [id, actor] of this.actors) {
      if (id !== unseen && session.creature(id)) continue;
      actor.hide();
      this.actors.delete(id);
      this.gone.set(id, actor);
      setTimeout(() => this.gone.delete(id), REMEMBER_GONE_MS);
    }
  }
}
