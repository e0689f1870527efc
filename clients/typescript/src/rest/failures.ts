import { RateLimited, TooLarge, Unavailable, VaraqError } from "../errors.js";
import { refusal } from "../refusals.js";

interface Detail {
  "@type"?: string;
  reason?: string;
  metadata?: Record<string, string>;
  retryDelay?: string;
}

// The answers of a proxy or balancer, which have no body of the API's.
const BY_HTTP_STATUS: Record<number, typeof VaraqError> = {
  408: Unavailable,
  413: TooLarge,
  429: RateLimited,
  502: Unavailable,
  503: Unavailable,
  504: Unavailable,
};

/** The error that a failed response, or a stream's `failure` event, stands for. */
export function failureOf(body: string, response: Response): VaraqError {
  const asked = Math.max(0, Number(response.headers.get("retry-after")) * 1000 || 0);
  const error = statusIn(body);
  if (!error) return foreignFailure(response.status, asked);
  const details = Array.isArray(error.details) ? error.details : [];
  const detail = (type: string) => details.find((each) => each["@type"]?.endsWith(`/${type}`));
  const { reason, metadata } = detail("google.rpc.ErrorInfo") ?? {};
  const delay = detail("google.rpc.RetryInfo")?.retryDelay;
  const retryAfterMs = delay ? Number.parseFloat(delay) * 1000 : asked;
  return refusal(error.message ?? "", { status: error.status, reason, metadata, retryAfterMs });
}

/** The error for an HTTP status that comes with no body of the API's. */
export function foreignFailure(status: number, retryAfterMs = 0): VaraqError {
  const Kind = BY_HTTP_STATUS[status] ?? VaraqError;
  return new Kind(`the server answered HTTP ${status}`, { retryAfterMs });
}

function statusIn(body: string): { status: string; message?: string; details?: Detail[] } | null {
  try {
    const { error } = JSON.parse(body);
    return typeof error.status === "string" ? error : null;
  } catch {
    return null;
  }
}
