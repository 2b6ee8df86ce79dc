import assert from "node:assert/strict";
import { t } from "@colyseus/schema";
import fc from "fast-check";
import { ZoneRoom, ZoneState } from "../../server/index.js";
import { BUSY_WORLD, randomPlay, SEEDED } from "../support/random-play.js";
import { cut, statusOf, useServers } from "../support/servers.js";

const PLAYERS = 36;
const MAPS = ["npcs", "players", "loot", "bags", "sheets", "dialogs", "shops", "journals"];
const Scored = ZoneState.extend({ score: t.number() }, "Scored");

class ScoredRoom extends ZoneRoom {
  state = new Scored({ score: 0 });
}

/** Through JSON, so that a field that was unset is as one never set. Numbers are sent in single precision. */
const plain = (value) =>
  JSON.parse(JSON.stringify(value, (_, part) => (typeof part === "number" ? Math.fround(part) : part)));

async function assertHoldsItsView(server, game) {
  const { state } = game.room;
  const room = await server.room(state.zone);
  const me = room.zone.population.players.get(game.id);
  const isOwed = (name, key) => {
    const thing = {
      npcs: room.zone.population.npcs,
      players: room.zone.population.players,
      loot: room.zone.bodies.byId,
    }[name]?.get(key);
    return thing ? !thing.isHidden && Math.hypot(thing.x - me.x, thing.y - me.y) <= room.zone.view : key === game.id;
  };
  const mayHold = (name, key) => MAPS.indexOf(name) < 3 && state[name].has(key);
  const shown = (name) =>
    Object.fromEntries([...room.state[name]].filter(([key]) => isOwed(name, key) || mayHold(name, key)));
  assert.deepEqual(plain(MAPS.map((name) => state[name])), plain(MAPS.map(shown)));
  assert.deepEqual([state.score, state.revision], [room.state.score, room.state.revision]);
}

describe("the patches of a crowded room", () => {
  const serve = useServers();

  for (const room of [ZoneRoom, ScoredRoom]) {
    it(`leave each client of a ${room.name} with what it sees as the room has it, through joins, drops, doors and reloads`, async () => {
      const turns = fc.infiniteStream(fc.tuple(fc.nat(PLAYERS - 1), fc.nat(11)));
      const property = fc.asyncProperty(fc.nat(), randomPlay(40), turns, async (seed, moves, turns) => {
        const server = await serve(BUSY_WORLD, { seed, room });
        const games = await Promise.all(Array.from({ length: PLAYERS }, (_, index) => server.join(`p${index}`)));
        for (const [, line, seconds] of moves) {
          const [index, upset] = turns.next().value;
          const [game, other] = [games[index], games[(index + 1) % PLAYERS]];
          // The command's patch comes while the other is on their way in.
          const pending = [other.command(line)];
          if (upset === 0)
            pending.push(server.join("anyone", { token: game.token }).then((next) => (games[index] = next)));
          if (upset === 1) pending.push(statusOf(game, "connected"), cut(game));
          if (upset === 2) pending.push(game.command("goto out"));
          await Promise.all(pending);
          if (upset === 3) await server.reload();
          if (upset === 4 && room === ScoredRoom) (await server.room()).state.score++;
          await server.advance(seconds);
          for (const each of games) await assertHoldsItsView(server, each);
        }
      });
      await fc.assert(property, { ...SEEDED, numRuns: Number(process.env.RUNS ?? 1) });
    });
  }
});
