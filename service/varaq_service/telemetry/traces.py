"""OpenTelemetry traces. They cost nothing until `start` is called, and need the `otel` extra."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

_NO_SPAN = nullcontext()
_tracer: "Tracer | None" = None


def start(endpoint: str) -> Callable[[], None]:
    """Send spans to an OTLP/HTTP collector. Returns the function that flushes and stops."""
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    global _tracer
    provider = TracerProvider(resource=Resource.create({"service.name": "varaq"}))
    exporter = OTLPSpanExporter(f"{endpoint.rstrip('/')}/v1/traces", timeout=5)
    provider.add_span_processor(BatchSpanProcessor(exporter))
    _tracer = provider.get_tracer("varaq")
    return provider.shutdown


def span(name: str, headers: Mapping[str, str] | None = None) -> AbstractContextManager[object]:
    """A span under the current one, or under the caller's if its `headers` are given."""
    if _tracer is None:
        return _NO_SPAN
    from opentelemetry import propagate, trace

    if headers is None and not trace.get_current_span().is_recording():
        return _NO_SPAN  # polling would bury the traces that matter
    return _tracer.start_as_current_span(
        name,
        context=None if headers is None else propagate.extract(headers),
        kind=trace.SpanKind.INTERNAL if headers is None else trace.SpanKind.SERVER,
        # An exception's text could name a hidden card.
        record_exception=False,
        set_status_on_exception=False,
    )


def note_outcome(code: str, request_id: str, failed: bool) -> None:
    if _tracer is None:
        return
    from opentelemetry import trace

    current = trace.get_current_span()
    current.set_attributes({"varaq.code": code, "varaq.request_id": request_id})
    if failed:
        current.set_status(trace.StatusCode.ERROR)
