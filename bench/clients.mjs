// A real client of each kind of server, behind one interface.
import { Client } from "@colyseus/sdk";
import * as current from "populace/client";
import { STEP_MS } from "./play.mjs";

/** `client` is the `populace/client` of the server's own build. */
export async function joinPopulace(url, index, { connect, positionAt } = current) {
  const game = await connect(url, { name: `p${index}` });
  const command = (line) => game.command(line).catch(() => {});
  const place = (creature) => positionAt(creature, game.now());
  return {
    id: game.id,
    room: game.room,
    command,
    goto: (x, y) => command(`goto ${x} ${y}`),
    position: () => place(game.me),
    npcs: () => game.room.state.npcs,
    placeOfNpc: place,
    walk: () => game.me.walk,
    isMovingIn: (ms) => positionAt(game.me, game.now() + ms).moving,
    endsAtWall({ width, walls }, [dx, dy]) {
      const { x, y } = positionAt(game.me, game.now() + 1000);
      return x + dx < 0 || x + dx >= width || walls[(y + dy) * width + x + dx] !== 0;
    },
    leave: () => game.leave(),
  };
}

export async function joinPlainRoom(url) {
  const room = await new Client(url).join("field");
  room.reconnection.enabled = false;
  await new Promise((resolve) => room.onStateChange.once(resolve));
  // Its state shows a step only as it ends, so the client goes by the answers.
  let [walks, walkEndsAt, isCutShort] = [0, 0, false];
  return {
    room,
    async command(line) {
      const outcome = await room.request("command", line).catch(() => {});
      if (outcome) walkEndsAt = performance.now() + outcome.ms;
      if (outcome?.ok) walks++;
      isCutShort = outcome?.ms < line.split(" ").at(-1) * STEP_MS;
    },
    goto: (x, y) => room.send("goto", [x, y]),
    position: () => room.state.players.get(room.sessionId),
    npcs: () => room.state.npcs,
    placeOfNpc: (npc) => npc,
    walk: () => walks,
    isMovingIn: (ms) => performance.now() + ms < walkEndsAt,
    endsAtWall: () => isCutShort,
    leave: () => room.leave(),
  };
}

export async function joinAttached(url) {
  const player = await joinPlainRoom(url);
  const { now } = await current.followNpcs(player.room);
  return { ...player, npcs: () => player.room.state.zone.npcs, placeOfNpc: (npc) => current.positionAt(npc, now()) };
}

/** The client still reads all that it is sent, but its state stays as it is. */
export function stopDecoding({ room }) {
  room.serializer.patch = () => {};
}
