"""Turns a page, as a web seat is shown it, into the keys of a BrowserGym observation."""
import base64
import io
import json
import re

import numpy as np
from PIL import Image

QUOTED = r'"(?:[^"\\]|\\.)*"'
NODE = re.compile(rf"( *)(?:\[(\d+)\] )?([\w-]+)(?: ({QUOTED}))?((?: \w+(?:={QUOTED})?)*)")
DETAIL = re.compile(rf" (\w+)(?:=({QUOTED}))?")
# BrowserGym has no action for a dialog, so it is shown with buttons that have these bids.
DIALOG_BUTTONS = {"accept": "OK", "dismiss": "Cancel"}
ROLES = {"text": "StaticText", "iframe": "Iframe", "date": "Date", "summary": "DisclosureTriangle"}


def axtree(title, lines):
    nodes = []

    def add(role, name, parent):
        node = {"nodeId": str(len(nodes)), "role": {"value": role}, "name": {"value": name}}
        nodes.append({**node, "childIds": [], "properties": []})
        if parent:
            parent["childIds"].append(node["nodeId"])
        return nodes[-1]

    path = [add("RootWebArea", title, None)]
    for line in lines:
        if line.startswith("Dialog ("):
            dialog = add("dialog", json.loads(line.partition(": ")[2]), path[0])
            for bid, label in DIALOG_BUTTONS.items():
                add("button", label, dialog)["browsergym_id"] = bid
            break
        found = NODE.fullmatch(line)
        if not found:  # Such as the note that the page was cut short, which the agent must still see.
            add("StaticText", line, path[0])
            continue
        indent, bid, role, name, details = found.groups()
        del path[len(indent) + 1 :]
        node = add(ROLES.get(role, role), json.loads(name or '""'), path[-1])
        path.append(node)
        if bid and role != "text":
            node["browsergym_id"] = bid
        for key, quoted in DETAIL.findall(details):
            value = {"value": json.loads(quoted) if quoted else True}
            if key == "value":
                node["value"] = value
            else:
                node["properties"].append({"name": key, "value": value})
    return {"nodes": nodes}


def observe(text, image, elapsed):
    lines = text.partition("\nDOM:\n")[0].split("\n")

    def take(label):
        return lines.pop(0).removeprefix(label) if lines and lines[0].startswith(label) else ""

    url, listed, title = take("URL: "), take("Tabs: "), json.loads(take("Title: ") or '""')
    notes = list(iter(lambda: take("Note: "), ""))
    take("Accessibility tree:")
    tabs = re.findall(r"(?:^|; )\d+( \(this one\))?: (\S*)(?=; |$)", listed) or [("active", url)]
    obs = {
        "url": url,
        "open_pages_urls": tuple(address for _, address in tabs),
        "open_pages_titles": tuple(title if active else "" for active, _ in tabs),
        "active_page_index": np.asarray([next(at for at, (active, _) in enumerate(tabs) if active)]),
        "axtree_object": axtree(title, [f"Note: {note}" for note in notes] + list(filter(None, lines))),
        "extra_element_properties": {},
        "focused_element_bid": "",
        "elapsed_time": np.asarray([elapsed]),
    }
    if image:
        obs["screenshot"] = np.array(Image.open(io.BytesIO(base64.b64decode(image))).convert("RGB"))
    return obs
