import type { DescMethod, Message } from "@bufbuild/protobuf";

/** One try at a call. */
export interface Attempt {
  method: DescMethod;
  request: Message;
  credential: string | undefined;
  /** Ends the attempt: the caller has given up, or time has run out. */
  signal: AbortSignal;
}

/** A stream that also takes requests. */
export interface Duplex extends AsyncIterable<Message> {
  /** What is sent after the attempt has ended is lost. */
  send(request: Message): void;
}

/** Carries attempts, and fails them with a `VaraqError`. Retries are the client's work. */
export interface Transport {
  call(attempt: Attempt): Promise<Message>;
  /** Yields a keep-alive as an empty message. */
  stream(attempt: Attempt): AsyncIterable<Message>;
  /** Opens the play stream. The attempt's request is its `open`. */
  play(attempt: Attempt): Duplex;
  close(): void;
}
