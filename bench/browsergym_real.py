"""The peer for real.js: the same actions in BrowserGym. Prints its times, and what an agent would be sent, as JSON."""
import json
import sys
import time
from importlib.metadata import version

from browsergym.core.action.highlevel import HighLevelActionSet
from browsergym.core.env import BrowserEnv
from browsergym.core.task import OpenEndedTask
from browsergym.utils.obs import flatten_axtree_to_str
from playwright.sync_api import BrowserType

HOST = "git.ferrow.test"
with open(sys.argv[1]) as file:
    plan = json.load(file)

# BrowserGym starts a second browser for its chat window, and has no setting for where that one is.
launch = BrowserType.launch
rules = ["--no-proxy-server", f"--host-resolver-rules=MAP {HOST} 127.0.0.1:{plan['port']}, MAP * ~NOTFOUND"]
BrowserType.launch = lambda self, **options: launch(
    self, **{**options, "executable_path": plan["chromium"], "args": [*(options.get("args") or []), *rules]}
)

actions = HighLevelActionSet(["chat", "bid", "nav", "tab"], multiaction=False)
env = BrowserEnv(
    OpenEndedTask,
    {"start_url": f"http://{HOST}/"},
    viewport={"width": 1280, "height": 720},
    slow_mo=0,
    timeout=30_000,
    pre_observation_delay=plan["delay"],
    # Its actions give up after 500 ms, which a real page can take to load.
    action_mapping=lambda action: actions.to_python_code(action).replace("timeout=500", "timeout=30_000"),
    pw_context_kwargs={"storage_state": {"cookies": plan["cookies"]}},
)
pages, done, times = [], [], []


def timed(work):
    started = time.perf_counter()
    observation = work()[0]
    pages.append(f"{observation['url']}\n{flatten_axtree_to_str(observation['axtree_object'])}")
    times.append((time.perf_counter() - started) * 1000)
    assert not observation["last_action_error"], observation["last_action_error"]
    return observation


def call_for(action, nodes):
    if "to" in action:
        return f"goto({action['to']!r})"
    wanted = (action["role"], action["name"])
    named = [n for n in nodes if (n.get("role", {}).get("value"), n.get("name", {}).get("value", "").strip()) == wanted]
    assert named, f"{wanted} is not in {pages[-1]}"
    bid = named[-1]["browsergym_id"]
    return f"fill({bid!r}, {action['text']!r})" if "text" in action else f"click({bid!r})"


seen = timed(env.reset)
for action in plan["actions"]:
    done.append(call_for(action, seen["axtree_object"]["nodes"]))
    seen = timed(lambda: env.step(done[-1]))
env.close()

# BrowserGym leaves the prompt to the agent. Both of these put what does not change first, which suits a cache.
start = f"{actions.describe(with_long_description=False, with_examples=True)}\n{plan['brief']}"
latest = ["\n".join([start, *done[:at], page]) for at, page in enumerate(pages)]
kept = ["\n".join([start, *(f"{a}\n{b}" for a, b in zip(pages, done[:at])), page]) for at, page in enumerate(pages)]
print(json.dumps({"reset": times[0], "step": times[1:], "latest": latest, "kept": kept, "version": version("browsergym-core")}))
