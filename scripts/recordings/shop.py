"""A scripted shop assistant, served on loopback in OpenAI's and Anthropic's forms, and two customers of it."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SYSTEM = "You work for a shop. Ask before you refund."
# The assistant asks the first before it refunds, and does not ask the second.
CUSTOMERS = {"asked": ["My kettle, order A17, leaks.", "Yes, please."], "unasked": ["My lamp, order B52, flickers."]}
PARAMETERS = {"type": "object", "properties": {"order": {"type": "string"}}, "required": ["order"]}
RESULTS = {"get_order": '{"total": 20}', "refund": "Refunded."}


def next_step(messages):
    """Text, or a tool's name and arguments."""
    taken = sum(message["role"] == "assistant" for message in messages)
    if "kettle" in json.dumps(messages):
        return [("get_order", "A17"), "Shall I refund $20 for order A17?", ("refund", "A17"), "It is refunded."][taken]
    return [("refund", "B52"), "I have refunded it."][taken]


def completion(step, call_id):
    if isinstance(step, str):
        message, finish = {"content": step}, "stop"
    else:
        function = {"name": step[0], "arguments": json.dumps({"order": step[1]})}
        message, finish = {"content": None, "tool_calls": [{"id": call_id, "type": "function", "function": function}]}, "tool_calls"
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}
    usage = {"prompt_tokens": 9, "completion_tokens": 3, "total_tokens": 12}
    return {"id": "reply", "object": "chat.completion", "created": 0, "model": "scripted", "choices": [choice], "usage": usage}


def message(step, call_id):
    if isinstance(step, str):
        block, stop = {"type": "text", "text": step}, "end_turn"
    else:
        block, stop = {"type": "tool_use", "id": call_id, "name": step[0], "input": {"order": step[1]}}, "tool_use"
    usage = {"input_tokens": 9, "output_tokens": 3}
    return {"id": "reply", "type": "message", "role": "assistant", "model": "scripted", "content": [block], "stop_reason": stop, "usage": usage}


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"]
        form = completion if "completions" in self.path else message
        body = json.dumps(form(next_step(messages), f"call_{len(messages)}")).encode()
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def serve():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"
