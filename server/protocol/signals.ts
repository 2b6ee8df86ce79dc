/** Listeners by name, where `Values` says what each name carries. */
export class Signals<Values> {
  private readonly listeners = new Map<keyof Values, Set<(value: never) => void>>();

  /** Returns a function that stops the listening. */
  on<Name extends keyof Values>(name: Name, listener: (value: Values[Name]) => void): () => void {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  tell<Name extends keyof Values>(name: Name, value: Values[Name]): void {
    for (const listener of this.listeners.get(name) ?? []) {
      try {
        listener(value as never);
      } catch (error) {
        // Reported as an EventTarget does. Thrown here, it would pass for a failed join and never be seen.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
