import { create } from "@bufbuild/protobuf";
import type { Caller, Line } from "../caller.js";
import { Unavailable } from "../errors.js";
import * as v1 from "../gen/index.js";
import { checkSize } from "../messages.js";
import type { Report } from "../observer.js";
import { refusalIn } from "../refusals.js";
import { Scope } from "../scope.js";

/** A request that gets an answer, which is any but `open`. */
type Question = Extract<v1.PlayRequest["request"], { value: { requestId: string } }>;

/**
 * Sends a play stream's requests, each until it has its answer. They go one at a time, so that a
 * retry cannot change their order.
 */
export class Requests {
  readonly #open = new Scope();
  #line: Line | undefined;
  #awaited: { id: string; send(): void; settle(answer?: v1.PlayAnswer): void } | undefined;
  #isOver = false;
  /** Resolves when no request that has been made so far is under way. */
  settled = Promise.resolve();

  constructor(private readonly caller: Caller) {}

  /** Throws a refusal. Gives nothing if the stream comes to its end first. */
  ask(question: Question, signal: AbortSignal | undefined): Promise<v1.PlayAnswer | undefined> {
    const answer = this.#askAfter(this.settled, question, signal);
    this.settled = Promise.allSettled([this.settled, answer]).then(() => {});
    return answer;
  }

  /** The stream has been opened, or opened again. */
  use(line: Line): void {
    this.#line = line;
    this.#awaited?.send();
  }

  receive(answer: v1.PlayAnswer): void {
    if (answer.requestId === this.#awaited?.id) this.#awaited.settle(answer);
  }

  /** The service has ended the stream, and will answer no more. */
  end(): void {
    this.#isOver = true;
    this.#awaited?.settle();
  }

  fail(error: unknown): void {
    this.#open.end(error);
  }

  async #askAfter(earlier: Promise<void>, question: Question, signal: AbortSignal | undefined) {
    const asking = new Scope(signal);
    try {
      await asking.race(() => earlier);
      if (this.#isOver) return undefined;
      return await this.#open.race(() =>
        this.caller.repeat(v1.GameService.method.play, asking, (attempt, report) =>
          this.#attempt(question, attempt, report),
        ),
      );
    } finally {
      asking.end();
    }
  }

  async #attempt(question: Question, attempt: AbortSignal, report: Report) {
    if (this.#isOver) return undefined;
    const message = create(v1.PlayRequestSchema, { request: question });
    checkSize(v1.PlayRequestSchema, message);
    const send = () => {
      report({ kind: "send", message });
      this.#line?.send(message);
    };
    attempt.addEventListener("abort", () => {
      this.#awaited = undefined;
      // Time has run out, so the connection is taken for dead.
      if (attempt.reason instanceof Unavailable) this.#line?.drop(attempt.reason);
    });
    const answer = await new Promise<v1.PlayAnswer | undefined>((settle) => {
      this.#awaited = { id: question.value.requestId, send, settle };
      send();
    });
    if (answer?.error) throw refusalIn(answer.error);
    report(
      answer
        ? { kind: "reply", message: create(v1.PlayResponseSchema, { answer }) }
        : { kind: "end" },
    );
    return answer;
  }
}
