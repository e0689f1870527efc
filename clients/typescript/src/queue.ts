/** Holds what has come until it is read. Its end, or its failure, comes after all that it holds. */
export class Queue<T> implements AsyncIterable<T> {
  readonly #items: T[] = [];
  #ending: { error: unknown } | "done" | undefined;
  #wake = () => {};

  get length(): number {
    return this.#items.length;
  }

  push(item: T): void {
    if (!this.#ending) this.#items.push(item);
    this.#wake();
  }

  end(): void {
    this.#ending ??= "done";
    this.#wake();
  }

  fail(error: unknown): void {
    this.#ending ??= { error };
    this.#wake();
  }

  /** For one reader. */
  async *[Symbol.asyncIterator](): AsyncGenerator<T, void> {
    for (;;) {
      if (this.#items.length > 0) yield this.#items.shift() as T;
      else if (this.#ending === "done") return;
      else if (this.#ending) throw this.#ending.error;
      else await this.#change();
    }
  }

  #change(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }
}
