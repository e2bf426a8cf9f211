"""Time `vitrine bench` beside the VTK peer, on the same scenes in the same run."""

import argparse
import json
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from chart import write_chart
from PIL import Image, ImageChops, ImageFilter

SMALL, LARGE = "small.ply", "scan.ply"
SURFACES = [SMALL, LARGE, "scan.stl", "scan.obj", "assembly.glb"]
SCENES = [*SURFACES, "lines.obj", "cloud.ply"]
OF_A_MILLION = [name for name in SCENES if name not in (SMALL, "lines.obj")]
FRAME, FIRST_FRAME, MEMORY = "frame_ms_median", "first_frame_ms", "peak_rss_mb"

# Two pictures agree if they cover the same pixels, and are alike after a slight blur.
MIN_OVERLAP = 0.995
MAX_MEAN_ERROR = 0.25
# Where the peer is known to shade otherwise: the mean error allowed, and why.
KNOWN_DIFFERENCES = {
    "scan.stl": (6.0, "we compute smooth normals, VTK shows facets"),
    "assembly.glb": (2.5, "VTK tints highlights with the part's colour"),
}

Command = Sequence[str | Path]
Figures = dict[str, float]


@dataclass(frozen=True)
class Bench:
    """The two programs, and the scenes that they are given."""

    vitrine: Path
    vtk_python: Path
    shared: Path
    folder: Path
    seed: int
    scale: float
    repeats: int
    charted: dict[str, dict[str, float]] = field(default_factory=dict)

    def scene(self, name: str) -> Path:
        """The scene's file, made on first use."""
        folder = self.folder / f"seed-{self.seed}-scale-{self.scale:g}"
        if not (folder / name).exists():
            unfinished = folder / "unfinished"
            options = ["--seed", str(self.seed), "--scale", str(self.scale)]
            run([self.vtk_python, self.shared / "make_scenes.py", unfinished, name, *options])
            (unfinished / name).rename(folder / name)
        return folder / name

    def ours(self, name: str, *flags: str) -> Command:
        return [self.vitrine, "bench", self.scene(name), *flags]

    def peer(self, name: str, *flags: str) -> Command:
        return [self.vtk_python, self.shared / "vtk_peer.py", self.scene(name), *flags]

    def measure(self, *commands: Command) -> list[Figures]:
        """Each command's medians. They take turns, so that a busy spell slows them all."""
        rounds = [[json.loads(run(command)) for command in commands] for _ in range(self.repeats)]
        renderers = {report["renderer"].split()[0] for reports in rounds for report in reports}
        if len(renderers) > 1:
            sys.exit(f"The programs used different drivers: {', '.join(sorted(renderers))}")
        return [
            {
                key: statistics.median(r[key] for r in reports)
                for key in (FRAME, FIRST_FRAME, MEMORY)
            }
            for reports in zip(*rounds, strict=True)
        ]

    def first_pictures(self, name: str, *flags: str) -> tuple[Path, Path]:
        """Draws ours and the peer's. This also warms the file cache and the shader cache."""
        ours, peer = (
            self.folder / f"{name}{''.join(flags)}-{who}.png" for who in ("vitrine", "vtk")
        )
        run(self.ours(name, *flags, "--frames", "1", "--output", str(ours)))
        run(self.peer(name, *flags, "--frames", "1", "--output", str(peer)))
        return ours, peer


def run(command: Command) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{result.stderr}")
    return result.stdout


def count_lit(mask: Image.Image) -> int:
    return sum(mask.histogram()[1:])


def likeness(one: Path, other: Path, blur: int = 1) -> tuple[float, float]:
    """The silhouettes' overlap, and the mean difference within them in levels of 255."""
    pictures = [Image.open(path).convert("RGB") for path in (one, other)]
    # Drivers' rules may put a line or a point in the pixel next door.
    soft = [picture.filter(ImageFilter.BoxBlur(blur)) for picture in pictures]
    masks = [picture.convert("L") for picture in soft]
    either = count_lit(ImageChops.lighter(masks[0], masks[1]))
    if either == 0:
        return 0, 0
    levels = ImageChops.difference(soft[0], soft[1]).histogram()
    error = sum(count * (level % 256) for level, count in enumerate(levels)) / 3
    return count_lit(ImageChops.darker(masks[0], masks[1])) / either, error / either


