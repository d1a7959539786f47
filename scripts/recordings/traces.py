"""Writes test/fixtures/recordings/NAME.jsonl: OTLP JSON from real instrumentation. Usage: traces.py NAME FOLDER"""

import contextlib
import os
import sys

import anthropic
import openai
from opentelemetry.exporter.otlp.proto.common.log_encoder import encode_logs
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.logs import LoggerProvider
from opentelemetry.sdk.logs.export import InMemoryLogRecordExporter, SimpleLogRecordProcessor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from otlp import write
from shop import CUSTOMERS, PARAMETERS, RESULTS, SYSTEM, serve

CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"
LATEST = {"OTEL_SEMCONV_STABILITY_OPT_IN": "gen_ai_latest_experimental"}
SETTINGS = {
    "genai-spans": {**LATEST, CAPTURE: "span_only"},
    "genai-events": {**LATEST, CAPTURE: "event_only", "OTEL_INSTRUMENTATION_GENAI_EMIT_EVENT": "true"},
    "genai-logs": {CAPTURE: "true"},
    "genai-spans-off": LATEST,
    "genai-logs-off": {},
    "openinference": {},
    "openinference-anthropic": {},
    "openinference-off": {"OPENINFERENCE_HIDE_INPUTS": "true", "OPENINFERENCE_HIDE_OUTPUTS": "true"},
    "openinference-text-off": {"OPENINFERENCE_HIDE_INPUT_TEXT": "true", "OPENINFERENCE_HIDE_OUTPUT_TEXT": "true"},
    "openinference-few-attributes": {"OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT": "24"},
}
name, folder = sys.argv[1:]
os.environ.update(SETTINGS[name])

spans, logs = InMemorySpanExporter(), InMemoryLogRecordExporter()
tracers, loggers = TracerProvider(), LoggerProvider()
tracers.add_span_processor(SimpleSpanProcessor(spans))
loggers.add_log_record_processor(SimpleLogRecordProcessor(logs))
if name.startswith("genai"):
    from opentelemetry.instrumentation.openai_v2 import OpenAIInstrumentor as Instrumentor
elif name.endswith("anthropic"):
    from openinference.instrumentation.anthropic import AnthropicInstrumentor as Instrumentor
else:
    from openinference.instrumentation.openai import OpenAIInstrumentor as Instrumentor
Instrumentor().instrument(tracer_provider=tracers, logger_provider=loggers)
url = serve()


def with_openai(says):
    client = openai.OpenAI(base_url=f"{url}/v1", api_key="none")
    tools = [{"type": "function", "function": {"name": tool, "parameters": PARAMETERS}} for tool in RESULTS]
    messages = [{"role": "system", "content": SYSTEM}]
    for text in says:
        messages.append({"role": "user", "content": text})
        while messages[-1]["role"] != "assistant":
            reply = client.chat.completions.create(model="scripted", messages=messages, tools=tools).choices[0].message
            messages.append(reply.model_dump(exclude_none=True))
            for call in reply.tool_calls or []:
                messages.append({"role": "tool", "tool_call_id": call.id, "content": RESULTS[call.function.name]})


def with_anthropic(says):
    client = anthropic.Anthropic(base_url=url, api_key="none")
    tools = [{"name": tool, "input_schema": PARAMETERS} for tool in RESULTS]
    messages = []
    for text in says:
        messages.append({"role": "user", "content": text})
        while messages[-1]["role"] != "assistant":
            reply = client.messages.create(model="scripted", max_tokens=99, system=SYSTEM, messages=messages, tools=tools)
            messages.append({"role": "assistant", "content": reply.content})
            for call in [block for block in reply.content if block.type == "tool_use"]:
                result = {"type": "tool_result", "tool_use_id": call.id, "content": RESULTS[call.name]}
                messages.append({"role": "user", "content": [result]})


for says in CUSTOMERS.values():
    # With content on there is no parent span, so each call is a trace of its own, and only its history links it.
    with tracers.get_tracer("shop").start_as_current_span("conversation") if name.endswith("off") else contextlib.nullcontext():
        (with_anthropic if name.endswith("anthropic") else with_openai)(says)

write(f"{folder}/{name}.jsonl", encode_spans(spans.get_finished_spans()), encode_logs(logs.get_finished_logs()))
