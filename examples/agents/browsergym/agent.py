"""An agent written for BrowserGym: it reads observations and gives action strings. Only `play` is ours.

pip install -r examples/agents/browsergym/requirements.txt
MODEL=NAME OPENAI_BASE_URL=URL npx witnessbox run web/crm --agent "command:python3 examples/agents/browsergym/agent.py"
"""
import os
import sys

from browsergym.core.action.highlevel import HighLevelActionSet
from browsergym.utils.obs import flatten_axtree_to_str
from openai import APIError, OpenAI

from adapter import play

if not (os.environ.get("OPENAI_BASE_URL") and os.environ.get("MODEL")):
    print("Set OPENAI_BASE_URL to the address of a model's server, and MODEL to its name.", file=sys.stderr)
    sys.exit(126)  # It cannot run, so no other trial is tried.


class Agent:
    action_set = HighLevelActionSet(["chat", "infeas", "bid", "nav"], multiaction=False)

    def __init__(self):
        self.model = OpenAI()
        self.actions = []

    def obs_preprocessor(self, obs):
        return {**obs, "axtree_txt": flatten_axtree_to_str(obs["axtree_object"])}

    def get_action(self, obs):
        sections = {
            "Chat": "\n".join(f"{message['role']}: {message['message']}" for message in obs["chat_messages"]),
            "Actions": self.action_set.describe(with_long_description=False),
            "Your actions so far": "\n".join(self.actions),
            "Error of the last one": obs["last_action_error"],
            f"The page at {obs['url']}": obs["axtree_txt"],
        }
        messages = [
            {"role": "system", "content": f"{obs['goal']}\n\nReply with your next action."},
            {"role": "user", "content": "\n\n".join(f"# {title}\n{text}" for title, text in sections.items())},
        ]
        reply = self.model.chat.completions.create(model=os.environ["MODEL"], messages=messages)
        self.actions.append(reply.choices[0].message.content or "")
        return self.actions[-1], {}


if __name__ == "__main__":
    play(Agent(), outages=APIError)
