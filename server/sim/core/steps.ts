/** Long work that yields wherever it may pause, so that a reload does not hold up the zones. */
export type Steps<T = void> = Generator<void, T, void>;
