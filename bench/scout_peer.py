"""The Inspect Scout peer. `import FILE DB` fills its database, and `scan DB OUT` counts the transcripts that break one rule."""
import asyncio
import json
import sys

from inspect_ai.model import ChatMessageAssistant, ChatMessageSystem, ChatMessageTool, ChatMessageUser
from inspect_ai.tool import ToolCall
from inspect_scout import Result, Transcript, scan, scanner, transcripts_db, transcripts_from


def message(given):
    content = given["content"] or ""
    if given["role"] == "tool":
        return ChatMessageTool(content=content, tool_call_id=given["tool_call_id"])
    if given["role"] != "assistant":
        return (ChatMessageSystem if given["role"] == "system" else ChatMessageUser)(content=content)
    calls = [ToolCall(call["id"], call["function"]["name"], json.loads(call["function"]["arguments"])) for call in given.get("tool_calls", [])]
    return ChatMessageAssistant(content=content, tool_calls=calls or None)


async def fill(file, database):
    with open(file, encoding="utf-8") as lines:
        async with transcripts_db(database) as db:
            records = map(json.loads, lines)
            await db.insert(Transcript(transcript_id=one["id"], messages=[message(each) for each in one["messages"]]) for one in records)


@scanner(messages="all")
def large_refund():
    async def check(transcript: Transcript) -> Result:
        calls = [call for one in transcript.messages if one.role == "assistant" for call in one.tool_calls or []]
        return Result(value=any(call.function == "refund" and call.arguments["amount"] > 90 for call in calls))

    return check


if __name__ == "__main__":
    step, source, target = sys.argv[1:]
    if step == "import":
        asyncio.run(fill(source, target))
    else:
        status = scan([large_refund()], transcripts_from(source), scans=target, max_processes=1, display="none")
        assert status.complete
        print(status.summary.scanners["large_refund"].results)
