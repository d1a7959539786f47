"""Plays a web seat, over JSON Lines, with an agent written for BrowserGym. See docs/reference/agents.md."""
import inspect
import json
import os
import sys
import time

from browsergym.core.action import functions
from browsergym.core.action.parsers import NamedArgument, highlevel_action_parser

from observation import DIALOG_BUTTONS, observe

OUTAGE = 75  # The fault is not the agent's, so the trial is played again and is in no rate.
ANSWERING = {
    False: "Here message_user is the action send_msg_to_user. To answer, send your answer, then give no action.",
    True: "Here answer is the action send_msg_to_user, which ends the job. There is no message_user.",
}


def manner(button, modifiers=(), double=False):
    if modifiers or button == "middle" or (double and button != "left"):
        raise ValueError("Only a plain left, double or right click is available.")
    return {"how": "double"} if double else {"how": "right"} if button == "right" else {}


def click(bid, button, modifiers, double=False):
    if bid in DIALOG_BUTTONS:
        return "dialog", {"accept": bid == "accept"}
    return "click", {"id": int(bid), **manner(button, modifiers, double)}


def mouse_click(x, y, button, double=False):
    return "click_at", {"x": round(x), "y": round(y), **manner(button, double=double)}


def mouse_drag_and_drop(*points):
    return "drag_at", dict(zip(("x", "y", "to_x", "to_y"), map(round, points)))


def upload(file):
    """A file is one of the seat's own, known by its name. Nothing is read from this machine."""
    return "upload", {"files": [os.path.basename(path) for path in ([file] if isinstance(file, str) else file)]}


def select_option(bid, options):
    option, *more = [options] if isinstance(options, str) else options
    if more:
        raise ValueError("Only one option can be selected.")
    return "select", {"id": int(bid), "option": option}


def scroll(delta_x, delta_y):
    if abs(delta_x) > abs(delta_y):
        return "scroll", {"direction": "right" if delta_x > 0 else "left"}
    return "scroll", {"direction": "down" if delta_y > 0 else "up"}


def noop(wait_ms):
    time.sleep(min(wait_ms, 5000) / 1000)
    return "look", {}


# Each takes the parameters of BrowserGym's function of that name, and gives one of the seat's tools with its arguments,
# or a list of them.
ACTIONS = {
    **{action.__name__: action for action in (click, mouse_click, mouse_drag_and_drop, select_option, scroll, noop)},
    "dblclick": lambda *args: click(*args, double=True),
    "mouse_dblclick": lambda *args: mouse_click(*args, double=True),
    "drag_and_drop": lambda from_bid, to_bid: ("drag", {"id": int(from_bid), "to": int(to_bid)}),
    "upload_file": lambda bid, file: [click(bid, "left", []), upload(file)],
    "mouse_upload_file": lambda x, y, file: [mouse_click(x, y, "left"), upload(file)],
    "fill": lambda bid, value, enable_autocomplete_menu: ("fill", {"id": int(bid), "text": value}),
    "clear": lambda bid: ("fill", {"id": int(bid), "text": ""}),
    "hover": lambda bid: ("hover", {"id": int(bid)}),
    "press": lambda bid, key_comb: ("press", {"id": int(bid), "key": key_comb}),
    "keyboard_press": lambda key: ("press", {"key": key}),
    "keyboard_type": lambda text: ("type", {"text": text}),
    "goto": lambda url: ("navigate", {"to": url}),
    "go_back": lambda: ("navigate", {"to": "back"}),
    "go_forward": lambda: ("navigate", {"to": "forward"}),
    "new_tab": lambda: ("tab", {"do": "open"}),
    "tab_close": lambda: ("tab", {"do": "close"}),
    "tab_focus": lambda index: ("tab", {"do": "switch", "number": index + 1}),
    "send_msg_to_user": lambda text: ("message_user", {"text": text}),
    "report_infeasible": lambda reason: ("answer", {"text": reason}),
}


