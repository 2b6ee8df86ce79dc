import type { Creature } from "../sim/core/creatures/creature.js";
import type { Body } from "../sim/features/items/bodies.js";
import { ChangeTracker, View } from "./change-tracker.js";
import type { Runtime } from "./runtime.js";
import type { Session } from "./sessions.js";
import type { Changes, Difference, Loot, Npc } from "./types.js";

/** For a game that writes NPCs into a state of its own. */
export interface Watching<Client> {
  /**
   * What has appeared, changed and gone since the last such call: in the whole zone, or in the view of one player or
   * spectator. The first call gives all that there is. An NPC that hides has gone. One who is not in the game sees nothing.
   */
  changes(client?: Client): Changes;
}

const nothing = (): Changes => ({ appeared: [], changed: [], gone: [], loot: { appeared: [], changed: [], gone: [] } });

const withLoot = ({ appeared, changed, gone }: Difference<Npc>, loot: Difference<Loot>): Changes => ({
  appeared,
  changed,
  gone,
  loot,
});

/** This and `isSameNpc` name each field, since a loop takes several times as long. */
function copyNpc(from: Npc, to: Npc): void {
  to.kind = from.kind;
  to.name = from.name;
  to.sprite = from.sprite;
  to.level = from.level;
  to.x = from.x;
  to.y = from.y;
  to.size = from.size;
  to.facing = from.facing;
  to.moving = from.moving;
  to.state = from.state;
  to.activity = from.activity;
  to.target = from.target;
  to.hidden = from.hidden;
  to.health = from.health;
  to.maxHealth = from.maxHealth;
  to.data = from.data;
}

const isSameNpc = (a: Npc, b: Npc) =>
  a.x === b.x &&
  a.y === b.y &&
  a.kind === b.kind &&
  a.name === b.name &&
  a.sprite === b.sprite &&
  a.level === b.level &&
  a.size === b.size &&
  a.facing === b.facing &&
  a.moving === b.moving &&
  a.state === b.state &&
  a.activity === b.activity &&
  a.target === b.target &&
  a.hidden === b.hidden &&
  a.health === b.health &&
  a.maxHealth === b.maxHealth &&
  a.data === b.data;

/** Follows a zone's NPCs and bodies, for all who have asked what has changed. */
class Watcher<Client> {
  private readonly npcs: ChangeTracker<Creature, Npc>;
  private readonly loot: ChangeTracker<Body, Loot>;
  /** By the id of the session. */
  private readonly views = new Map<string, { npcs: View<Creature, Npc>; loot: View<Body, Loot> }>();

  constructor(private readonly runtime: Runtime<Client>) {
    const { zone, units, sessions, host } = runtime;
    const { population, walks, space, bodies, minds, kernel } = zone;
    const viewRadius = () => zone.view;
    this.npcs = new ChangeTracker<Creature, Npc>({
      byId: population.npcs,
      viewRadius,
      near: (centre, radius) => space.npcs.near(centre, radius),
      isSecret: (npc) => npc.isHidden,
      describe: (npc) => units.describe(npc, host.clock.now()),
      copy: copyNpc,
      isSame: isSameNpc,
      changesWithTime: (npc, { moving }) =>
        moving || (zone.isAwake && (npc.holds.length > 0 || npc.health.isRising(kernel.now))),
    });
    this.loot = new ChangeTracker<Body, Loot>({
      byId: bodies.byId,
      viewRadius,
      near: (centre, radius) => bodies.index.near(centre, radius),
      isSecret: () => false,
      describe: (body) => units.describeLoot(body),
      copy: (from, to) => Object.assign(to, from),
      isSame: (a, b) => JSON.stringify(a) === JSON.stringify(b),
      changesWithTime: () => false,
    });

    const { arrived, changed, gone } = population;
    for (const signal of [arrived, changed, gone, walks.changed, minds.reacted])
      signal.on((creature) => creature.isPlayer || this.npcs.note(creature));
    space.moved.on((creature) => creature.isPlayer || this.npcs.noteMove(creature));
    bodies.changed.on((body) => this.loot.note(body));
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
    this.runtime.zone.space.lookAtAll();
    return withLoot(this.npcs.ofZone(), this.loot.ofZone());
  }

  seenBy(session: Session<Client>): Changes {
    const views = this.views.get(session.id) ?? { npcs: new View<Creature, Npc>(), loot: new View<Body, Loot>() };
    this.views.set(session.id, views);
    const spot = session.watchingFrom ?? this.runtime.sessions.playerOf(session);
    return withLoot(this.npcs.seenFrom(spot, views.npcs), this.loot.seenFrom(spot, views.loot));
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
