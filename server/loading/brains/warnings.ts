import type { Position } from "../../formats/problem.js";
import { counted, MAX_PROBLEMS, type Report } from "../../formats/report.js";

interface Group {
  readonly first: Position;
  readonly message: string;
  count: number;
}

/** A large personality makes one mistake in hundreds of places. Each kind is reported once, at the first. */
export class GroupedWarnings {
  private readonly groups = new Map<string, Group>();

  add(kind: string, at: Position, message: () => string): void {
    const group = this.groups.get(kind);
    if (group) group.count++;
    else if (this.groups.size < MAX_PROBLEMS) this.groups.set(kind, { first: at, message: message(), count: 1 });
  }

  reportTo(report: Report): void {
    for (const { first, message, count } of this.groups.values()) {
      report.warn(first, count > 1 ? `${message} This is the first of ${counted(count)} such places.` : message);
    }
  }
}