def check_pictures(pictures: dict[str, tuple[Path, Path]]) -> bool:
    print(f"\n{'First picture':<14}{'overlap':>9}{'mean error':>12}")
    all_agree = True
    for name, (ours, peer) in pictures.items():
        overlap, error = likeness(ours, peer)
        allowed, reason = KNOWN_DIFFERENCES.get(name, (MAX_MEAN_ERROR, ""))
        agree = overlap >= MIN_OVERLAP and error <= allowed
        verdict = f"agree{reason and '; '}{reason}" if agree else f"DIFFER: see {ours} and {peer}"
        print(f"{name:<14}{overlap:>9.2%}{error:>12.2f}  {verdict}")
        all_agree &= agree
    return all_agree


def judge(target: str, figure: float, bound: float, *, at_most: bool = False) -> None:
    is_met = figure <= bound if at_most else figure >= bound
    limit = f"{'at most' if at_most else 'at least'} {bound:g}"
    print(f"{'met   ' if is_met else 'MISSED'} {target}: {figure:.3g}, {limit}")


def judge_ratios(bench: Bench, names: list[str], ratios: dict[str, list[float]]) -> None:
    for key, title in ((FRAME, "Exact frame"), (FIRST_FRAME, "First frame")):
        judge(f"{title}, mean", statistics.geometric_mean(ratios[key]), 3)
        judge(f"{title}, worst", min(ratios[key]), 2)
        bench.charted[f"{title}, times faster"] = dict(zip(names, ratios[key], strict=True))
    if "assembly.glb" in names:
        judge("Exact frame, assembly.glb", ratios[FRAME][names.index("assembly.glb")], 4)
    judge("Memory, mean", statistics.geometric_mean(ratios[MEMORY]), 0.5, at_most=True)


def print_comparison(bench: Bench, names: list[str], *flags: str) -> dict[str, tuple[Path, Path]]:
    """Prints a table, and returns each scene's two first pictures."""
    print(f"{'':<14}{'Frame, ms':>27}{'First frame, ms':>27}{'Peak memory, MB':>27}")
    titles = (f"{'vitrine':>11}{'VTK':>8}{ratio:>8}" for ratio in ("faster", "sooner", "share"))
    print(f"{'':<14}{''.join(titles)}")
    pictures = {}
    ratios: dict[str, list[float]] = {FRAME: [], FIRST_FRAME: [], MEMORY: []}
    for name in names:
        pictures[name] = bench.first_pictures(name, *flags)
        ours, peer = bench.measure(bench.ours(name, *flags), bench.peer(name, *flags))
        row = f"{name:<14}"
        for key, column in ratios.items():
            column.append(ours[key] / peer[key] if key == MEMORY else peer[key] / ours[key])
            digits = 1 if key == FRAME else 0
            row += f"{ours[key]:>11.{digits}f}{peer[key]:>8.{digits}f}{column[-1]:>7.2f}x"
        print(row, flush=True)
    means = (f"{statistics.geometric_mean(column):>26.2f}x" for column in ratios.values())
    print(f"Geometric mean{''.join(means)}")
    if not flags:
        judge_ratios(bench, names, ratios)
    return pictures


def part_scenes(bench: Bench, names: list[str]) -> bool:
    """The protocol's picture"""
    return check_pictures(print_comparison(bench, names or SCENES))


def part_edges(bench: Bench, names: list[str]) -> bool:
    """The same with --edges"""
    # VTK blends its edges into the surface, so these pictures are not expected to agree.
    print_comparison(bench, names or SURFACES, "--edges")
    return True


