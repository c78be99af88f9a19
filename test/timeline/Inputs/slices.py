"""Verifies a trace's structure, and prints its slices by launch and track."""

import json
import sys
from pathlib import Path

events = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["traceEvents"]
names = {}
ends = {}
start = 0
for event in events:
    arguments = event["args"]
    if event["ph"] == "M":
        assert event["tid"] not in names, event
        names[event["tid"]] = arguments["name"]
        continue
    # Perfetto drops slices that overlap in part.
    begin = round(event["ts"] * 1000)
    assert begin >= ends.get(event["tid"], 0), event
    ends[event["tid"]] = begin + round(event["dur"] * 1000)
    assert "estimate" in names[event["pid"]]

    first, cycles = arguments["estimated start"], arguments["estimated cycles"]
    assert abs(begin * 1.85 - first) < 1, event
    name = event["name"].encode("ascii", "backslashreplace").decode()
    if event["cat"] == "launch":
        start = first
        print(f"launch {name}: {cycles}")
        continue
    core = names[event["pid"]].split()[2]
    span = f"{first - start}..{first - start + cycles}"
    places = [ascii(arguments[k])[1:-1] for k in ("source", "set at") if k in arguments]
    print(f"core {core} {names[event['tid']]} {span} {event['cat']} {name}", *places)
