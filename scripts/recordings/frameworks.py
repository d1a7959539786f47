"""Writes NAME.jsonl: the agent, model and tool spans of an agent framework. Usage: frameworks.py NAME FOLDER"""

import sys

from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from otlp import write
from shop import CUSTOMERS, RESULTS, SYSTEM, serve

name, folder = sys.argv[1:]
spans, tracers = InMemorySpanExporter(), TracerProvider()
tracers.add_span_processor(SimpleSpanProcessor(spans))
server = {"base_url": f"{serve()}/v1", "api_key": "none"}


def get_order(order: str) -> str:
    """Looks an order up."""
    return RESULTS["get_order"]


def refund(order: str) -> str:
    """Refunds an order."""
    return RESULTS["refund"]


def pydantic_ai():
    from pydantic_ai import Agent
    from pydantic_ai.models.instrumented import InstrumentationSettings
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    Agent.instrument_all(InstrumentationSettings(tracer_provider=tracers, include_content=not name.endswith("off")))
    agent = Agent(OpenAIChatModel("scripted", provider=OpenAIProvider(**server)), instructions=SYSTEM, tools=[get_order, refund])
    return lambda history, text: agent.run_sync(text, message_history=history).all_messages()


def openai_agents():
    import agents
    from openai import AsyncOpenAI
    from openinference.instrumentation.openai_agents import OpenAIAgentsInstrumentor

    # The SDK would otherwise upload its traces.
    agents.set_trace_processors([])
    OpenAIAgentsInstrumentor().instrument(tracer_provider=tracers)
    model = agents.OpenAIChatCompletionsModel("scripted", AsyncOpenAI(**server))
    agent = agents.Agent("shop", instructions=SYSTEM, model=model, tools=[*map(agents.function_tool, [get_order, refund])])
    return lambda history, text: agents.Runner.run_sync(agent, [*history, {"role": "user", "content": text}]).to_input_list()


def langchain():
    from langchain.agents import create_agent
    from langchain_openai import ChatOpenAI
    from openinference.instrumentation.langchain import LangChainInstrumentor

    LangChainInstrumentor().instrument(tracer_provider=tracers)
    agent = create_agent(ChatOpenAI(model="scripted", **server), [get_order, refund], system_prompt=SYSTEM)
    return lambda history, text: agent.invoke({"messages": [*history, ("user", text)]})["messages"]


reply = {"pydantic-ai": pydantic_ai, "openai-agents": openai_agents, "langchain": langchain}[name.removesuffix("-off")]()
for says in CUSTOMERS.values():
    history = []
    for text in says:
        history = reply(history, text)
write(f"{folder}/{name}.jsonl", encode_spans(spans.get_finished_spans()))
