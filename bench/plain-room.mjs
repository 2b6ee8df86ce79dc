// A plain Colyseus room whose players walk and see what is near them. The baseline and the host of `attachNpcs` each
// add NPCs to it, and are run as: node FILE DIR PORT, where DIR is a world.mjs folder.
// A client sends "goto" with [x, y], or asks "command" with "step north 16" for a held key and "step 0" to let go.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { matchMaker, Room, Server } from '@colyseus/core';
import { Encoder, schema, StateView, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import EasyStar from 'easystarjs';

export const [dir, port] = process.argv.slice(2);

const TICK_MS = 50; // simulation and patches, 20 Hz
const VIEW_MS = 250; // a deer crosses one tile in this time, so views need be no fresher
const CELL = 8; // side of a spatial grid cell, in tiles
Encoder.BUFFER_SIZE = 1024 * 1024; // the default truncates the join state

// Content.
export const read = (...path) => JSON.parse(readFileSync(join(dir, ...path), 'utf8'));
const zoneName = read('world.lpml')['start zone'];
export const zone = read('zones', zoneName, 'zone.lpml');
const map = read('zones', zoneName, zone.map);
const { data } = map.layers.find((layer) => layer.name === 'collisions');
export const walls = Array.from({ length: map.height }, (_, y) => data.slice(y * map.width, (y + 1) * map.width));

// State, in the narrowest types that fit.
export const Entity = schema({ name: t.string(), x: t.uint16(), y: t.uint16() }, 'Entity');

export const finder = new EasyStar.js();
finder.setAcceptableTiles([0]);
finder.enableSync();

// Players' walks.
const PLAYER_SPEED = 5;
const OFFSETS = new Map([['north', [0, -1]], ['east', [1, 0]], ['south', [0, 1]], ['west', [-1, 0]]]);
const MAX_STEPS = 64;
const MARGIN = 8; // a route may stray this far outside the box around its two ends

/** Searches a window of the map, so that no click can stall the room. Returns a path, start included, or null. */
function route(from, x, y) {
  const left = Math.max(0, Math.min(from.x, x) - MARGIN);
  const top = Math.max(0, Math.min(from.y, y) - MARGIN);
  const rows = walls.slice(top, Math.max(from.y, y) + MARGIN + 1);
  finder.setGrid(rows.map((row) => row.slice(left, Math.max(from.x, x) + MARGIN + 1)));
  let path;
  finder.findPath(from.x - left, from.y - top, x - left, y - top, (found) => { path = found; });
  finder.calculate();
  return path?.length ? path.map((step) => ({ x: step.x + left, y: step.y + top })) : null;
}

/** Finishes the step under way, and walks straight on as far as a wall. The answer says how long all that takes. */
function step(player, line) {
  const [, way, count] = /^step (?:(\w+) )?(\d+)$/.exec(line) ?? [];
  const [dx, dy] = OFFSETS.get(way) ?? [];
  if (count !== '0' && (dx === undefined || count > MAX_STEPS)) return { ok: false, reason: 'bad-arguments' };
  const done = Math.floor(player.walked);
  const path = player.path?.slice(done, done + 2) ?? [{ x: player.x, y: player.y }];
  let { x, y } = path.at(-1);
  let taken = 0;
  for (; taken < count && walls[y + dy]?.[x + dx] === 0; taken++) {
    x += dx;
    y += dy;
    path.push({ x, y });
  }
  player.walked = player.path ? player.walked - done : 0;
  player.path = path;
  const ms = Math.round(((path.length - 1 - player.walked) * 1000) / player.speed);
  return count > 0 && taken === 0 ? { ok: false, reason: 'blocked', ms } : { ok: true, ms };
}

/** A subclass gives it a state with `players`. */
export class PlainRoom extends Room {
  autoDispose = false;
  patchRate = TICK_MS;
  columns = Math.ceil(map.width / CELL);
  cells = Array.from({ length: this.columns * Math.ceil(map.height / CELL) }, () => new Set());
  joined = 0;

  onCreate() {
    this.onMessage('goto', ({ userData: { player } }, [x, y]) => {
      if (walls[y]?.[x] !== 0) return;
      player.path = route(player, x, y);
      player.walked = 0;
    });
    this.onMessage('command', ({ userData: { player } }, line) => step(player, line));
    this.setTimestep((ms) => this.simulate(ms), TICK_MS);
    this.clock.setInterval(() => this.clients.forEach((client) => this.refreshView(client)), VIEW_MS);
  }

  onJoin(client) {
    const [x, y] = zone.start[this.joined++ % zone.start.length];
    const player = { entity: new Entity({ name: 'player', x, y }), x, y, speed: PLAYER_SPEED, path: null, walked: 0 };
    this.state.players.set(client.sessionId, player.entity);
    this.cellOf(player).add(player);
    client.view = new StateView();
    client.userData = { player, seen: new Set() };
    this.refreshView(client);
  }

  onLeave(client) {
    const { player } = client.userData;
    this.cellOf(player).delete(player);
    this.state.players.delete(client.sessionId);
    this.clients.forEach((other) => other.userData?.seen.delete(player));
  }

  cellOf({ x, y }) {
    return this.cells[Math.floor(y / CELL) * this.columns + Math.floor(x / CELL)];
  }

  simulate(ms) {
    for (const { userData: { player } } of this.clients) if (player.path) this.walk(player, ms);
  }

  /** Writes a position once a tile. */
  walk(walker, ms) {
    const { entity, path } = walker;
    walker.walked = Math.min(walker.walked + (walker.speed * ms) / 1000, path.length - 1);
    const here = path[Math.floor(walker.walked)];
    if (here.x !== walker.x || here.y !== walker.y) {
      const from = this.cellOf(walker);
      const to = this.cellOf(here);
      if (from !== to) {
        from.delete(walker);
        to.add(walker);
      }
      entity.x = walker.x = here.x; // Schema skips a value that has not changed
      entity.y = walker.y = here.y;
    }
    if (walker.walked === path.length - 1) walker.path = null;
  }

  /** Makes the client's view the circle of radius zone.view; only differences touch StateView. */
  refreshView({ view, userData: { player, seen } }) {
    const radius = zone.view;
    const near = ({ x, y }) => (x - player.x) ** 2 + (y - player.y) ** 2 <= radius * radius;
    for (const other of seen) {
      if (near(other)) continue;
      seen.delete(other);
      view.remove(other.entity);
    }
    const first = (at) => Math.floor(Math.max(at - radius, 0) / CELL);
    const last = (at, size) => Math.floor(Math.min(at + radius, size - 1) / CELL);
    for (let row = first(player.y); row <= last(player.y, map.height); row++) {
      for (let column = first(player.x); column <= last(player.x, map.width); column++) {
        for (const other of this.cells[row * this.columns + column]) {
          if (!near(other) || seen.has(other)) continue;
          seen.add(other);
          view.add(other.entity);
        }
      }
    }
  }
}

export async function serve(Field) {
  const server = new Server({ transport: new WebSocketTransport(), greet: false });
  server.define('field', Field);
  await matchMaker.onReady;
  await matchMaker.createRoom('field', {}); // before listening: an open port means a ready room
  await server.listen(Number(port), '127.0.0.1');
}
