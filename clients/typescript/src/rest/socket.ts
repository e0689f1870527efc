// The play stream as a WebSocket, in binary frames.

import { create, fromBinary } from "@bufbuild/protobuf";
import { Unavailable, VaraqError } from "../errors.js";
import * as v1 from "../gen/index.js";
import { encode } from "../messages.js";
import { Queue } from "../queue.js";
import { refusalIn } from "../refusals.js";
import type { Attempt, Duplex } from "../transport.js";
import { foreignFailure } from "./failures.js";
import { httpRequestOf } from "./routes.js";

const NORMAL_CLOSE = 1000;

/** A browser's WebSocket or one of `ws`, whose declared types differ. */
export interface SocketLike {
  readonly readyState: number;
  close(code?: number): void;
}

export function playOverSocket(
  open: (url: string) => SocketLike,
  base: string,
  attempt: Attempt,
): Duplex {
  const { method, request, credential, signal } = attempt;
  const unsent = [encode(method.input, withToken(request as v1.PlayRequest, credential))];
  const frames = new Queue<ArrayBuffer>();
  const url = base.replace(/^http/, "ws") + httpRequestOf(method, request).path;
  const socket = open(url) as WebSocket;
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    for (const frame of unsent.splice(0)) socket.send(frame);
  };
  socket.onmessage = ({ data }) => frames.push(data);
  socket.onerror = (event) => frames.fail(failureIn(event));
  socket.onclose = ({ code }) =>
    code === NORMAL_CLOSE ? frames.end() : frames.fail(new Unavailable("the connection broke"));
  signal.addEventListener("abort", () => socket.close(NORMAL_CLOSE));

  return {
    send(message) {
      const frame = encode(method.input, message);
      if (socket.readyState === socket.OPEN) socket.send(frame);
      else unsent.push(frame);
    },

    async *[Symbol.asyncIterator]() {
      for await (const frame of frames) {
        const response = decode(frame);
        const { error, requestId } = response.answer ?? {};
        if (error && !requestId) throw refusalIn(error);
        yield response;
      }
    },
  };
}

// A browser cannot give a WebSocket a header.
function withToken({ request }: v1.PlayRequest, token = ""): v1.PlayRequest {
  const value = { ...(request.value as v1.PlayOpen), token };
  return create(v1.PlayRequestSchema, { request: { case: "open", value } });
}

// Node tells with which status a handshake was refused. A browser keeps that from the page.
function failureIn(event: Event): VaraqError {
  const { message = "", error } = event as Partial<ErrorEvent>;
  const [, status] = /server response: (\d+)/.exec(message) ?? [];
  if (status) return foreignFailure(Number(status));
  return new Unavailable("the service cannot be reached", {}, { cause: error });
}

function decode(frame: ArrayBuffer): v1.PlayResponse {
  try {
    return fromBinary(v1.PlayResponseSchema, new Uint8Array(frame), { readUnknownFields: false });
  } catch (cause) {
    throw new VaraqError("the server's reply is no PlayResponse", {}, { cause });
  }
}
