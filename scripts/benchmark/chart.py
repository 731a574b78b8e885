"""Draws a run's speed-ups as an SVG bar chart, on a logarithmic scale."""
import math
from html import escape
from statistics import geometric_mean

from .catalog import Variant
from .process import Failure
from .results import Run
from .targets import speed_ups

WIDTH, LEFT, RIGHT, TOP, ROW = 760, 150, 60, 76, 22
STYLE = """<style>
text { font: 12px sans-serif; fill: #24292f }
.title { font-size: 15px; font-weight: bold }
.grid { stroke: #d0d7de } .level { stroke: #57606a }
.tornado { fill: #0969da } .hand { fill: #bc4c00 }
</style>"""


def text(x: float, y: float, words: str, anchor: str = "start",
         style: str = "label") -> str:
    return (f'<text class="{style}" x="{x:.1f}" y="{y:.1f}" '
            f'text-anchor="{anchor}">{escape(words)}</text>')


def diamond(x: float, y: float) -> str:
    return f'<path class="hand" d="M{x:.1f} {y - 5:.1f}l5 5-5 5-5-5z"/>'


def draw(run: Run) -> str:
    ours = speed_ups(run, *run.peers)
    if not ours:
        raise Failure("a chart needs Tornado's times and a peer's")
    hand = {result.name: ratio for result in run.results
            if (ratio := result.speed_up(*run.peers, of=Variant.OPENCL))}
    rows = [*sorted(ours.items(), key=lambda row: -row[1]),
            ("geometric mean", geometric_mean(ours.values()))]
    powers = [math.log2(ratio) for ratio in (1, *ours.values(),
                                             *hand.values())]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1
    bottom = TOP + ROW * len(rows)

    def x_of(ratio: float) -> float:
        return LEFT + ((WIDTH - LEFT - RIGHT) * (math.log2(ratio) - low)
                       / (high - low))

    rival = ("gcc -O3 -march=native -fopenmp" if run.is_cpu
             else "the faster of OpenACC and OpenMP target")
    device = next((measured.device for result in run.results
                   if (measured := result.of(Variant.TORNADO))), None)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
        f'height="{bottom + 30}" viewBox="0 0 {WIDTH} {bottom + 30}">', STYLE,
        '<rect width="100%" height="100%" fill="white"/>',
        text(12, 22, f"Speed as a multiple of {rival}", style="title"),
        text(12, 42, f"{device}, with data on the device"),
        f'<rect class="tornado" x="{LEFT}" y="54" width="14" height="10"/>',
        text(LEFT + 20, 63, "Tornado")]
    if hand:
        parts += [diamond(LEFT + 100, 59),
                  text(LEFT + 112, 63, "Hand-written OpenCL")]
    for power in range(low, high + 1):
        x = x_of(2.0**power)
        parts += [f'<path class="{"grid" if power else "level"}" '
                  f'd="M{x:.1f} {TOP}V{bottom}"/>',
                  text(x, bottom + 18, f"{2.0**power:.4g}×", "middle")]
    for index, (name, ratio) in enumerate(rows):
        y = TOP + ROW * (index + 0.5)
        start, end = sorted((x_of(1), x_of(ratio)))
        parts += [text(LEFT - 10, y + 4, name, "end"),
                  f'<rect class="tornado" x="{start:.1f}" y="{y - 7:.1f}" '
                  f'width="{end - start:.1f}" height="14"/>',
                  text(WIDTH - 8, y + 4, f"{ratio:.2f}×", "end")]
        if name in hand:
            parts.append(diamond(x_of(hand[name]), y))
    return "\n".join([*parts, "</svg>\n"])
