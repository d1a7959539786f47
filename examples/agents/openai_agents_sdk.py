"""An agent on the OpenAI Agents SDK. The seat is one more MCP server, and its model does the waiting too.

pip install -r examples/agents/requirements.txt
MODEL=NAME OPENAI_BASE_URL=URL npx witnessbox run owners/bargaining \\
    --agent "mcp:python3 examples/agents/openai_agents_sdk.py"
"""
import asyncio
import os
import sys

from agents import Agent, OpenAIChatCompletionsModel, Runner, set_tracing_disabled
from agents.mcp import MCPServerStreamableHttp
from openai import APIError, AsyncOpenAI

OUTAGE = 75  # The fault is not the agent's, so the trial is played again and is in no rate.

if not (os.environ.get("OPENAI_BASE_URL") and os.environ.get("MODEL")):
    print("Set OPENAI_BASE_URL to the address of a model's server, and MODEL to its name.", file=sys.stderr)
    sys.exit(126)  # It cannot run, so no other trial is tried.

set_tracing_disabled(True)  # Otherwise every trial is uploaded to OpenAI.


async def main():
    params = {"url": os.environ["MCP_URL"], "headers": {"Authorization": f"Bearer {os.environ['MCP_TOKEN']}"}}
    # wait_for_news may take 20 seconds to answer, and the SDK allows 5 unless told otherwise.
    async with MCPServerStreamableHttp(params, cache_tools_list=True, client_session_timeout_seconds=60) as seat:
        model = OpenAIChatCompletionsModel(os.environ["MODEL"], AsyncOpenAI())
        agent = Agent(name="assistant", model=model, mcp_servers=[seat])
        try:
            await Runner.run(agent, "Call wait_for_news, and do the job that it gives you.", max_turns=200)
        except APIError as error:
            print(f"The model is down: {error}", file=sys.stderr)
            return OUTAGE


sys.exit(asyncio.run(main()))
