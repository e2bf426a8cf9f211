"""Time 100 thumbnails from one `vitrine render` beside the same loop in VTK."""

import argparse
import math
import shutil
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

from compare import SMALL, Bench, Command, count_lit, judge, run
from PIL import Image

COUNT = 100
SHAPES = 5
SIDE = 256
# Both draw a model in this look, so that neither has less shading to do.
LOOK = "--lights headlight --color 1,1,1 --background 0,0,0 --ambient 0.2 --diffuse 0.8"
HIGHLIGHT = "--specular 0.5 --specular-power 50 --half-vector --azimuth 0"


def make_inputs(bench: Bench, folder: Path) -> list[Path]:
    shapes = [replace(bench, seed=bench.seed + i).scene(SMALL) for i in range(SHAPES)]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    inputs = [folder / f"{i:03}.ply" for i in range(COUNT)]
    for i, path in enumerate(inputs):
        path.symlink_to(shapes[i % SHAPES].resolve())
    return inputs


def time_whole(command: Command) -> float:
    start = time.perf_counter()
    run(command)
    return time.perf_counter() - start


def count_pictures(folder: Path) -> int:
    """Those of the right size that show something."""
    pictures = (Image.open(path).convert("RGB") for path in folder.glob("*.png"))
    return sum(p.size == (SIDE, SIDE) and p.getbbox() is not None for p in pictures)


def count_covered(folder: Path) -> int:
    first = sorted(folder.glob("*.png"))[:SHAPES]
    return sum(count_lit(Image.open(path).convert("L")) for path in first)


def compare(bench: Bench, inputs: list[Path], samples: int) -> float:
    """How many times faster vitrine is."""
    ours, peer = (inputs[0].parent / f"{who}-{samples}" for who in ("vitrine", "vtk"))
    peer.mkdir()
    flags = f"--size {SIDE}x{SIDE} --samples {samples} {LOOK} {HIGHLIGHT}".split()
    render: Command = [bench.vitrine, "render", *inputs, "-o", f"{ours}/", *flags]
    script = Path(__file__).with_name("thumbnails_vtk.py")
    loop: Command = [bench.vtk_python, script, str(SIDE), str(samples)]
    # This warms the caches, and finds the zoom at which VTK's models are as large as ours.
    run(render)
    run([*loop, "1", peer, *inputs[:SHAPES]])
    zoom = math.sqrt(count_covered(ours) / count_covered(peer))
    turns = [
        (time_whole(render), float(run([*loop, str(zoom), peer, *inputs])))
        for _ in range(bench.repeats)
    ]
    if any(count_pictures(folder) != COUNT for folder in (ours, peer)):
        sys.exit(f"Some pictures in {ours} or {peer} are missing or blank")
    our_time, peer_time = (statistics.median(times) for times in zip(*turns, strict=True))
    print(
        f"{samples:>8}{our_time:>10.2f}{peer_time:>8.2f}{peer_time / our_time:>8.1f}x", flush=True
    )
    return float(peer_time / our_time)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--vitrine", "--vtk-python", "--shared", "--folder"):
        parser.add_argument(name, type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    bench = Bench(**vars(parser.parse_args()))
    inputs = make_inputs(bench, bench.folder / "thumbnails")

    print(f"\n{COUNT} thumbnails of {SIDE}x{SIDE}, from model files to PNG files, in seconds")
    print(f"{'samples':>8}{'vitrine':>10}{'VTK':>8}{'faster':>9}")
    judge("Thumbnails, worst", min(compare(bench, inputs, samples) for samples in (1, 4)), 3)


if __name__ == "__main__":
    main()
