import { type Client, Room } from "@colyseus/core";
import { attachNpcs, type Npcs, ZoneState } from "populace";
import { content } from "./content.js";
import { GameState, Player, TILE } from "./state.js";

const START = { x: 3.5 * TILE, y: 3.5 * TILE };
/** In pixels a millisecond. */
const SPEED = (5 * TILE) / 1000;
const SWORD = { damage: 10, reach: 2 * TILE };

export class GameRoom extends Room<{ state: GameState }> {
  state = new GameState({ world: new ZoneState() });
  npcs!: Npcs;
  private readonly goals = new Map<Player, { x: number; y: number }>();

  onCreate() {
    this.npcs = attachNpcs(this, {
      content,
      state: this.state.world,
      tileSize: TILE,
      position: (client) => this.playerOf(client),
      identify: (client) => ({ name: this.playerOf(client).name }),
      health: (client) => this.playerOf(client).hp,
      inventory: {
        contents: (client) => this.playerOf(client).bag,
        change: (client, item, count) => this.give(this.playerOf(client), item, count),
      },
    });

    this.npcs.on("dialog", ({ client, dialog }) => client.send("dialog", dialog));
    this.onMessage("talk", (client, npc) => this.npcs.talk(client, npc));
    this.onMessage("answer", (client, answer) => this.npcs.choose(client, answer?.number, answer?.turn));
    this.onMessage("bye", (client) => this.npcs.closeDialog(client));

    this.npcs.on("attack", ({ client, npc }) => this.wound(this.playerOf(client), 5 * npc.level));
    this.npcs.on("death", ({ npc }) => this.broadcast("news", `The ${npc.name} is dead.`));
    this.onMessage("swing", (client) => {
      const [npc] = this.npcs.near(this.playerOf(client), SWORD.reach);
      if (npc) this.npcs.hurt(npc.id, SWORD.damage, { by: client });
    });

    this.onMessage("walk", (client, goal) => {
      if (this.npcs.isOpen(goal)) this.goals.set(this.playerOf(client), goal);
    });
    this.setTimestep((elapsed) => this.walk(elapsed), 50);
  }

  onJoin(client: Client, options?: { name?: unknown }) {
    const name = typeof options?.name === "string" ? options.name.slice(0, 20) : "guest";
    this.state.players.set(client.sessionId, new Player({ name, hp: 100, ...START }));
  }

  onLeave(client: Client) {
    this.goals.delete(this.playerOf(client));
    this.state.players.delete(client.sessionId);
  }

  private playerOf(client: Client): Player {
    return this.state.players.get(client.sessionId)!;
  }

  private walk(elapsed: number) {
    for (const [player, goal] of this.goals) {
      const [across, down] = [goal.x - player.x, goal.y - player.y];
      const share = Math.min(1, (SPEED * elapsed) / (Math.hypot(across, down) || 1));
      const next = { x: player.x + across * share, y: player.y + down * share };
      const mayStep = player.hp > 0 && this.npcs.isOpen(next);
      if (mayStep) player.assign(next);
      if (!mayStep || share === 1) this.goals.delete(player);
    }
  }

  private wound(player: Player, damage: number) {
    player.hp = Math.max(0, player.hp - damage);
    if (player.hp === 0) this.clock.setTimeout(() => player.assign({ hp: 100, ...START }), 10_000);
  }

  private give({ bag }: Player, item: string, count: number) {
    const total = (bag.get(item) ?? 0) + count;
    if (total > 0) bag.set(item, total);
    else bag.delete(item);
  }
}