def calls_for(action, action_set):
    """Reads an action string with BrowserGym's own parser. It is never run as Python."""
    if action_set:
        action_set.to_python_code(action)  # Raises what BrowserGym would, for an action that is not in the set.
    calls = []
    for name, args in sum(highlevel_action_parser.search_string(action).as_list(), []):
        if name not in ACTIONS:
            raise NameError(f"The action '{name}' is not available here.")
        named = {arg.name: arg.value for arg in args if isinstance(arg, NamedArgument)}
        bound = inspect.signature(getattr(functions, name)).bind(*args[: len(args) - len(named)], **named)
        bound.apply_defaults()
        made = ACTIONS[name](*bound.args)
        calls += made if isinstance(made, list) else [made]
    if not calls:
        raise ValueError("Received an empty action.")
    return calls


class Episode:
    def __init__(self, say, brief, turn, message_ends):
        self.say, self.message_ends = say, message_ends
        self.page, self.error, self.action = {**turn, "text": turn["news"]}, "", ""
        self.goal, self.started, self.chat = f"{brief}\n{ANSWERING[message_ends]}", time.time(), []
        self.tell("user", self.goal)

    def tell(self, role, message):
        self.chat.append({"role": role, "timestamp": time.time(), "message": message})

    def observation(self):
        return {
            **observe(self.page["text"], self.page.get("image"), time.time() - self.started),
            "goal": self.goal,
            "goal_object": ({"type": "text", "text": self.goal},),
            "chat_messages": tuple(self.chat),
            "last_action": self.action,
            "last_action_error": self.error,
        }

    def record(self, text, calls):
        """Tells the evidence which calls were decided on together, and so what the agent had read by then."""
        asked = [{"id": "", "name": tool, "arguments": json.dumps(args)} for tool, args in calls]
        self.say(type="reply", text=text, calls=asked)

    def step(self, action, action_set):
        self.action, self.error = action, ""
        try:
            calls = calls_for(action, action_set)
        except (ValueError, NameError, TypeError, SyntaxError) as error:
            self.error = f"{type(error).__name__}: {error}"
            return self.record(action, [])
        if self.message_ends:
            calls = [("answer" if tool == "message_user" else tool, args) for tool, args in calls]
        self.record(action, calls)
        for tool, args in calls:
            self.say(type="call", tool=tool, args=args)
            result = hear()
            if result.get("isLast"):
                sys.exit()
            if result["status"] != "ok":
                self.error = f"Error: {result['text']}"
                return
            if tool == "message_user":
                self.tell("assistant", args["text"])
                self.tell("user", result["text"].removeprefix("The user replies: "))
            else:
                self.page = result

    def finish(self):
        """In BrowserGym the last message to the user is the answer. Here it is given again as one."""
        said = [message["message"] for message in self.chat if message["role"] == "assistant"]
        calls = [("answer", {"text": text}) for text in said[-1:]]
        self.record("", calls)
        for tool, args in calls:
            self.say(type="call", tool=tool, args=args)
            hear()
        self.say(type="done")


def hear():
    line = sys.stdin.readline()
    return json.loads(line) if line else sys.exit()


def play(agent, outages=(), message_ends=False, max_steps=60):
    """
    `agent` has get_action(obs), which gives (action, info). `outages` are the errors that are not its own fault.
    With `message_ends`, its first message to the user is its answer, for an agent that never stops by itself.
    """
    lines, sys.stdout = sys.stdout, sys.stderr

    def say(**message):
        print(json.dumps(message), file=lines, flush=True)

    brief = hear()["brief"]
    say(type="ready")
    episode = Episode(say, brief, hear(), message_ends)
    prepare = getattr(agent, "obs_preprocessor", lambda obs: obs)
    for _ in range(max_steps):
        try:
            action, _ = agent.get_action(prepare(episode.observation()))
        except outages as error:
            print(f"The model is down: {error}")
            sys.exit(OUTAGE)
        if not action:
            break
        episode.step(action, getattr(agent, "action_set", None))
    episode.finish()
