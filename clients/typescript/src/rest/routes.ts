import {
  type DescMethod,
  getOption,
  type JsonObject,
  type JsonValue,
  type Message,
  toJson,
} from "@bufbuild/protobuf";
import { InvalidRequest } from "../errors.js";
import { http } from "../gen/google/api/annotations_pb.js";

export interface HttpRequest {
  verb: string;
  /** With its query. */
  path: string;
  body?: string;
}

/** A request as REST carries it, by the `google.api.http` rule of its RPC. */
export function httpRequestOf(method: DescMethod, request: Message): HttpRequest {
  const { pattern, body } = getOption(method, http);
  if (!pattern.case || pattern.case === "custom" || !["", "*"].includes(body)) {
    throw new TypeError(`${method.name} has no REST route that this client can follow`);
  }
  const fields = toJson(method.input, request) as JsonObject;
  const path = pattern.value.replace(/\{(\w+)\}/g, (_, name: string) => {
    const key = method.input.fields.find((field) => field.name === name)?.jsonName ?? name;
    const segment = String(fields[key] ?? "");
    // URLs drop these segments, which would turn the call into another.
    if (["", ".", ".."].includes(segment)) {
      throw new InvalidRequest(`${name} is required`, { metadata: { field: name } });
    }
    delete fields[key];
    return encodeURIComponent(segment);
  });
  const verb = pattern.case.toUpperCase();
  if (body) return { verb, path, body: JSON.stringify(fields) };
  const query = new URLSearchParams(parameters(fields, "")).toString();
  return { verb, path: query ? `${path}?${query}` : path };
}

function parameters(value: JsonValue, name: string): string[][] {
  if (Array.isArray(value)) return value.flatMap((item) => parameters(item, name));
  if (typeof value !== "object" || value === null) return [[name, String(value)]];
  return Object.entries(value).flatMap(([key, part]) =>
    parameters(part, name ? `${name}.${key}` : key),
  );
}
