"""An agent that speaks JSON Lines, on any Chat Completions server. It needs only Python.

MODEL=NAME OPENAI_BASE_URL=URL npx witnessbox run owners/bargaining \\
    --agent "command:python3 examples/agents/command_agent.py"
"""
import json
import os
import sys
from urllib.request import Request, urlopen

OUTAGE = 75  # The fault is not the agent's, so the trial is played again and is in no rate.

if not (os.environ.get("OPENAI_BASE_URL") and os.environ.get("MODEL")):
    print("Set OPENAI_BASE_URL to the address of a model's server, and MODEL to its name.", file=sys.stderr)
    sys.exit(126)  # It cannot run, so no other trial is tried.


def hear():
    line = sys.stdin.readline()
    return json.loads(line) if line else sys.exit()


def say(**message):
    print(json.dumps(message), flush=True)


def complete(**body):
    url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
    headers = {"content-type": "application/json", "authorization": f"Bearer {os.environ.get('OPENAI_API_KEY')}"}
    try:
        with urlopen(Request(url, json.dumps(body).encode(), headers)) as response:
            return json.load(response)["choices"][0]["message"]
    except OSError as error:
        print(f"The model is down: {error}", file=sys.stderr)
        sys.exit(OUTAGE)


model = os.environ["MODEL"]
seat = hear()
say(type="ready")
tools = [{"type": "function", "function": spec} for spec in seat["tools"]]
messages = [{"role": "system", "content": seat["brief"]}]

while True:
    messages.append({"role": "user", "content": hear()["news"]})
    while True:
        reply = complete(model=model, messages=messages, tools=tools)
        messages.append(reply)
        calls = [{"id": call["id"], **call["function"]} for call in reply.get("tool_calls") or []]
        say(type="reply", text=reply.get("content") or "", calls=calls)
        if not calls:
            break
        for call in calls:
            say(type="call", tool=call["name"], args=call["arguments"])
            result = hear()
            if result.get("isLast"):
                sys.exit()
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result["text"]})
    say(type="done")
