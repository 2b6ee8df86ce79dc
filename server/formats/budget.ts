import type { Position } from "./problem.js";
import { counted, type Report } from "./report.js";

/** For each resource, what to say when its limit is passed. */
type Excesses<Resource extends string> = Record<Resource, (limit: string) => string>;

/** What one read has used of the limits that span its files. Passing one ends the read. */
export class Budget<Resource extends string> {
  private readonly spent: Partial<Record<Resource, number>> = {};

  constructor(
    private readonly limits: Readonly<Record<NoInfer<Resource>, number>>,
    private readonly excesses: Excesses<Resource>,
    private readonly report: Report,
  ) {}

  spend(resource: Resource, amount: number, blame: () => Position): void {
    const spent = (this.spent[resource] ?? 0) + amount;
    this.spent[resource] = spent;
    const limit = this.limits[resource];
    if (spent > limit) this.report.abandonRead(blame(), this.excesses[resource](counted(limit)));
  }
}
