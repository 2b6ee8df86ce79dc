import { ownerOfCreature } from "./locator.js";
import type { Run } from "./run.js";
import type { Holder } from "./stage.js";

// A script's `once` and `cooldown` are kept among variables, and so are saved wherever those are.

/** `per player` is kept with the player, for each kind of owner, so that neither a respawn nor a restart repeats a gift. */
function onceOf({ script: { once, key }, owner, cause }: Run): [Holder, string] | undefined {
  if (once !== "perPlayer") return once ? [owner, `once:${key}`] : undefined;
  const kind = owner.item?.kind ?? owner.creature?.kind ?? "";
  return cause?.isPlayer ? [ownerOfCreature(cause), `once:${key}:${kind}`] : undefined;
}

/** When its cooldown ends. */
export const readyAt = ({ stage, owner, script }: Run) => Number(stage.memory.read(owner, `ready:${script.key}`) ?? 0);

/** What in its past keeps a script from running now, if anything. */
export function barTo(run: Run): "once" | "cooldown" | undefined {
  const { stage, script } = run;
  const once = onceOf(run);
  if (once && stage.memory.read(...once)) return "once";
  return script.cooldown > 0 && stage.kernel.now < readyAt(run) ? "cooldown" : undefined;
}

export function noteRun(run: Run): void {
  const { stage, owner, script } = run;
  const once = onceOf(run);
  if (once) stage.memory.write(...once, { to: true });
  if (script.cooldown > 0)
    stage.memory.write(owner, `ready:${script.key}`, { to: stage.kernel.now + script.cooldown * 1000 });
}
