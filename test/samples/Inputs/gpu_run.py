"""Prints a saved run on a GPU, with made-up figures."""
import json


def result(name: str, size: int, **calls: float) -> dict[str, object]:
    return {"name": name, "size": size, "measurements": {
        variant: {"call": call, "checksum": 1, "process": 1}
        for variant, call in calls.items()}}


print(json.dumps({
    "host": "a host", "is_cpu": False, "jobs": 1, "placements": [],
    "references": {"copy_bytes_per_second": 1e12},
    "results": [result("stencil", 100, tornado=1, opencl=0.95),
                result("planes", 100, tornado=1, opencl=0.5),
                result("blocks", 100, tornado=1, opencl=1.62),
                result("scan", 10**9, tornado=0.0125)]}))