def moving_overlaps(bench: Bench, name: str) -> tuple[float, float]:
    """Of a moving frame's silhouette with the exact one: pixel for pixel, and within a pixel."""
    exact, moving = (bench.folder / f"{name}-{kind}.png" for kind in ("exact", "moving"))
    run(bench.ours(name, "--frames", "1", "--output", str(exact)))
    run(bench.ours(name, "--frames", "1", "--output", str(moving), "--moving"))
    return likeness(exact, moving, 0)[0], likeness(exact, moving)[0]


def part_moving(bench: Bench, names: list[str]) -> bool:
    """A frame under a dragging finger, in ms, and its silhouette's overlap with the exact one"""
    print(f"{'':<14}{'vitrine':>9}{'VTK':>8}{'faster':>9}{'overlap':>10}{'within a pixel':>16}")
    ratios, overlaps = {}, []
    for name in names or SCENES:
        strict, near = moving_overlaps(bench, name)
        ours, peer = (
            f[FRAME] for f in bench.measure(bench.ours(name, "--moving"), bench.peer(name))
        )
        ratios[name] = peer / ours
        overlaps.append(strict)
        row = f"{ours:>9.1f}{peer:>8.1f}{peer / ours:>8.1f}x{strict:>10.1%}{near:>16.1%}"
        print(f"{name:<14}{row}", flush=True)
    if large := [ratio for name, ratio in ratios.items() if name in OF_A_MILLION]:
        judge("Moving frame of a million primitives, worst", min(large), 8)
    judge("Overlap, worst", min(overlaps), 0.98)
    bench.charted["Moving frame, times faster"] = ratios
    return True


def part_tenfold(bench: Bench, names: list[str]) -> bool:
    """What ten times the size costs, as a multiple"""
    print(f"{'':<14}{'first frame':>12}{'memory':>9}{'moving frame':>14}{'overlap':>9}")
    sizes = bench, replace(bench, scale=10 * bench.scale)
    loads, memories, frames = [], [], []
    for name in names or SCENES:
        overlap = moving_overlaps(sizes[1], name)[0]
        usual, large = bench.measure(*(size.ours(name, "--moving") for size in sizes))
        loads.append(large[FIRST_FRAME] / usual[FIRST_FRAME])
        memories.append(large[MEMORY] / usual[MEMORY])
        frames.append(large[FRAME] / usual[FRAME])
        row = f"{loads[-1]:>12.1f}{memories[-1]:>9.1f}{frames[-1]:>14.1f}{overlap:>9.1%}"
        print(f"{name:<14}{row}", flush=True)
    judge("First frame, worst", max(loads), 11, at_most=True)
    judge("Memory, worst", max(memories), 11, at_most=True)
    judge("Moving frame, worst", max(frames), 2, at_most=True)
    return True


PARTS: dict[str, Callable[[Bench, list[str]], bool]] = {
    "scenes": part_scenes,
    "moving": part_moving,
    "tenfold": part_tenfold,
    "edges": part_edges,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vitrine", type=Path, required=True)
    parser.add_argument("--vtk-python", type=Path, required=True)
    parser.add_argument("--shared", type=Path, required=True, help="where the peer is")
    parser.add_argument("--folder", type=Path, required=True, help="for scenes and pictures")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=[])
    parser.add_argument("--scenes", nargs="*", choices=SCENES, default=[])
    settings = vars(parser.parse_args())
    parts, names = settings.pop("parts"), settings.pop("scenes")
    bench = Bench(**settings)
    if bench.repeats < 1:
        parser.error("--repeats must be 1 or more")

    peer = json.loads(run(bench.peer(SMALL, "--frames", "1")))
    print(f"{peer['peer']} on {peer['renderer']}")
    print(f"Seed {bench.seed}, scale {bench.scale:g}, medians of {bench.repeats}")
    passed = True
    for part in parts or PARTS:
        print(f"\n{PARTS[part].__doc__}", flush=True)
        passed &= PARTS[part](bench, names)
    if bench.charted:
        write_chart(bench.folder / "speed.svg", bench.charted)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
