"""Writes inspect.eval and inspect.json, by Inspect itself. Usage: inspect_log.py FOLDER"""

import os
import shutil
import sys
import tempfile

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import includes
from inspect_ai.solver import solver, system_message, use_tools
from inspect_ai.tool import ToolDef
from shop import CUSTOMERS, RESULTS, SYSTEM, serve


def tool_named(name):
    async def execute(order: str):
        return RESULTS[name]

    return ToolDef(execute, name=name, description=name, parameters={"order": "The order."})


@solver
def customer():
    async def solve(state, generate):
        state = await generate(state)
        for text in CUSTOMERS[state.sample_id][1:]:
            state.messages.append(ChatMessageUser(content=text))
            state = await generate(state)
        return state

    return solve


folder = os.path.abspath(sys.argv[1])
os.environ.update(SHOP_BASE_URL=f"{serve()}/v1", SHOP_API_KEY="none")
with tempfile.TemporaryDirectory() as elsewhere:
    # A log would otherwise name the repository that it was made in.
    os.chdir(elsewhere)
    for form in ["eval", "json"]:
        samples = [Sample(id=name, input=says[0], target="It is refunded") for name, says in CUSTOMERS.items()]
        steps = [system_message(SYSTEM), use_tools([tool_named(name) for name in RESULTS]), customer()]
        task = Task(name="shop", dataset=samples, solver=steps, scorer=includes())
        [log] = eval(task, model="openai-api/shop/scripted", log_format=form, log_dir="logs", display="none")
        shutil.copy(log.location, f"{folder}/inspect.{form}")
