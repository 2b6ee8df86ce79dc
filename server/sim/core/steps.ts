/** Long work that yields wherever it may pause, so that its host can let other zones run. */
export type Steps<T = void> = Generator<void, T, void>;

/** Runs all the steps at once. */
export function complete<T>(steps: Steps<T>): T {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}
