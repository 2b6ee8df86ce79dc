// What players see. A server that did less would look cheap, so its clients count it, in the same way on every server.

const LOOK_MS = 250;
/** A deer's step. */
const NPC_STEP_MS = 250;
const NEWCOMER_MS = 600;
/** A wanderer waits for 8 seconds at the most. */
const PATIENCE_MS = 10_000;

class Mean {
  sum = 0;
  weight = 0;

  add(value, weight = 1) {
    this.sum += value;
    this.weight += weight;
  }
}

const tileOf = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });
/** More than two between looks is a jump, and no sign of life. */
const stepsBetween = (from, to) => Math.min(2, Math.abs(to.x - from.x) + Math.abs(to.y - from.y));

export class Tally {
  constructor() {
    this.reset();
  }

  reset() {
    for (const name of ["arrivals", "pace", "inView", "midWalk", "newcomersMidWalk", "walked"]) this[name] = new Mean();
  }

  figures() {
    return Object.fromEntries(Object.entries(this).map(([name, { sum, weight }]) => [name, sum / weight]));
  }

  /**
   * Counts the NPCs within `radius` of a player until `signal` aborts it. The plain room does not say who is walking,
   * so time in mid-walk is worked out from the steps taken between looks.
   */
  watch(player, radius, signal) {
    let last = { at: performance.now(), me: tileOf(player.position()), npcs: new Map() };
    const looks = setInterval(() => {
      const look = { at: performance.now(), me: tileOf(player.position()), npcs: new Map() };
      const ms = look.at - last.at;
      player.npcs().forEach((npc, id) => {
        const tile = tileOf(player.placeOfNpc(npc));
        if (Math.hypot(tile.x - look.me.x, tile.y - look.me.y) > radius) return;
        const seen = last.npcs.get(id);
        if (seen) this.follow(seen, tile, ms);
        look.npcs.set(id, seen ?? { tile, msInView: 0, msOnTrial: 0, hasWalked: false });
      });
      this.inView.add(look.npcs.size);
      this.pace.add(Math.abs(look.me.x - last.me.x) + Math.abs(look.me.y - last.me.y), ms / 1000);
      last = look;
    }, LOOK_MS);
    signal.addEventListener("abort", () => clearInterval(looks));
  }

  follow(seen, tile, ms) {
    const steps = stepsBetween(seen.tile, tile);
    this.midWalk.add(steps * NPC_STEP_MS, ms);
    if (seen.msInView + LOOK_MS < NEWCOMER_MS) this.newcomersMidWalk.add(steps * NPC_STEP_MS, ms);
    seen.tile = tile;
    seen.msInView += ms;
    seen.msOnTrial += ms;
    seen.hasWalked ||= steps > 0;
    if (seen.msOnTrial < PATIENCE_MS) return;
    this.walked.add(seen.hasWalked);
    Object.assign(seen, { msOnTrial: 0, hasWalked: false });
  }
}
