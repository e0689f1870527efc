import { fromBinary, type Message } from "@bufbuild/protobuf";
import * as grpc from "@grpc/grpc-js";
import { encode } from "../messages.js";
import type { Attempt, Transport } from "../transport.js";
import { failureOf } from "./failures.js";

const CHANNEL_OPTIONS: grpc.ChannelOptions = {
  // Spreads calls over a headless Service.
  "grpc.service_config": JSON.stringify({ loadBalancingConfig: [{ round_robin: {} }] }),
  // A tournament's export can be tens of megabytes.
  "grpc.max_receive_message_length": -1,
  "grpc.initial_reconnect_backoff_ms": 100,
  "grpc.max_reconnect_backoff_ms": 2000,
  "grpc.dns_min_time_between_resolutions_ms": 5000,
  // Without pings, retries would go down a dead connection again and again.
  "grpc.keepalive_time_ms": 10_000,
  "grpc.keepalive_timeout_ms": 10_000,
};

export interface GrpcOptions {
  /** The PEM certificates of your own authority. They turn TLS on. */
  rootCertificates?: string | Uint8Array;
  /** Options of grpc-js's channel, over this package's own. */
  channelOptions?: Record<string, string | number>;
}

/** gRPC, for Node. The address is `host:port`, or `https://host:port` for TLS. */
export function grpcTransport(address: string, options: GrpcOptions = {}): Transport {
  const { rootCertificates, channelOptions } = options;
  const roots = rootCertificates === undefined ? null : Buffer.from(rootCertificates);
  const security =
    roots || address.startsWith("https://")
      ? grpc.credentials.createSsl(roots)
      : grpc.credentials.createInsecure();
  const target = address.replace(/^https?:\/\/|\/$/g, "");
  const channel = new grpc.Client(target, security, { ...CHANNEL_OPTIONS, ...channelOptions });

  return {
    call: (attempt) =>
      new Promise((resolve, reject) => {
        const call = channel.makeUnaryRequest(...argumentsOf(attempt), (error, reply) => {
          attempt.signal.removeEventListener("abort", cancel);
          if (error) reject(failureOf(error));
          else resolve(reply as Message);
        });
        const cancel = () => call.cancel();
        attempt.signal.addEventListener("abort", cancel);
      }),

    stream: (attempt) =>
      messagesOf(channel.makeServerStreamRequest(...argumentsOf(attempt)), attempt.signal),

    play(attempt) {
      const [path, serialize, deserialize, opening, metadata] = argumentsOf(attempt);
      const call = channel.makeBidiStreamRequest(path, serialize, deserialize, metadata);
      call.write(opening);
      const send = (request: Message) => void call.write(encode(attempt.method.input, request));
      return { ...messagesOf(call, attempt.signal), send };
    },

    close: () => channel.close(),
  };
}

function messagesOf(call: grpc.ClientReadableStream<Message>, signal: AbortSignal) {
  // Cancelling emits an error, which would end the process if nothing were reading by then.
  call.on("error", () => {});
  signal.addEventListener("abort", () => call.cancel());
  return {
    async *[Symbol.asyncIterator](): AsyncGenerator<Message> {
      try {
        yield* call;
      } catch (error) {
        throw failureOf(error as grpc.ServiceError);
      }
    },
  };
}

function argumentsOf({ method, request, credential }: Attempt) {
  const metadata = new grpc.Metadata();
  if (credential) metadata.set("authorization", `Bearer ${credential}`);
  return [
    `/${method.parent.typeName}/${method.name}`,
    (bytes: Uint8Array) => Buffer.from(bytes),
    (bytes: Buffer): Message => fromBinary(method.output, bytes, { readUnknownFields: false }),
    // Left to grpc-js, a value that does not fit its field would fail as INTERNAL.
    encode(method.input, request),
    metadata,
  ] as const;
}
