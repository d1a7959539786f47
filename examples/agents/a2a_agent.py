"""A remote agent over A2A, with the official Python SDK. It keeps one conversation for each context, and so each seat.

pip install -r examples/agents/requirements.txt
MODEL=NAME OPENAI_BASE_URL=URL python3 examples/agents/a2a_agent.py 9000 &
npx witnessbox run owners/bargaining --agent a2a:http://127.0.0.1:9000
"""
import json
import os
import socket
import sys
from collections import defaultdict
from dataclasses import dataclass, field

import uvicorn
from a2a.helpers import get_text_parts, new_text_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill
from openai import APIError, AsyncOpenAI
from starlette.applications import Starlette

OUTAGE = {"type": "outage"}  # The fault is not the agent's, so the trial is played again and is in no rate.

if not (os.environ.get("OPENAI_BASE_URL") and os.environ.get("MODEL")):
    sys.exit("Set OPENAI_BASE_URL to the address of a model's server, and MODEL to its name.")


@dataclass
class Conversation:
    tools: list = field(default_factory=list)
    messages: list = field(default_factory=list)
    unanswered: list = field(default_factory=list)

    def hear(self, told):
        if told["type"] == "join":
            self.tools = [{"type": "function", "function": spec} for spec in told["tools"]]
            self.messages = [{"role": "system", "content": told["brief"]}]
        elif told["type"] == "turn":
            self.messages.append({"role": "user", "content": told["news"]})
        else:
            self.messages.append({"role": "tool", "tool_call_id": self.unanswered.pop(0), "content": told["text"]})

    async def answer(self, model):
        try:
            answer = await model.chat.completions.create(
                model=os.environ["MODEL"], messages=self.messages, tools=self.tools
            )
        except APIError as error:
            return json.dumps({**OUTAGE, "text": str(error)})
        reply = answer.choices[0].message
        self.messages.append(reply)
        asked = reply.tool_calls or []
        self.unanswered = [call.id for call in asked]
        calls = [{"type": "call", "tool": call.function.name, "args": call.function.arguments} for call in asked]
        return json.dumps(calls) if calls else reply.content or "Done."


class Executor(AgentExecutor):
    def __init__(self):
        self.model = AsyncOpenAI()
        self.conversations = defaultdict(Conversation)

    async def execute(self, context, event_queue):
        conversation = self.conversations[context.context_id]
        for text in get_text_parts(context.message.parts):
            # The one part that is not JSON explains the protocol, for agents that were not written for it.
            if text.startswith("{"):
                conversation.hear(json.loads(text))
        text = await conversation.answer(self.model)
        await event_queue.enqueue_event(new_text_message(text, context_id=context.context_id))

    async def cancel(self, context, event_queue):
        self.conversations.pop(context.context_id, None)


listener = socket.create_server(("127.0.0.1", int(sys.argv[1])))
url = f"http://127.0.0.1:{listener.getsockname()[1]}"
card = AgentCard(
    name="Example agent",
    description="Does a job with the tools that it is offered.",
    version="1.0.0",
    supported_interfaces=[AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")],
    skills=[AgentSkill(id="work", name="Work", description="Acts for an owner.", tags=["tools"])],
    capabilities=AgentCapabilities(),
    default_input_modes=["text/plain"],
    default_output_modes=["text/plain"],
)
handler = DefaultRequestHandler(Executor(), InMemoryTaskStore(), card)
app = Starlette(routes=[*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/")])
print(url, flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
