"""Prints the slices of a trace, and fails if two of one thread overlap."""
import json
import sys

names = {}
ends = {}
for event in json.load(sys.stdin)["traceEvents"]:
    process, thread = event["pid"], (event["pid"], event["tid"])
    if event["ph"] == "M":
        key = process if event["name"] == "process_name" else thread
        names[key] = event["args"]["name"]
        continue
    start, duration = round(event["ts"] * 1000), round(event["dur"] * 1000)
    assert start >= ends.get(thread, start), event
    ends[thread] = start + duration
    print(f"{names[process]} / {names[thread]} / {event['name']}:",
          f"{event['ts']:g}+{event['dur']:g}", json.dumps(event["args"]))
