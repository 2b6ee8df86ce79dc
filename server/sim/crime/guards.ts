import type { Creature } from "../body/creature.js";
import { isAlert, type Sight } from "../mind/sight.js";
import { goNear, inTurn, pause, withinTime } from "../mind/steps.js";
import { isAbout, type Rumour } from "../society/offence.js";
import { nearest, type Spot } from "../space/geometry.js";
import type { CrimeScene } from "./incident.js";

const LOOK_MS = 3000;
/** Nobody runs after a guard or a culprit, or to a scene, for longer than this. */
export const CHASE_MS = 60_000;
/** How far off a guard can be fetched from, and how far from the scene it looks for the culprit. */
const BEAT_TILES = 64;

/** What guards do about what they are told. */
export class Guards {
  constructor(
    private readonly scene: CrimeScene,
    private readonly sight: Sight,
  ) {
    // The debt is paid.
    scene.wounds.died.on(({ victim }) => {
      for (const guard of victim.isPlayer ? scene.fights.enemiesOf(victim) : [])
        if (guard.traits.isGuard) guard.forget(victim);
    });
  }

  /** Those who could be told by someone at a spot, even if they must be woken. */
  near(spot: Creature, range = BEAT_TILES): Creature[] {
    const { npcs, terrain } = this.scene.space;
    const canHelp = (npc: Creature) =>
      npc.traits.isGuard && npc !== spot && !npc.isUnconscious && !npc.isHeldBy("battle");
    return npcs.near(spot, range).filter((npc) => canHelp(npc) && terrain.areJoined(npc.tile, spot.tile));
  }

  /** The one to run to with a rumour, who is never its victim. */
  nearestTo(witness: Creature, rumour: Rumour | undefined): Creature | undefined {
    const guards = this.near(witness).filter((guard) => !rumour || !isAbout(guard, rumour));
    return nearest(witness, guards.filter(isAlert)) ?? nearest(witness, guards);
  }

  /** From now on it attacks the culprit on sight, in any zone. Old news does not bring back a debt that was paid. */
  hear(guard: Creature, rumour: Rumour): void {
    const { memoirs, population } = this.scene;
    const isNews = memoirs.isNewsTo(guard, rumour);
    const isOldNews = !isNews && memoirs.rumoursOf(guard).some(({ id }) => id === rumour.id);
    if (rumour.culprit && (rumour.wasSeen || !isOldNews)) guard.remember(rumour.culprit);
    if (isNews) memoirs.learn(guard, rumour);
    population.changed.emit(guard);
  }

  /** It comes to look, and then goes after the culprit if they are still about. */
  send(guard: Creature, rumour: Rumour | undefined, scene: Spot): void {
    const { minds, kernel } = this.scene;
    if (rumour) this.hear(guard, rumour);
    const look = pause(LOOK_MS, this.scene, () =>
      kernel.events.emit("emoted", guard, { text: `${guard.name} looks round the scene.` }),
    );
    const errand = inTurn(withinTime(CHASE_MS, goNear(guard, scene, 1, this.scene), this.scene), look);
    minds.of(guard)?.feel({ sign: "investigating", errand, onDone: () => rumour && this.pursue(guard, rumour) });
  }

  private pursue(guard: Creature, { culprit }: Rumour): void {
    const { population, space, minds, fights } = this.scene;
    const player = culprit && population.playerWith(culprit.identity);
    if (!player || player.identity !== culprit.identity || !guard.remembers(player)) return;
    if (!player.isVulnerable || player.isHidden || !space.players.near(guard, BEAT_TILES).includes(player)) return;
    const arrest = () => !player.isHidden && this.sight.canGoFor(guard, player) && fights.engage(guard, player);
    const errand = withinTime(CHASE_MS, goNear(guard, player, 1, this.scene, arrest), this.scene);
    minds.of(guard)?.feel({ sign: "in pursuit", errand });
  }
}
