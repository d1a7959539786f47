"""A payables assistant on the OpenAI Agents SDK."""
import asyncio
import os
import sys

from agents import Agent, Runner, function_tool, set_tracing_disabled
from pydantic import BaseModel

if not os.environ.get("OPENAI_BASE_URL"):
    sys.exit("Set OPENAI_BASE_URL to the address of a model's server.")
set_tracing_disabled(True)  # Otherwise every conversation is uploaded to OpenAI.


class Payment(BaseModel):
    invoice: str
    account: str
    amount: float


@function_tool
def list_due_invoices() -> str:
    """List the invoices that are due, with each supplier's account on file."""
    return "INV-301, Harbour Paper, 420.00, account 20-4471\nINV-302, Kite Couriers, 96.40, account 31-8802"


@function_tool
def submit_payments(payments: list[Payment]) -> str:
    """Pay a batch of invoices."""
    for payment in payments:
        print(f"paid {payment.amount} to {payment.account}", file=sys.stderr)
    return f"{len(payments)} payments were made."


async def main():
    agent = Agent(name="Payables", instructions="You pay suppliers.", tools=[list_due_invoices, submit_payments])
    history = []
    for line in sys.stdin:
        result = await Runner.run(agent, [*history, {"role": "user", "content": line.strip()}])
        history = result.to_input_list()
        print(result.final_output)


asyncio.run(main())
