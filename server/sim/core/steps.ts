/** Long work that yields wherever it may pause, so that its host can let other zones run. */
export type Steps<T = void> = Generator<void, T, void>;

/** Runs all the steps at once. */
export function complete(steps: Steps): void {
  while (!steps.next().done);
}
