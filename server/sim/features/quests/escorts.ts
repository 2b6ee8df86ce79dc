import type { MoveOrder } from "../../core/behaviours/activity.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { keep, savable } from "../../core/saving.js";
import { tilesApart } from "../../core/space/geometry.js";
import { hurry, type Search } from "../../core/space/routes.js";
import { seconds } from "../../core/vocabulary.js";
import { following } from "../allies/company.js";
import { snubs } from "../dialog/conversations.js";
import type { Task } from "./quests.js";

const POLL_MS = 250;
/** A follower stops short of its leader, so this near to a leader who is there counts as being there. */
const BESIDE_LEADER = 3;
/** While another player waits, a leader must get this many steps nearer in each turn. */
const MIN_PROGRESS = 5;
const TURN_MS = 10_000;
/** After this many turns without headway the NPC goes home, if another player needs it and has not found it. */
const IDLE_TURNS = 3;

export const escortRules = {
  escortTime: seconds.default(600).describe("How long an NPC follows a player for a quest before it goes home."),
};

/** A player's wish to lead an NPC, for the step of a quest that has this index. */
interface Request {
  readonly player: Creature;
  readonly quest: string;
  readonly step: number;
}

const requestOf = ({ player, quest, progress }: Task): Request => ({ player, quest: quest.id, step: progress.step });

interface Escort {
  readonly request: Request;
  readonly moveOrder: MoveOrder;
  deadline: number;
  /** Those who have asked since, in order. */
  readonly queue: Map<Creature, Request>;
  /** When the present turn ends, and how far there was to go as it began. There is none while nobody else is waiting. */
  turn?: { endsAt: number; stepsLeft: number; idle: number };
}

const poll = savable(
  "escort check",
  ({ escorts }: { escorts: Escorts }, npc: Creature) =>
    () =>
      escorts.check(npc),
);

/** NPCs whom players lead somewhere for a quest. If one dies or is left behind, the player can ask it again. */
export class Escorts {
  private readonly led = new Map<Creature, Escort>();
  readonly saved = keep({ led: this.led });
  /** A long way is measured over several checks. After a snapshot that begins again. */
  private readonly measuring = new WeakMap<Escort, Search<number>>();

  constructor(private readonly zone: Needs<"quests", "quests">) {
    // The time for which the server was away is not the player's.
    zone.kernel.scheduler.jumped.on((jump) => {
      for (const escort of this.led.values()) escort.deadline += jump;
    });
  }

  isFree(npc: Creature): boolean {
    return !this.led.has(npc);
  }

  leaderOf(npc: Creature): Creature | undefined {
    return this.led.get(npc)?.request.player;
  }

  /** A player who asks while the NPC is with another takes their place in the queue, and is told so. */
  ask(task: Task, npc: Creature): void {
    const { player } = task;
    const escort = this.led.get(npc);
    if (!escort) this.begin(task, npc, new Map());
    else if (escort.request.player !== player) {
      escort.queue.set(player, requestOf(task));
      const text = `${npc.name} is following ${escort.request.player.name}. Keep near: you will arrive together, or have your turn if they dawdle.`;
      this.zone.kernel.events.emit("told", player, { text });
    }
  }

  /** Ends an escort that has arrived or failed, or looks again soon. */
  check(npc: Creature): void {
    const { kernel, minds, conversations, population } = this.zone;
    const escort = this.led.get(npc)!;
    const { request, moveOrder, deadline } = escort;
    const { player } = request;
    const mind = minds.of(npc);
    const task = mind?.order === moveOrder ? this.latest(request, npc) : undefined;
    const hasArrived = task && this.isThere(task, npc);
    if (task && !hasArrived && kernel.now < deadline && !this.hasLostTurn(escort, task, npc)) {
      // Otherwise anyone could hold it back by talking to it.
      if (tilesApart(npc, player) > BESIDE_LEADER) conversations.closeAll(npc, "out-of-reach");
      kernel.scheduler.after(POLL_MS, poll({ escorts: this }, npc));
      return;
    }
    this.led.delete(npc);
    if (mind?.order === moveOrder) mind.runMoveOrder(undefined);
    if (hasArrived) this.arrive(task, npc);
    else if (task) kernel.events.emit("told", player, { text: `${npc.name} has tired of waiting for you. Ask again.` });
    // It is no longer the player's ally, and may have something to do about them.
    if (!hasArrived && npc.present) population.changed.emit(npc);
    this.passOn(escort, npc);
  }

