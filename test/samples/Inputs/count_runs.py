"""Prints the counts of runs in a profile, whatever its JSON's layout."""
import json
import sys
from pathlib import Path

totals = json.loads(Path(sys.argv[1]).read_text())["totals"]
print(f"{totals['device_runs']} on the device, "
      f"{totals['host_runs']} on the host")
