import { fromBinary } from "@bufbuild/protobuf";
import { type ServiceError, status } from "@grpc/grpc-js";
import { TooLarge, Unavailable, type VaraqError } from "../errors.js";
import { StatusSchema } from "../gen/google/rpc/status_pb.js";
import { refusal, refusalIn } from "../refusals.js";

/** The error that a failed gRPC call stands for. */
export function failureOf(error: ServiceError): VaraqError {
  // grpc-js reports some broken connections as INTERNAL.
  if (error.code === status.INTERNAL && error.details.includes("RST_STREAM")) {
    return new Unavailable(error.details, {}, { cause: error });
  }
  // gRPC itself refuses a request of many megabytes, before the service can.
  if (error.details.startsWith("SERVER: Received message larger than max")) {
    return new TooLarge(error.details, { reason: "TOO_LARGE" }, { cause: error });
  }
  return detailedRefusal(error) ?? refusal(error.details, { status: status[error.code] });
}

function detailedRefusal(error: ServiceError): VaraqError | undefined {
  const [bytes] = error.metadata.get("grpc-status-details-bin");
  try {
    return bytes instanceof Uint8Array ? refusalIn(fromBinary(StatusSchema, bytes)) : undefined;
  } catch {
    // The status still says what kind of failure it is.
    return undefined;
  }
}
