import type { Needs } from "../../core/needs.js";
import { chooseToStrike } from "../combat/targeting.js";

/** Players, and those who fight for them, do not strike back unasked at someone who would otherwise leave them be. */
export function spareTheInnocent({ fights, population, kernel }: Needs<"allies">): void {
  fights.aimed.on((fighter) => {
    const target = fights.targetOf(fighter);
    const player = fighter.isPlayer ? fighter : population.players.get(fighter.ward ?? "");
    if (!target || !player || player.hosting?.keepsHealth) return;
    if (!player.spares(target)) {
      // Followers who were holding back join in.
      if (fighter === player)
        for (const ally of fights.enemiesOf(target)) if (ally.ward === player.id) fights.retarget(ally);
      return;
    }
    if (fighter === player && !player.mercy?.has(target)) {
      // It is noted now, because the fight itself may turn the NPC's faction against them.
      player.mercy = (player.mercy ?? new Map()).set(target, true);
      const text = `You hold back from ${target.name}. To fight, type "/attack ${target.traits.name}".`;
      kernel.events.emit("told", player, { text });
    }
    fights.aim(
      fighter,
      fights.enemiesOf(fighter).find((enemy) => !player.spares(enemy)),
    );
  });
  kernel.events.on("used", ({ who, target }) => {
    const [player, npc] = [population.players.get(who), population.npcs.get(target)];
    if (player && npc && !player.isAllyOf(npc)) chooseToStrike(player, npc);
  });
  population.changed.on((player) => {
    if (!player.mercy) return;
    const isAtRest = () => !player.isHeldBy("battle") && !fights.targetOf(player);
    // A fight that is just beginning has placed no hold yet.
    if (isAtRest())
      kernel.scheduler.after(0, () => {
        if (isAtRest()) player.mercy = undefined;
      });
  });
}
