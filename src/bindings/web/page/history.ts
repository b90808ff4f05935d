/** A value with undo and redo. */
export class History<T> {
  #past: T[] = [];
  #future: T[] = [];

  constructor(public now: T) {}

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** A value that equals the present one is no step. */
  push(next: T): void {
    if (JSON.stringify(next) === JSON.stringify(this.now)) return;
    this.#past.push(this.now);
    this.#future = [];
    this.now = next;
  }

  undo(): void {
    this.#move(this.#past, this.#future);
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: T[], to: T[]): void {
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.now);
    this.now = value;
  }
}
