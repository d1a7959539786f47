"""Writes what OpenTelemetry's SDK collected as OTLP JSON."""

import base64
import json

from google.protobuf.json_format import MessageToDict


def with_hex_ids(value):
    """OTLP's JSON differs from protobuf's in writing ids as hex."""
    if isinstance(value, list):
        return [with_hex_ids(item) for item in value]
    if not isinstance(value, dict):
        return value
    ids = ("traceId", "spanId", "parentSpanId")
    return {key: base64.b64decode(inner).hex() if key in ids else with_hex_ids(inner) for key, inner in value.items()}


def write(path, *requests):
    with open(path, "w") as file:
        for request in requests:
            if request.ByteSize():
                print(json.dumps(with_hex_ids(MessageToDict(request, use_integers_for_enums=True)), separators=(",", ":")), file=file)
