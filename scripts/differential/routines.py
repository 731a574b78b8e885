"""What the writers of single marked loops hand back."""
from dataclasses import dataclass, field

PARALLEL = "#pragma tornado parallel"


@dataclass
class Routine:
    """The body of a function, whose name its one marked loop takes."""

    lines: list[str]
    # What it needs at file scope.
    types: list[str] = field(default_factory=list)
    # Reasons for the host that are fair for this loop, though not for all.
    excuses: list[str] = field(default_factory=list)
