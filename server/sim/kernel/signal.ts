/** How an earlier layer tells later ones that something happened, with the live object. */
export class Signal<T> {
  private readonly listeners: ((value: T) => void)[] = [];

  on(listener: (value: T) => void): void {
    this.listeners.push(listener);
  }

  emit(value: T): void {
    for (let index = 0; index < this.listeners.length; index++) this.listeners[index]!(value);
  }
}