  private begin(task: Task, npc: Creature, queue: Escort["queue"]): void {
    const { kernel, minds, rules } = this.zone;
    const moveOrder = following(npc, task.player, this.zone);
    this.led.set(npc, { request: requestOf(task), moveOrder, deadline: kernel.now + rules.escortTime * 1000, queue });
    minds.of(npc)?.runMoveOrder(moveOrder);
    kernel.scheduler.after(0, poll({ escorts: this }, npc));
  }

  /** The tasks of those in the queue who are still near, and still need it. */
  private waiting({ queue }: Escort, npc: Creature): Task[] {
    const tasks = [...queue.values()].flatMap((request) => this.latest(request, npc) ?? []);
    return tasks.filter(({ player }) => tilesApart(player, npc) <= this.zone.view);
  }

  private passOn(escort: Escort, npc: Creature): void {
    for (const task of this.waiting(escort, npc)) if (this.isThere(task, npc)) this.arrive(task, npc);
    const [next, ...rest] = this.waiting(escort, npc);
    if (!next || !this.isFree(npc)) return;
    this.zone.kernel.events.emit("told", next.player, { text: `It is your turn. ${npc.name} follows you.` });
    this.begin(next, npc, new Map(rest.map((task) => [task.player, requestOf(task)])));
  }

  private hasLostTurn(escort: Escort, task: Task, npc: Creature): boolean {
    const { kernel, population, quests } = this.zone;
    const { turn } = escort;
    if (turn && kernel.now < turn.endsAt) return false;
    const needsIt = (other: Creature) =>
      other !== task.player && quests.tasksWith(other, npc.kind).some(({ step }) => step.kind === "escort");
    if (![...population.players.values()].some(needsIt)) {
      escort.turn = undefined;
      this.measuring.delete(escort);
      return false;
    }
    const stepsLeft = this.measure(escort, task, npc);
    if (stepsLeft === undefined) return false;
    const isIdle = turn && stepsLeft > turn.stepsLeft - MIN_PROGRESS;
    // The best so far counts, or walking to and fro would pass for headway.
    const best = Math.min(stepsLeft, turn?.stepsLeft ?? stepsLeft);
    escort.turn = { endsAt: kernel.now + TURN_MS, stepsLeft: best, idle: isIdle ? turn.idle + 1 : 0 };
    return escort.turn.idle >= (this.waiting(escort, npc).length > 0 ? 1 : IDLE_TURNS);
  }

  private measure(escort: Escort, task: Task, npc: Creature): number | undefined {
    const search = this.measuring.get(escort) ?? this.stepsLeft(task, npc);
    const steps = hurry(search);
    if (steps === undefined) this.measuring.set(escort, search);
    else this.measuring.delete(escort);
    return steps;
  }

  private *stepsLeft({ step }: Task, npc: Creature): Search<number> {
    const { quests, space } = this.zone;
    const middle = quests.placeOf(step)?.middle();
    const goal = middle && space.goalFor(npc, middle, 0);
    if (!goal) return Number.MAX_SAFE_INTEGER;
    const from = space.terrain.spot(npc.tile);
    const path = yield* space.of(npc).paths.anywhere(from, goal, 0);
    // The map may have changed meanwhile, and left no way.
    return path.length > 0 || from.tile === goal.tile ? path.length : Number.MAX_SAFE_INTEGER;
  }

  /** The task as its file has it now, while both are able and willing to go on with it. */
  private latest({ player, quest, step }: Request, npc: Creature): Task | undefined {
    const { quests, fights } = this.zone;
    if (!npc.present || !player.present || player.dead) return undefined;
    if (snubs(npc, player) || fights.areEnemies(npc, player)) return undefined;
    const task = quests.taskIn(player, quest);
    return task?.progress.step === step && task.step.kind === "escort" && task.step.npcs.has(npc.kind)
      ? task
      : undefined;
  }

  private isThere({ player, step }: Task, npc: Creature): boolean {
    const { quests, space } = this.zone;
    const place = quests.placeOf(step);
    if (!place) return false;
    return place.has(npc) || (place.has(player) && space.terrain.isInReach(npc, player, BESIDE_LEADER));
  }

  private arrive(task: Task, npc: Creature): void {
    const { kernel, quests, conversations } = this.zone;
    const { player, step } = task;
    kernel.events.emit("escorted", player, { target: npc.id });
    if (step.say) kernel.events.emit("said", npc, { text: conversations.phrase({ npc, player }, step.say) });
    quests.credit(task);
  }
}
