"""Prints a profile with as many events as the runtime keeps."""
import json
import sys

with open(sys.argv[1]) as file:
    profile = json.load(file)
profile["events"] = [
    {"kind": "kernel", "start": i * 1e-5, "seconds": 1e-5, "loop": 0,
     "device": "Example GPU", "queue": 0}
    for i in range(20000)
]
profile["events_left_out"] = 980000
json.dump(profile, sys.stdout)
