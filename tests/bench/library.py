"""Time libvitrine through C and FORTRAN, and print each figure beside its target."""

import argparse
import json
import operator
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

LANGUAGES = ["c", "fortran"]
RELATIONS = {"<": operator.lt, ">": operator.gt}
# OpenPHIGS's best frame for 200,000 triangles at 1080p, on one core of another machine.
OPENPHIGS_FRAME_MS = 750

Figures = dict[str, float]


@dataclass(frozen=True)
class Bench:
    program: Path
    folder: Path
    scale: float
    repeats: int

    def run(self, language: str, case: str, count: int, *prefix: str) -> Figures:
        size = str(max(round(count * self.scale), 1000))
        command = [*prefix, str(self.program), language, case, size, str(self.folder / "torus.stl")]
        # One sample a pixel, as in the protocol for model files.
        headless = {"VITRINE_SIZE": "1920x1080", "VITRINE_SAMPLES": "1"}
        result = subprocess.run(
            command, env=os.environ | headless, capture_output=True, text=True, check=False
        )
        if result.returncode != 0:
            sys.exit(f"{' '.join(command)} failed:\n{result.stderr}")
        figures: Figures = json.loads(result.stdout)
        return figures

    def measure(self, case: str, count: int, *prefix: str) -> list[Figures]:
        """Each language's medians. They take turns, so that a busy spell slows both."""
        rounds = [
            [self.run(language, case, count, *prefix) for language in LANGUAGES]
            for _ in range(self.repeats)
        ]
        return [
            {key: statistics.median(report[key] for report in reports) for key in reports[0]}
            for reports in zip(*rounds, strict=True)
        ]


def column(figures: list[Figures], key: str) -> list[float]:
    return [report[key] for report in figures]


def ratios(tops: list[float], bottoms: list[float], factor: float = 1) -> list[float]:
    return [factor * top / bottom for top, bottom in zip(tops, bottoms, strict=True)]


def show(title: str, values: list[float], target: tuple[str, float] | None = None) -> None:
    row = f"  {title:<42}{''.join(f'{value:>10.4g}' for value in values)}"
    if target:
        relation, limit = target
        met = all(RELATIONS[relation](value, limit) for value in values)
        row += f"    {relation} {limit:<5g}{'met' if met else 'MISSED'}"
    print(row, flush=True)


def fill_areas(bench: Bench) -> None:
    """A million one-triangle fill areas, and the same triangles in an STL file"""
    bench.run("c", "write-stl", 1_000_000)
    areas, stl = bench.measure("fill-areas", 1_000_000), bench.measure("stl", 1_000_000)
    show("Bytes each, in the store", column(areas, "bytes_each"), ("<", 100))
    for title, key, target in [
        ("First frame, ms", "first_frame_ms", ("<", 2)),
        ("Frame, ms", "frame_ms", ("<", 1.5)),
        ("Peak memory, MB", "peak_rss_mb", None),
    ]:
        show(title, column(areas, key))
        show("  times the STL file's", ratios(column(areas, key), column(stl, key)), target)


def network(bench: Bench) -> None:
    """A network of 100,000 structures"""
    figures = bench.measure("network", 100_000)
    whole = column(figures, "whole_ms")
    show("Preparing it whole, ms", whole)
    for title, key in [("matrix", "matrix_ms"), ("colour", "color_ms")]:
        share = ratios(column(figures, key), whole, 100)
        show(f"Replacing one {title}, % of that", share, ("<", 1))


def editing(bench: Bench) -> None:
    """Inserting or deleting in the middle of a structure"""
    short, long = bench.measure("editing", 1000), bench.measure("editing", 1_000_000)
    show("Of a thousand elements, ns", column(short, "middle_ns"))
    growth = ratios(column(long, "middle_ns"), column(short, "middle_ns"))
    show("  of a million, times that", growth, ("<", 1.5))
    show("At scattered places in a thousand, ns", column(short, "scattered_ns"))
    growth = ratios(column(long, "scattered_ns"), column(short, "scattered_ns"))
    show("  in a million, times that", growth)


def picking(bench: Bench) -> None:
    """A pick on 2 million triangles"""
    figures = bench.measure("pick", 2_000_000)
    pick = column(figures, "pick_ms")
    show("Picks while it is indexed, ms", column(figures, "index_ms"))
    show("A pick, ms", pick)
    show("  % of a frame", ratios(pick, column(figures, "frame_ms"), 100), ("<", 1))


def peer(bench: Bench) -> None:
    """200,000 triangles that fill the picture's height"""
    one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    cases: list[tuple[str, list[str], tuple[str, float] | None]] = [
        ("Frame on one core, ms", one_core, (">", 20)),
        ("On all cores", [], None),
        ("On all, with the default 4 samples", ["env", "VITRINE_SAMPLES=4"], None),
    ]
    for title, prefix, target in cases:
        frame = column(bench.measure("fill-areas", 200_000, *prefix), "frame_ms")
        show(title, frame)
        faster = [OPENPHIGS_FRAME_MS / ms for ms in frame]
        show(f"  times faster than OpenPHIGS's {OPENPHIGS_FRAME_MS}", faster, target)


def canvas(bench: Bench) -> None:
    """The canvas"""
    show("Drawing a pixel, ns", [bench.run("c", "canvas", 50_000_000)["pixel_ns"]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--folder", type=Path, required=True, help="for the STL file")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every count")
    parser.add_argument("--repeats", type=int, default=3)
    bench = Bench(**vars(parser.parse_args()))
    if bench.repeats < 1:
        parser.error("--repeats must be 1 or more")
    bench.folder.mkdir(parents=True, exist_ok=True)

    title = f"PHIGS at scale {bench.scale:g}, medians of {bench.repeats}"
    print(f"{title:<44}{'C':>10}{'FORTRAN':>10}    Target")
    for part in (fill_areas, network, editing, picking, peer, canvas):
        print(part.__doc__, flush=True)
        part(bench)


if __name__ == "__main__":
    main()
