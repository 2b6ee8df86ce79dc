/** An event inside the simulation. Unlike `Events`, it passes live objects and is not public. */
export class Signal<T> {
  private readonly listeners: ((value: T) => void)[] = [];
  private lastCount = 0;

  on(listener: (value: T) => void): void {
    this.listeners.splice(this.listeners.length - this.lastCount, 0, listener);
  }

  /** For those who decide what an NPC does next, and so must see what the other listeners have left. */
  onLast(listener: (value: T) => void): void {
    this.listeners.push(listener);
    this.lastCount++;
  }

  emit(value: T): void {
    for (let index = 0; index < this.listeners.length; index++) this.listeners[index]!(value);
  }
}
