/** Long work that yields wherever it may pause. `finish` runs it at once, and a `StepQueue` between other work. */
export type Steps<T = void> = Generator<void, T, void>;

/** How long work may keep the thread from the zones, but for the step that it has begun. */
export const SLICE_MS = 5;

export function finish<T>(steps: Steps<T>): T {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/** The same function, for a caller that need not pause. */
export const atOnce =
  <Args extends unknown[], T>(work: (...args: Args) => Steps<T>) =>
  (...args: Args): T =>
    finish(work(...args));

/** The other way round, for a short function where steps are expected. */
export const inOneStep = <Args extends unknown[], T>(work: (...args: Args) => T) =>
  function* (...args: Args): Steps<T> {
    yield;
    return work(...args);
  };

/** Runs at least one step, and more until `ms` have passed. */
export function runFor<T>(ms: number, steps: Steps<T>): IteratorResult<void, T> {
  const end = performance.now() + ms;
  let step = steps.next();
  while (!step.done && performance.now() < end) step = steps.next();
  return step;
}

/** Takes a step for each item. Results that are `undefined` are left out. */
export function* mapInSteps<From, To>(items: Iterable<From>, change: (item: From) => To | undefined): Steps<To[]> {
  const results: To[] = [];
  for (const item of items) {
    const result = change(item);
    if (result !== undefined) results.push(result);
    yield;
  }
  return results;
}

/** The same, where the work on one item has steps of its own. */
export function* eachInSteps<From, To>(
  items: Iterable<From>,
  change: (item: From) => Steps<To | undefined>,
): Steps<To[]> {
  const results: To[] = [];
  for (const item of items) {
    const result = yield* change(item);
    if (result !== undefined) results.push(result);
    yield;
  }
  return results;
}

const RANGE_LENGTH = 2 ** 16;

/** Divides a loop over millions of cells. `visit` is a plain function, which V8 optimizes better than a generator. */
export function* inRanges(length: number, visit: (start: number, end: number) => void): Steps {
  for (let start = 0; start < length; start += RANGE_LENGTH) {
    visit(start, Math.min(length, start + RANGE_LENGTH));
    yield;
  }
}

/** Runs jobs one after another, in slices between which the event loop turns. */
export class StepQueue {
  private readonly jobs: Steps[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private isRunning = false;

  add<T>(steps: Steps<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.jobs.push(settling(steps, resolve, reject));
      this.schedule();
    });
  }

  /** Runs a job at once, after all that were added before it. A job that calls this is not waited for. */
  finish<T>(steps: Steps<T>): T {
    if (this.isRunning) return finish(steps);
    return this.running(() => {
      for (const job of this.jobs.splice(0)) finish(job);
      return finish(steps);
    });
  }

  /** Resolves once the jobs that it has now are over. */
  async idle(): Promise<void> {
    if (this.jobs.length > 0) await this.add(inOneStep(() => {})());
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const [job] = this.jobs;
      if (job && this.running(() => runFor(SLICE_MS, job)).done) this.jobs.shift();
      if (this.jobs.length > 0) this.schedule();
    });
  }

  private running<T>(work: () => T): T {
    this.isRunning = true;
    try {
      return work();
    } finally {
      this.isRunning = false;
    }
  }
}

function* settling<T>(steps: Steps<T>, resolve: (value: T) => void, reject: (error: unknown) => void): Steps {
  try {
    resolve(yield* steps);
  } catch (error) {
    reject(error);
  }
}
