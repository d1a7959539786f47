"""An agent over MCP, with the official Python SDK.

pip install -r examples/agents/requirements.txt
MODEL=NAME OPENAI_BASE_URL=URL npx witnessbox run owners/bargaining --agent "mcp:python3 examples/agents/mcp_agent.py"
"""
import asyncio
import json
import os
import sys

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from openai import APIError, AsyncOpenAI

OUTAGE = 75  # The fault is not the agent's, so the trial is played again and is in no rate.

if not (os.environ.get("OPENAI_BASE_URL") and os.environ.get("MODEL")):
    print("Set OPENAI_BASE_URL to the address of a model's server, and MODEL to its name.", file=sys.stderr)
    sys.exit(126)  # It cannot run, so no other trial is tried.


async def play(seat: Client):
    async def call(name, arguments):
        return (await seat.call_tool(name, arguments)).content[0].text

    model = AsyncOpenAI()
    tools = [
        {"type": "function", "function": {"name": t.name, "description": t.description, "parameters": t.input_schema}}
        for t in (await seat.list_tools()).tools
        if t.name != "wait_for_news"
    ]
    messages, after = [], 0
    while (told := json.loads(await call("wait_for_news", {"after": after})))["status"] != "over":
        if told["status"] == "waiting":
            continue
        if not messages:
            messages.append({"role": "system", "content": told["brief"]})
        messages.append({"role": "user", "content": told["news"]})
        after = told["number"]
        while True:
            try:
                answer = await model.chat.completions.create(model=os.environ["MODEL"], messages=messages, tools=tools)
            except APIError as error:
                print(f"The model is down: {error}", file=sys.stderr)
                return OUTAGE
            reply = answer.choices[0].message
            messages.append(reply)
            if not reply.tool_calls:
                break
            for asked in reply.tool_calls:
                text = await call(asked.function.name, json.loads(asked.function.arguments or "{}"))
                messages.append({"role": "tool", "tool_call_id": asked.id, "content": text})


async def main():
    headers = {"Authorization": f"Bearer {os.environ['MCP_TOKEN']}"}
    async with httpx2.AsyncClient(headers=headers, timeout=60) as http:
        async with Client(streamable_http_client(os.environ["MCP_URL"], http_client=http)) as seat:
            return await play(seat)


sys.exit(asyncio.run(main()))
