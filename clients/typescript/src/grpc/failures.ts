import { fromBinary } from "@bufbuild/protobuf";
import { anyUnpack, durationMs } from "@bufbuild/protobuf/wkt";
import { type ServiceError, status } from "@grpc/grpc-js";
import { type ErrorDetails, Unavailable, type VaraqError } from "../errors.js";
import { ErrorInfoSchema, RetryInfoSchema } from "../gen/google/rpc/error_details_pb.js";
import { StatusSchema } from "../gen/google/rpc/status_pb.js";
import { refusal } from "../refusals.js";

/** The error that a failed gRPC call stands for. */
export function failureOf(error: ServiceError): VaraqError {
  // grpc-js reports some broken connections as INTERNAL.
  if (error.code === status.INTERNAL && error.details.includes("RST_STREAM")) {
    return new Unavailable(error.details, {}, { cause: error });
  }
  return refusal(error.details, { status: status[error.code], ...detailsOf(error) });
}

function detailsOf(error: ServiceError): ErrorDetails {
  const [bytes] = error.metadata.get("grpc-status-details-bin");
  if (!(bytes instanceof Uint8Array)) return {};
  try {
    const { details } = fromBinary(StatusSchema, bytes);
    const info = details.map((detail) => anyUnpack(detail, ErrorInfoSchema)).find(Boolean);
    const retry = details.map((detail) => anyUnpack(detail, RetryInfoSchema)).find(Boolean);
    const retryAfterMs = retry?.retryDelay && durationMs(retry.retryDelay);
    return { reason: info?.reason, metadata: info?.metadata, retryAfterMs };
  } catch {
    // The status still says what kind of failure it is.
    return {};
  }
}
