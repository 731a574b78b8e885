"""Prints a saved run of the benchmarks with made-up times for OpenMP."""
import json
import sys
from pathlib import Path

run = json.loads(Path(sys.argv[1]).read_text())
for result in run["results"]:
    ours = result["measurements"]["tornado"]
    is_grande = result["name"] in ("series", "sparse", "sor", "crypt")
    factor = 50 if is_grande else 2
    result["measurements"]["openmp"] = {**ours, "call": factor * ours["call"]}
print(json.dumps(run))
