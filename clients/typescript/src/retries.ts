import { RateLimited, Unavailable } from "./errors.js";

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2000;

/** Allows retries for `patienceMs` from the first failure in a row. */
export class Retries {
  #deadline: number | undefined;
  #ceiling = FIRST_PAUSE_MS;

  constructor(private readonly patienceMs: number) {}

  reset(): void {
    this.#deadline = undefined;
    this.#ceiling = FIRST_PAUSE_MS;
  }

  /** The milliseconds to wait before trying again, or undefined if there is no point. */
  pauseAfter(error: unknown): number | undefined {
    if (!(error instanceof Unavailable || error instanceof RateLimited)) return undefined;
    // Waiting this out would hold up the seat's moves, and deliver the message too late.
    if (error.rule === "chat_pace") return undefined;
    const now = performance.now();
    this.#deadline ??= now + this.patienceMs;
    // Jitter keeps the clients of a server that has died from all returning at once.
    const pause = error.retryAfterMs + this.#ceiling * (0.25 + 0.75 * Math.random());
    this.#ceiling = Math.min(this.#ceiling * 2, LONGEST_PAUSE_MS);
    return now + pause > this.#deadline ? undefined : pause;
  }
}
