import { Unavailable } from "./errors.js";

// A longer delay overflows, and the timer fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A stretch of work that ends with its parent's signal, or by itself. It must be ended. */
export class Scope {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #follow = () => this.end(this.parent?.reason);

  // `AbortSignal.any` would do, but many phones' browsers lack it.
  constructor(private readonly parent?: AbortSignal) {
    if (parent?.aborted) this.#follow();
    else parent?.addEventListener("abort", this.#follow);
  }

  end(reason?: unknown): void {
    this.parent?.removeEventListener("abort", this.#follow);
    this.#controller.abort(reason);
  }

  /** The work's result, or at once the reason for which the scope has ended. */
  async race<T>(work: () => T | PromiseLike<T>): Promise<T> {
    this.signal.throwIfAborted();
    let interrupt = () => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        interrupt = () => reject(this.signal.reason);
        this.signal.addEventListener("abort", interrupt);
        Promise.resolve(work()).then(resolve, reject);
      });
    } finally {
      this.signal.removeEventListener("abort", interrupt);
    }
  }

  /** Like `race`, but ends the scope with `Unavailable` if the work takes too long. */
  async within<T>(ms: number, work: () => Promise<T>): Promise<T> {
    const expire = () => this.end(new Unavailable(`the service was silent for ${ms / 1000} s`));
    const timer = setTimeout(expire, Math.min(ms, LONGEST_TIMER_MS));
    return this.race(work).finally(() => clearTimeout(timer));
  }

  async sleep(ms: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const wake = (resolve: (value?: unknown) => void) => {
      timer = setTimeout(resolve, Math.min(ms, LONGEST_TIMER_MS));
    };
    await this.race(() => new Promise(wake)).finally(() => clearTimeout(timer));
  }
}
