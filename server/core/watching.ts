import type { Creature } from "../sim/core/creatures/creature.js";
import { isWithin, type Spot } from "../sim/core/space/geometry.js";
import type { Body } from "../sim/features/items/bodies.js";
import { ChangeTracker, View } from "./change-tracker.js";
import type { Runtime } from "./runtime.js";
import type { Session } from "./sessions.js";
import type { Changes, Loot, Npc } from "./types.js";

/** For a game that writes NPCs into a state of its own. */
export interface Watching<Client> {
  /**
   * What has appeared, changed and gone since the last such call: in the whole zone, or in the view of one player or
   * spectator. The first call gives all that there is. An NPC that hides has gone. One who is not in the game sees nothing.
   */
  changes(client?: Client): Changes;
}

const nothing = (): Changes => ({ appeared: [], changed: [], gone: [], loot: { appeared: [], changed: [], gone: [] } });

function isSameNpc(a: Npc, b: Npc): boolean {
  if (a.x !== b.x || a.y !== b.y) return false;
  for (const key in a) if (a[key as keyof Npc] !== b[key as keyof Npc]) return false;
  return true;
}

/** Follows a zone's NPCs and bodies, for all who have asked what has changed. */
class Watcher<Client> {
  private readonly npcs: ChangeTracker<Creature, Npc>;
  private readonly loot: ChangeTracker<Body, Loot>;
  /** By the id of the session. */
  private readonly views = new Map<string, { npcs: View<Npc>; loot: View<Loot> }>();

  constructor(private readonly runtime: Runtime<Client>) {
    const { zone, units, sessions, host } = runtime;
    const { population, walks, space, bodies, minds, kernel } = zone;
    const viewRadius = () => zone.view;
    this.npcs = new ChangeTracker<Creature, Npc>(
      {
        byId: population.npcs,
        viewRadius,
        near: (centre, radius) => space.npcs.near(centre, radius),
        isSecret: (npc) => npc.isHidden,
        describe: (npc) => units.describe(npc, host.clock.now()),
        isSame: isSameNpc,
        changesWithTime: (npc, { moving }) =>
          moving || (zone.isAwake && (npc.holds.length > 0 || npc.health.isRising(kernel.now))),
      },
      (spot) => this.viewsNear(spot).map(({ npcs }) => npcs),
    );
    this.loot = new ChangeTracker<Body, Loot>(
      {
        byId: bodies.byId,
        viewRadius,
        near: (centre, radius) => bodies.index.near(centre, radius),
        isSecret: () => false,
        describe: (body) => units.describeLoot(body),
        isSame: (a, b) => JSON.stringify(a) === JSON.stringify(b),
        changesWithTime: () => false,
      },
      (spot) => this.viewsNear(spot).map(({ loot }) => loot),
    );

    const { arrived, changed, gone } = population;
    for (const signal of [arrived, changed, gone, space.moved, walks.changed, minds.reacted])
      signal.on(({ id, isPlayer }) => (isPlayer ? this.noteMove(id) : this.npcs.note(id)));
    sessions.spectatorMoved.on(({ id }) => this.noteMove(id));
    bodies.changed.on(({ id }) => this.loot.note(id));
    for (const signal of [minds.waking, minds.slept, zone.reloaded]) signal.on(() => this.npcs.noteAll());
    zone.reloaded.on(() => this.loot.noteAll());
    sessions.ended.on(({ id }) => {
      const views = this.views.get(id);
      if (!views) return;
      this.views.delete(id);
      this.npcs.forget(views.npcs);
      this.loot.forget(views.loot);
    });
  }

  ofZone(): Changes {
    return { ...this.npcs.ofZone(), loot: this.loot.ofZone() };
  }

  seenBy(session: Session<Client>): Changes {
    const views = this.views.get(session.id) ?? { npcs: new View<Npc>(), loot: new View<Loot>() };
    this.views.set(session.id, views);
    const spot = session.watchingFrom ?? this.runtime.sessions.playerOf(session);
    return { ...this.npcs.seenFrom(spot, views.npcs), loot: this.loot.seenFrom(spot, views.loot) };
  }

  private noteMove(id: string): void {
    const views = this.views.get(id);
    if (views) views.npcs.hasMoved = views.loot.hasMoved = true;
  }

  private viewsNear(spot: Spot) {
    const { zone, sessions } = this.runtime;
    const spectators = [...sessions.spectators].filter(({ watchingFrom }) => isWithin(watchingFrom!, spot, zone.view));
    return [...zone.space.players.near(spot, zone.view), ...spectators].flatMap(({ id }) => this.views.get(id) ?? []);
  }
}

export function watching<Client>(runtime: Runtime<Client>): Watching<Client> {
  const { host, sessions } = runtime;
  let watcher: Watcher<Client> | undefined;
  return {
    // A player's id that is undefined by mistake must not be shown the whole zone.
    changes: (...given) =>
      runtime.read(() => {
        watcher ??= new Watcher(runtime);
        if (given.length === 0) return watcher.ofZone();
        const session = host.isClient(given[0]) ? host.sessionOf(given[0]!) : undefined;
        if (!session || sessions.get(session.id) !== session) return undefined;
        host.sync(session);
        return watcher.seenBy(session);
      }) ?? nothing(),
  };
}
