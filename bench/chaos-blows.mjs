// The ways in which the chaos run harms a cluster. Each mends it again before it resolves.
import { setTimeout as delay } from "node:timers/promises";
import { positionAt } from "../dist/server/protocol/walk.js";
import { claimPrize, isCourier } from "./chaos-stakes.mjs";
import { freeze, servicePids } from "./rig.mjs";

const FREEZE_MS = [200, 6000];
const LOOK_MS = 10;
/** How long a blow waits for its moment, and a new process for players. */
const PATIENCE_MS = 30_000;

/** Resolves to what `find` gives once that is something, or to nothing in the end. */
export async function until(find, patience = PATIENCE_MS, gap = LOOK_MS) {
  for (const end = performance.now() + patience; performance.now() < end; await delay(gap)) {
    const found = await find();
    if (found) return found;
  }
}

const portOf = ({ room }) => new URL(room.connection.transport.ws.url).port;
const isOn = ({ url }, { game }) => url.endsWith(`:${portOf(game)}`);

/**
 * `watch(bots)` times their return from now. `note(name, time)` records another time, `miss()` a blow whose moment never
 * came, and `fail(text)` a fault.
 */
export function blowsFor({ servers, database, services, swarm, random, watch, note, miss, fail }) {
  const playing = () => swarm.bots.filter(({ isPlaying }) => isPlaying);
  const playersOf = (server) => playing().filter((bot) => isOn(server, bot));
  const watchAbsent = () => watch(swarm.bots.filter(({ game }) => game.status !== "connected"));
  // In proportion to their players, because a process that has just started has none.
  const victim = () => random.weighted(servers, (server) => playersOf(server).length + 0.01);
  let [freezes, prizes] = [0, 0];

  /** Waits until a bot sees one of `walkers(game)` about to reach a door, and resolves to that one's id and process. */
  async function doorAhead(walkers) {
    const lead = random.between(0, 600);
    const found = await until(async () => {
      for (const bot of playing()) {
        const { doors = [] } = (await swarm.mapOf(bot.game)) ?? {};
        const isAtDoor = ({ x, y }) => doors.some((door) => door.x === Math.round(x) && door.y === Math.round(y));
        for (const [id, walker] of bot.isPlaying ? walkers(bot.game) : []) {
          const [now, soon] = [0, lead].map((ahead) => positionAt(walker, bot.game.now() + ahead));
          if (now.moving && !isAtDoor(now) && isAtDoor(soon))
            return { id, server: servers.find((server) => isOn(server, bot)) };
        }
      }
    });
    if (!found) miss();
    return found ?? { server: victim() };
  }
  const playerAtDoor = () => doorAhead(({ id, me }) => [[id, me]]);
  const courierAtDoor = () => doorAhead(({ room }) => [...room.state.npcs].filter(([id]) => isCourier(id)));

  /** Freezes PostgreSQL, Redis and a process in turn. `moment` resolves when to, with the `server` to freeze. */
  const freezeAt = (moment) => async () => {
    const pids = await servicePids(services.redis.url, database);
    const { server, meanwhile, afterwards } = await moment();
    const pid = [pids.postgres, pids.redis, server.child.pid][freezes++ % 3];
    // As many last under a second as over, for the short ones are those that no lease notices.
    const time = Math.exp(random.between(...FREEZE_MS.map(Math.log)));
    await Promise.all([freeze(pid, time), meanwhile?.(time)]);
    watchAbsent();
    await afterwards?.();
  };

  const restart = (name) => async () => {
    await services[name].stop();
    await delay(random.between(200, 5000));
    await services[name].start();
    watchAbsent();
  };

  return {
    async kill() {
      const { server } = await random.pick([() => ({ server: victim() }), playerAtDoor, courierAtDoor])();
      watch(playersOf(server));
      await server.stop("SIGKILL");
      await delay(random.between(0, 3000));
      await server.start();
    },
    /** A step of a rolling deploy. The new process must come to have players. */
    async deploy() {
      const server = victim();
      watch(playersOf(server));
      const status = await server.stop("SIGTERM");
      if (status !== 0) fail(`stop: SIGTERM ended a process with ${status}`);
      await server.start();
      const began = performance.now();
      if (await until(() => playersOf(server).length > 0)) note("share", performance.now() - began);
      else fail("balance: a new process was given no players");
    },
    /** For long enough to lose its lease. It thaws while its players are moving, or after. */
    async hang() {
      const server = victim();
      watch(playersOf(server));
      await freeze(server.child.pid, random.between(5000, 9000));
    },
    redis: restart("redis"),
    postgres: restart("postgres"),
    door: freezeAt(playerAtDoor),
    /** Whoever sees the courier attacks, so that one who is on both sides of the door drops her goods twice. */
    courier: freezeAt(async () => {
      const { id, server } = await courierAtDoor();
      const sent = new Set();
      const ambush = () => {
        for (const { game } of playing().filter(({ game }) => game.room.state.npcs.has(id) && !sent.has(game))) {
          sent.add(game);
          game.command(`attack ${id}`).catch(() => {});
        }
      };
      return { server, meanwhile: (time) => until(ambush, time + 1000) };
    }),
    prize: freezeAt(() => ({ server: victim(), meanwhile: () => claimPrize(swarm, prizes++) })),
    /** While a process that was sent SIGTERM is handing its zones over. */
    handover: freezeAt(async () => {
      const leaving = victim();
      const stopped = leaving.stop("SIGTERM");
      await delay(random.between(0, 100));
      return { server: random.pick(servers), afterwards: () => stopped.then(() => leaving.start()) };
    }),
    /** While a zone is moving to a new process. */
    move: freezeAt(async () => {
      const fresh = victim();
      await fresh.stop("SIGTERM");
      await fresh.start();
      const seen = new Map(servers.map((server) => [server, server.logs.at(-1).length]));
      const isGiving = (server) => server.logs.at(-1).slice(seen.get(server)).join().includes("is moving to");
      const giver = await until(() => servers.find(isGiving), PATIENCE_MS / 2);
      if (!giver) miss();
      return { server: random.pick([fresh, giver ?? fresh]) };
    }),
  };
}
