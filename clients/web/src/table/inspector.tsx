// Shows integrators what the page sends and receives. Tokens are left out, so that it is safe to show.

import { isMessage, toJson } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { httpRequestOf, registry, type Traffic, VaraqError } from "varaq";
import { PlayRequestSchema, PlayResponseSchema } from "varaq/v1";
import { traffic } from "../service.js";
import { useStore } from "../store.js";
import { t } from "../text/index.js";

export function Inspector() {
  const steps = useStore(traffic).filter((step) => summaryOf(step));
  return (
    <>
      <p class="faint">
        {t("inspectorAbout")}{" "}
        <a href="docs" target="_blank" rel="noopener">
          {t("apiDocs")}
        </a>
      </p>
      <div class="inspector" dir="ltr" lang="en">
        {steps.toReversed().map((step) => (
          <Step key={step.serial} step={step} />
        ))}
      </div>
    </>
  );
}

function Step({ step }: { step: Traffic }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class={step.kind} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <b>
          {step.kind === "request" || step.kind === "send" ? "→" : "←"} {step.method.name}
        </b>{" "}
        {summaryOf(step)}
      </summary>
      {isOpen && <pre>{detailOf(step)}</pre>}
    </details>
  );
}

function summaryOf(step: Traffic): string {
  switch (step.kind) {
    case "request":
      return isOnSocket(step) ? "WebSocket" : httpRequestOf(step.method, step.message).verb;
    case "send": {
      const asked = isMessage(step.message, PlayRequestSchema) && step.message.request;
      return asked && asked.case === "move" ? asked.value.move : "message";
    }
    case "reply":
      return `OK in ${Math.round(step.elapsedMs)} ms`;
    case "error":
      return step.error instanceof VaraqError ? `${step.error.name} ${step.error.rule}` : "";
    case "message": {
      if (!isMessage(step.message, PlayResponseSchema)) return "message";
      const { events } = step.message;
      const last = events.at(-1);
      return last
        ? `v${last.version} ${last.move}${events.length > 1 ? ` (${events.length} events)` : ""}`
        : "";
    }
    default:
      return "";
  }
}

function detailOf(step: Traffic): string {
  if (step.kind === "end") return "";
  if (step.kind === "error") return pretty({ message: String(step.error), ...Object(step.error) });
  if (step.kind === "send") return pretty(toJson(step.method.input, step.message));
  if (step.kind !== "request")
    return pretty(toJson(step.method.output, step.message, { registry }));
  const { verb, path, body } = httpRequestOf(step.method, step.message);
  const sent = isOnSocket(step)
    ? toJson(step.method.input, step.message)
    : body && JSON.parse(body);
  return `${verb} ${path}${sent ? `\n\n${pretty(sent)}` : ""}`;
}

function isOnSocket({ method }: Traffic): boolean {
  return method.methodKind === "bidi_streaming";
}

function pretty(json: unknown): string {
  // Whoever repeats a creation's or a join's request id gets its tokens. A move's is harmless.
  return JSON.stringify(
    json,
    function (this: object, key, value) {
      const isSecret = /Tokens?$/.test(key) || (key === "requestId" && !("move" in this));
      return isSecret ? "…" : value;
    },
    2,
  );
}
