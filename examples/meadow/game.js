// The game's own rules, which are the same on every version of Colyseus. Lengths are in pixels.

export const TILE = 32;
export const START = { x: 4.5 * TILE, y: 2.5 * TILE, hp: 100, dx: 0, dy: 0 };
const SPEED = 5 * TILE;
const SWORD = { damage: 10, reach: 2 * TILE };
const BITE = 5;

/** `nameOf` gives what the NPCs know a client by, and `clientOf` undoes that. */
export function addRules(room, npcs, { nameOf = (client) => client, clientOf = (name) => name } = {}) {
  const playerOf = (client) => room.state.players.get(client.sessionId);

  room.onMessage("steer", (client, way) => {
    playerOf(client).assign({ dx: Math.sign(way?.x) || 0, dy: Math.sign(way?.y) || 0 });
  });

  room.onMessage("talk", (client, id) => npcs.talk(nameOf(client), id));
  room.onMessage("answer", (client, answer) => npcs.choose(nameOf(client), answer?.number, answer?.turn));
  npcs.on("dialog", ({ client, dialog }) => clientOf(client)?.send("dialog", dialog));

  room.onMessage("swing", (client) => {
    const [npc] = npcs.near(playerOf(client), SWORD.reach);
    if (npc) npcs.hurt(npc.id, SWORD.damage, { by: nameOf(client) });
  });
  npcs.on("attack", ({ client }) => {
    const player = playerOf(clientOf(client));
    player.hp -= BITE;
    if (player.hp <= 0) player.assign(START);
  });
  npcs.on("death", ({ npc }) => room.broadcast("news", `The ${npc.name} is dead.`));
}

export function movePlayers(players, npcs, elapsedMs) {
  players.forEach((player) => {
    // A long pause must not carry anyone through a wall.
    const step = Math.min(TILE / 2, (SPEED * elapsedMs) / 1000) / (Math.hypot(player.dx, player.dy) || 1);
    const [x, y] = [player.x + player.dx * step, player.y + player.dy * step];
    if (npcs.isOpen({ x, y: player.y })) player.x = x;
    if (npcs.isOpen({ x: player.x, y })) player.y = y;
  });
}
