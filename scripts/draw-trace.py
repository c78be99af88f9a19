#!/usr/bin/env python3
"""Draws the start of one launch on core 0 of an ASC_TRACE file, as SVG."""

import argparse
import json
from dataclasses import dataclass
from html import escape
from pathlib import Path

WIDTH, MARGIN, ROW, TOP = 900, 56, 30, 34
COLOURS = {"S": "#c9b6e4", "MTE2": "#8ec1ee", "V": "#8fd19e", "MTE3": "#f5bd7a"}
WAIT_COLOUR = "#e9e9e9"
LETTER_WIDTH = 6


@dataclass(frozen=True)
class Slice:
    pipe: str
    label: str
    is_wait: bool
    start: int
    cycles: int


def read(trace: Path, kernel: str) -> list[Slice]:
    """The slices of the kernel's first launch, in cycles from its start."""
    tracks: dict[int, str] = {}
    slices: list[Slice] = []
    origin: int | None = None
    for event in json.loads(trace.read_bytes())["traceEvents"]:
        fields = event["args"]
        if event["ph"] == "M":
            tracks[event["tid"]] = fields["name"]
        elif event["cat"] == "launch":
            if origin is not None:
                break
            if event["name"] == kernel:
                origin = fields["estimated start"]
        elif origin is not None and " core 0 " in tracks[event["pid"]]:
            is_wait = event["cat"] == "wait"
            line = fields["source"].rsplit(":", 2)[-2]
            label = event["name"] if is_wait else f"{event['name']}:{line}"
            start = fields["estimated start"] - origin
            cycles = fields["estimated cycles"]
            slices.append(Slice(tracks[event["tid"]], label, is_wait, start, cycles))
    return slices


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def draw(slices: list[Slice], title: str, cycles: int) -> str:
    pipes = list(COLOURS)
    scale = (WIDTH - MARGIN - 24) / cycles
    bottom = TOP + ROW * len(pipes)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 28}"',
        'font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(MARGIN, 20, title),
    ]
    for row, pipe in enumerate(pipes):
        parts.append(text(MARGIN - 8, TOP + ROW * row + 16, pipe, "end"))
    for piece in slices:
        if piece.start >= cycles:
            continue
        x, y = MARGIN + piece.start * scale, TOP + ROW * pipes.index(piece.pipe)
        width = min(piece.cycles, cycles - piece.start) * scale
        fill = WAIT_COLOUR if piece.is_wait else COLOURS[piece.pipe]
        parts.append(
            f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="24" fill="{fill}"'
            ' stroke="white" stroke-width="0.5"/>'
        )
        if width > LETTER_WIDTH * len(piece.label):
            parts.append(text(x + width / 2, y + 16, piece.label, "middle"))
    for tick in (cycles * step // 5 for step in range(6)):
        x = MARGIN + tick * scale
        parts.append(f'<path d="M{x:.1f} {bottom}v5" stroke="black"/>')
        parts.append(text(x, bottom + 18, str(tick), "middle"))
    return "\n".join([*parts, "</svg>"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trace", type=Path)
    parser.add_argument("kernel")
    parser.add_argument("cycles", type=int, help="how much of the launch to draw")
    arguments = parser.parse_args()
    if arguments.cycles < 1:
        parser.error("cycles must be at least 1")
    slices = read(arguments.trace, arguments.kernel)
    if not slices:
        parser.error(f"the trace has no slices of kernel '{arguments.kernel}'")
    title = f"{arguments.kernel}, core 0, in estimated cycles; waits are grey"
    print(draw(slices, title, arguments.cycles))


if __name__ == "__main__":
    main()
