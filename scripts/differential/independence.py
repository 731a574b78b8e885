"""Keeps a pragma true, by listing the elements that each iteration uses."""
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from .storage import Cell

# The counters' values, from the outermost loop in.
Point = tuple[int, ...]

READ, WRITE = "read", "write"


@dataclass
class Use:
    """`kind` is READ, WRITE, or something that commutes with itself."""

    kind: str
    # For each element, the only iteration that uses it, or else None.
    owners: dict[int, Point | None]

    def conflicts_with(self, other: "Use") -> bool:
        if self.kind == other.kind != WRITE:
            return False
        return any(self.owners[at] is None
                   or self.owners[at] != other.owners[at]
                   for at in self.owners.keys() & other.owners.keys())


def owners_of(elements: Iterable[tuple[int, Point]]
              ) -> dict[int, Point | None]:
    owners: dict[int, Point | None] = {}
    for at, iteration in elements:
        if owners.setdefault(at, iteration) != iteration:
            owners[at] = None
    return owners


class Ledger:
    """The uses of arrays in one loop."""

    def __init__(self) -> None:
        self._uses: dict[Cell, list[Use]] = defaultdict(list)

    def admit(self, cell: Cell, use: Use) -> bool:
        """Records a use, unless it would make iterations dependent."""
        earlier = self._uses[cell]
        if any(use.conflicts_with(other) for other in [use, *earlier]):
            return False
        earlier.append(use)
        return True
