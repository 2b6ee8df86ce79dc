import { logger } from "@colyseus/core";
import type { InspectRequest, LiveCommand, LiveResult, ZoneReport } from "../../../protocol/editor-live.js";
import { Inspection, type Watcher } from "../../../rooms/inspection/inspection.js";
import { LiveCommandError } from "../../../rooms/inspection/orders.js";
import type { ProcessContext } from "../../../rooms/process-context.js";
import type { ZoneRoom } from "../../../rooms/zone-room.js";
import { Unavailable } from "../../errors.js";
import type { ZoneRooms } from "../../zone-rooms.js";

/** Both are plain data, since they may pass between processes. */
export type Question = Watcher & ({ look: InspectRequest } | { order: LiveCommand });
export type Answer = { body: ZoneReport | LiveResult } | { status: number; message: string };

export const NO_ANSWER = { status: 503, message: "The zone does not answer just now." } satisfies Answer;

/** Answers the editor for the zones of this process. */
export class LiveZones {
  private readonly inspections = new WeakMap<ZoneRoom, Inspection>();

  constructor(
    private readonly rooms: ZoneRooms,
    private readonly context: ProcessContext,
    private readonly root: string,
  ) {}

  async answer(zone: string, question: Question): Promise<Answer> {
    try {
      const room = await this.rooms.load(zone);
      this.context.checkLease();
      if (room.closedWith) return NO_ANSWER;
      const inspection = this.inspections.get(room) ?? new Inspection(room, this.context, this.root);
      this.inspections.set(room, inspection);
      return {
        body: "look" in question ? inspection.look(question, question.look) : inspection.run(question, question.order),
      };
    } catch (error) {
      if (error instanceof LiveCommandError) return { status: 422, message: error.message };
      if (!(error instanceof Unavailable)) logger.error(`Inspecting ${zone} failed: ${(error as Error).stack}`);
      return NO_ANSWER;
    }
  }

  stop(): void {
    for (const room of this.rooms.all) this.inspections.get(room)?.cancelTimers();
  }
}
