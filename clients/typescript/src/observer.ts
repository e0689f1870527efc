import type { DescMethod, Message } from "@bufbuild/protobuf";
import { Unavailable, VaraqError } from "./errors.js";

export type ConnectionState = "connected" | "reconnecting" | "disconnected";

/**
 * An attempt is a "request", then a "reply", or "message"s and an "end", or else an "error". A move
 * or a chat message on a play stream is a call of its own, whose attempts begin with "send".
 */
export type Step =
  | { kind: "request" | "send" | "reply" | "message"; message: Message }
  | { kind: "end" }
  | { kind: "error"; error: unknown; retryInMs: number | undefined };

export type Report = (step: Step) => void;

export type Traffic = Step & {
  /** The same for every step and attempt of one call. */
  callId: number;
  method: DescMethod;
  /** From 1. */
  attempt: number;
  /** Since the attempt began. */
  elapsedMs: number;
};

export interface Hooks {
  /** Sees every attempt's request, reply, stream messages and error. */
  onTraffic?: (traffic: Traffic) => void;
  /** Told when calls show that the service has come into reach, or gone out of it. */
  onConnection?: (state: ConnectionState) => void;
}

/** Tells the hooks what a client's calls are doing. */
export class Observer {
  #calls = 0;
  #connection: ConnectionState | undefined;

  constructor(private readonly hooks: Hooks) {}

  /** Returns the function to which one call reports its steps. */
  watch(method: DescMethod): Report {
    const callId = ++this.#calls;
    let attempt = 0;
    let began = 0;
    return (step) => {
      if (step.kind === "request" || step.kind === "send") {
        attempt += 1;
        began = performance.now();
      }
      const elapsedMs = performance.now() - began;
      tell(this.hooks.onTraffic, { ...step, callId, method, attempt, elapsedMs });
      const connection = connectionShownBy(step);
      if (connection && connection !== this.#connection) {
        this.#connection = connection;
        tell(this.hooks.onConnection, connection);
      }
    };
  }
}

function connectionShownBy(step: Step): ConnectionState | undefined {
  if (step.kind === "reply" || step.kind === "message") return "connected";
  if (step.kind !== "error") return undefined;
  if (step.error instanceof Unavailable) {
    return step.retryInMs === undefined ? "disconnected" : "reconnecting";
  }
  return step.error instanceof VaraqError && step.error.status ? "connected" : undefined;
}

function tell<T>(hook: ((news: T) => void) | undefined, news: T): void {
  try {
    hook?.(news);
  } catch (error) {
    // A faulty hook must not make a stored move look as if it had failed.
    console.error("a Varaq hook threw:", error);
  }
}
