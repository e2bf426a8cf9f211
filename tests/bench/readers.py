"""Time each reader beside VTK's, and again on ten times as much. Run it with VTK's Python."""

import argparse
import ctypes
import json
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from model_files import FORMATS, Format, make_surface
from vtkmodules.vtkCommonCore import vtkVersion

SMALL, LARGE, GROWTH = 5_000, 200_000, 10
LEAST_SPEED_UP = 2
# Ten times the data outgrows the caches, so linear code takes somewhat more than ten times as long.
MOST_GROWTH = 15


@dataclass(frozen=True)
class Timing:
    read_ms: float
    whole_ms: float
    peak_mb: float
    vtk_ms: float | None

    def is_fast(self) -> bool:
        return self.vtk_ms is None or self.vtk_ms >= LEAST_SPEED_UP * self.read_ms

    def columns(self) -> str:
        ours = f"{self.whole_ms:>9.2f}{self.read_ms:>8.2f}"
        if self.vtk_ms is None:
            return f"{ours}{'-':>9}{'-':>8}"
        return f"{ours}{self.vtk_ms:>9.2f}{self.vtk_ms / self.read_ms:>7.1f}x"


def time_vtk(kind: Any, path: Path, primitives: int) -> float:
    # As in read-bench: a first load has no freed memory to reuse.
    ctypes.CDLL(None).malloc_trim(0)
    start = time.perf_counter()
    reader = kind()
    reader.SetFileName(str(path))
    reader.Update()
    elapsed = time.perf_counter() - start
    if (found := reader.GetOutputDataObject(0).GetNumberOfCells()) != primitives:
        sys.exit(f"{path.name}: VTK read {found} of {primitives} primitives")
    return 1000 * elapsed


def measure(program: Path, path: Path, vtk_reader: Any, primitives: int, repeats: int) -> Timing:
    """The two take turns. The first round loads their libraries, and is not timed."""
    ours, theirs = [], []
    with subprocess.Popen(
        [program, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        for _ in range(repeats + 1):
            print(file=process.stdin, flush=True)
            answer = json.loads(next(process.stdout or iter(()), "{}"))
            if answer.get("primitives") != primitives:
                sys.exit(f"{path.name}: expected {primitives} primitives, but got {answer}")
            ours.append(answer)
            if vtk_reader:
                theirs.append(time_vtk(vtk_reader, path, primitives))
    return Timing(
        statistics.median(answer["read_ms"] for answer in ours[1:]),
        statistics.median(answer["whole_ms"] for answer in ours[1:]),
        ours[0]["peak_mb"],
        statistics.median(theirs[1:]) if theirs else None,
    )


def measure_sizes(arguments: argparse.Namespace, path: Path, kind: Format) -> list[Timing]:
    timings = []
    for size, reader, repeats in (
        (SMALL, kind.vtk_reader, 5 * arguments.repeats),
        (LARGE, kind.vtk_reader, arguments.repeats),
        (LARGE * GROWTH, None, arguments.repeats),
    ):
        surface = make_surface(size * arguments.scale, arguments.seed)
        kind.write(surface, path)
        timings.append(measure(arguments.program, path, reader, len(surface.triangles), repeats))
        path.unlink()
    return timings


def print_row(name: str, small: Timing, large: Timing, huge: Timing) -> None:
    slower, larger = huge.whole_ms / large.whole_ms, huge.peak_mb / large.peak_mb
    targets = {
        "small": small.is_fast(),
        "large": large.is_fast(),
        "linear": max(slower, larger) <= MOST_GROWTH,
    }
    missed = ", ".join(target for target, met in targets.items() if not met)
    print(
        f"{name:<12}{small.columns()}{large.columns()}{large.peak_mb:>6.0f}"
        f"{slower:>8.1f}x{larger:>7.1f}x{missed and '  MISSED: '}{missed}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, required=True, help="read-bench")
    parser.add_argument("--folder", type=Path, required=True, help="for the files")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--files", nargs="*", choices=FORMATS, default=[])
    arguments = parser.parse_args()
    if arguments.repeats < 1:
        parser.error("--repeats must be 1 or more")

    print(f"\nReaders beside those of VTK {vtkVersion.GetVTKVersion()}, in ms")
    print("'whole' adds normals, which VTK's readers leave out, to 'read'")
    print(f"Targets: {LEAST_SPEED_UP}x faster; at most {MOST_GROWTH}x for {GROWTH} times the size")
    small, large = (f"{size * arguments.scale:,.0f} primitives" for size in (SMALL, LARGE))
    print(f"{'':<12}{small:>34}{large:>40}{f'{GROWTH} times that':>17}")
    titles = f"{'whole':>9}{'read':>8}{'VTK':>9}{'faster':>8}"
    print(f"{'':<12}{titles}{titles}{'MB':>6}{'time':>9}{'memory':>8}", flush=True)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        for name in arguments.files or FORMATS:
            print_row(name, *measure_sizes(arguments, Path(folder) / name, FORMATS[name]))


if __name__ == "__main__":
    main()
