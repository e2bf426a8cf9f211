"""Print what each feature costs for each item, through each interface, at two sizes."""

import argparse
import json
import os
import resource
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import samples
from compare import judge, run

from script import headless

INTERFACES = ["file", "script", "socket", "C", "FORTRAN"]
MODES = [
    *(f"--shading {name.replace('_', '-')}" for name in [*samples.SHADINGS, "pbr"]),
    "--representation wireframe",
    "--representation points",
    "--edges",
    "--opacity 0.5",
    "--lights studio",
    "--samples 4",
]
# Work that is quadratic shows as 10. Caches and noise account for up to this.
MAX_GROWTH = 2
# A run with so few items stands for the cost of starting.
FEW = 100
FRAMES, POSES = 6, 20
SMALL_PICTURE = ["--size=640x360", "--samples=1"]

Job = Callable[[int], float]
"""Given a count of items, the seconds of processor time that they take."""
Writer = Callable[[Path, int], object]
Statements = Callable[[int], list[str]]


@dataclass(frozen=True)
class Row:
    feature: str
    item: str
    count: int
    jobs: dict[str, Job]


def size_flag(pixels: int) -> str:
    side = samples.side_for(pixels)
    return f"--size={side}x{side}"


def seconds_of(action: Callable[[], object]) -> float:
    """The processor time of the programs that it runs."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    action()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def beyond_start(job: Job, few: int = FEW) -> Job:
    """Leaves out what does not depend on the count. The first run fills the shader cache."""
    starts: list[float] = []
    counts: list[int] = []

    def net(count: int) -> float:
        # A count that is asked for again is in doubt, and so is the start.
        counts.append(count)
        while len(starts) < 1 + counts.count(count):
            starts.append(job(few))
        return (job(count) - min(starts)) * count / max(count - few, 1)

    return net


@dataclass(frozen=True)
class Jobs:
    """Makes the job that reaches a feature through one interface."""

    vitrine: Path
    program: Path
    folder: Path
    written: set[Path] = field(default_factory=set)

    def input(self, name: str, write: Writer) -> Callable[[int], Path]:
        def path_of(count: int) -> Path:
            path = self.folder / f"{count}-{name}"
            if path not in self.written:
                write(path, count)
                self.written.add(path)
            return path

        return path_of

    def call(self, language: str, case: str, count: int, path: Path) -> dict[str, float]:
        figures: dict[str, float] = json.loads(
            run([self.program, language.lower(), case, str(count), path])
        )
        return figures

    def library(self, case: str, source: Callable[[int], Path] | None = None) -> dict[str, Job]:
        def job(language: str, count: int) -> float:
            path = source(count) if source else self.folder / "scratch"
            return self.call(language, case, count, path)["ms"] / 1000

        return {name: beyond_start(partial(job, name)) for name in ("C", "FORTRAN")}

    def command(self, *words: str | Path) -> float:
        return seconds_of(lambda: run([self.vitrine, *words]))

    def render(self, path: Path, *flags: str) -> float:
        return self.command("render", path, "-o", self.folder / "out.png", *SMALL_PICTURE, *flags)

    def file(self, source: Callable[[int], Path], *flags: str, few: int = FEW) -> Job:
        return beyond_start(lambda count: self.render(source(count), *flags), few)

    def frame(self, source: Callable[[int], Path], flags: str) -> Job:
        def job(count: int) -> float:
            bench = partial(self.command, "bench", source(count), *flags.split(), "--frames")
            once = min(bench("1"), bench("1"))
            return (bench(str(1 + FRAMES)) - once) / FRAMES

        return job

    def script(self, statements: Statements) -> Job:
        def job(count: int) -> float:
            path = self.folder / "scratch.lymb"
            path.write_text("\n".join(statements(count)))
            return self.render(path)

        return beyond_start(job)

    def converse(self, statements: list[str], *flags: str) -> float:
        """Each is answered before the next is sent."""
        path = self.folder / "start.lymb"
        path.write_text(
            "cube_modeller new: speck; actor new: mark modeller=speck position=(0,0,-1);"
        )

        def talk() -> None:
            with headless(self.vitrine, path, *SMALL_PICTURE, *flags) as ask:
                for statement in [*statements, "renderer render!;"]:
                    ask(statement + "\n")

        return seconds_of(talk)

    def language(self, statements: Statements) -> dict[str, Job]:
        def send(count: int) -> float:
            lines = statements(count)
            starts = range(0, len(lines), 1 + len(lines) // 4)
            return self.converse([f"{{ {' '.join(lines[i : i + starts.step])} }}" for i in starts])

        return {"script": self.script(statements), "socket": beyond_start(send)}

    def model(self, source: Callable[[int], Path]) -> dict[str, Job]:
        scripted = self.language(lambda count: samples.reader_statements(source(count)))
        return {"file": self.file(source)} | scripted | self.library("model", source)

    def poses(self, source: Callable[[int], Path]) -> dict[str, Job]:
        def play(path: Path, poses: int) -> float:
            return self.render(path, "--frames", str(poses), "--fps", str(2 * POSES), "--raw")

        def scripted(count: int, poses: int) -> float:
            path = self.folder / "scratch.lymb"
            path.write_text("\n".join([*samples.reader_statements(source(count)), "r play!;"]))
            return play(path, poses)

        def send(count: int, poses: int) -> float:
            moves = [f"{{ r clip_time={i / POSES / 2}; renderer render!; }}" for i in range(poses)]
            return self.converse(samples.reader_statements(source(count)) + moves)

        def each(timed: Callable[[int, int], float]) -> Job:
            return beyond_start(lambda n: (timed(n, 1 + POSES) - timed(n, 1)) / POSES)

        file = each(lambda count, poses: play(source(count), poses))
        return {"file": file, "script": each(scripted), "socket": each(send)}

    def pixels(self, source: Path, *flags: str) -> Job:
        return beyond_start(lambda count: self.render(source, size_flag(count), *flags))

    def screenshot(self, source: Path) -> Job:
        statements = [*samples.reader_statements(source), 'viewer screenshot: "shot.png";']
        return beyond_start(lambda count: self.converse(statements, size_flag(count)))


def look_rows(jobs: Jobs) -> list[Row]:
    """Every part has a material of its own, so that none can share another's work."""

    def tiles(look: str) -> Callable[[int], Path]:
        return jobs.input(f"{look}.glb", partial(samples.write_tiles, look=look))

    files: dict[str, dict[str, Job]] = {
        "plain": {"file": jobs.file(tiles("plain"), "--shading=phong")},
        "shadings": {},
        "pbr": {"file": jobs.file(tiles("plain"))},
        "edges": {"file": jobs.file(tiles("plain"), "--edges")},
        "translucent": {"file": jobs.file(tiles("translucent"))},
    }
    rows = []
    for look, file in files.items():
        scripted = jobs.language(partial(samples.tile_statements, look=look))
        rows.append(Row(f"parts, {look}", "part", 1000, file | scripted | jobs.library(look)))
    del rows[-1].jobs["C"]
    layers = jobs.file(jobs.input("layers.glb", samples.write_layers), "--azimuth=0", few=2)
    return [
        *rows,
        Row("transparency", "layer", 20, {"file": layers}),
        Row("textures", "texture", 400, jobs.model(tiles("textured"))),
        Row("textures", "texel", 10**6, jobs.model(jobs.input("texels.glb", samples.write_texels))),
    ]


def all_rows(jobs: Jobs) -> list[Row]:
    def made_by(case: str) -> Writer:
        return lambda path, count: jobs.call("c", case, count, path)

    def draw_pixels(count: int) -> float:
        return jobs.call("c", "canvas", count, jobs.folder)["pixel_ns"] * count / 1e9

    torus = jobs.input("torus.stl", made_by("write-stl"))
    archive = jobs.input("tiles.vpa", made_by("archiving"))
    textured = jobs.frame(jobs.input("maps.glb", samples.write_textured), "--shading pbr")
    pictures = {"file": jobs.pixels(torus(2000)), "socket": jobs.screenshot(torus(2000))}
    shown = {"file": beyond_start(lambda count: jobs.command("info", archive(count)))}
    return [
        *(Row(f"frame {m}", "triangle", 20_000, {"file": jobs.frame(torus, m)}) for m in MODES),
        Row("frame, pbr with three maps", "triangle", 20_000, {"file": textured}),
        *look_rows(jobs),
        Row("skinning", "vertex", 5000, jobs.poses(jobs.input("skin.glb", samples.write_skinned))),
        Row("morphing", "vertex", 5000, jobs.poses(jobs.input("morph.glb", samples.write_morphed))),
        Row("stroke text", "character", 10_000, jobs.library("text")),
        Row("captions", "character", 5000, {"script": jobs.script(samples.caption_statements)}),
        Row("NURBS curves", "control point", 8000, jobs.library("curves")),
        Row("NURBS surface", "control point", 1000, jobs.library("surface")),
        Row("picking", "pick and part", 5000, jobs.library("picks")),
        Row("archives, writing", "part", 5000, jobs.library("archiving")),
        Row("archives, reading", "part", 5000, shown | jobs.library("retrieving", archive)),
        Row("element search", "find", 5000, jobs.library("element_search")),
        Row("spatial search", "find", 1000, jobs.library("spatial_search")),
        Row("canvas", "pixel", 5 * 10**6, {"C": draw_pixels}),
        Row(
            "ray caster",
            "triangle",
            50_000,
            {"file": jobs.file(torus, "--reference", "--size=64x64")},
        ),
        Row("ray caster", "pixel", 100_000, {"file": jobs.pixels(torus(2000), "--reference")}),
        Row("drawing to PNG", "pixel", 10**6, pictures),
    ]


def measure(job: Job, count: int) -> tuple[float, float]:
    """In µs for each item. A small job is easily swamped, so growth has to show three times."""

    def each(items: int) -> float:
        return max(1e6 * job(items) / items, 0)

    small, large = each(count), each(10 * count)
    for _ in range(2):
        if large > MAX_GROWTH * small:
            small, large = max(small, each(count)), min(large, each(10 * count))
    return small, large


def print_row(row: Row, scale: float) -> int:
    """Returns how many of its costs grow."""
    count = max(round(row.count * scale), min(row.count, 2 * FEW))
    costs = {name: measure(job, count) for name, job in row.jobs.items()}
    growing = [name for name, (small, large) in costs.items() if large > MAX_GROWTH * small]
    cells = (
        "{:>9.3g}{:>9.3g}".format(*costs[name]) if name in costs else " " * 18
        for name in INTERFACES
    )
    flag = f"  GROWS: {', '.join(growing)}" if growing else ""
    print(f"{row.feature:<33}{row.item:<14}{count:>8}{''.join(cells)}{flag}".rstrip(), flush=True)
    return len(growing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--vitrine", "--program", "--folder"):
        parser.add_argument(name, type=Path, required=True)
    parser.add_argument("--scale", type=float, default=1, help="multiplies every count")
    parser.add_argument("--features", nargs="*", default=[], help="words that choose rows")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    os.environ.update(BENCH_CPU_TIME="1", VITRINE_SIZE="1920x1080", VITRINE_SAMPLES="1")
    rows = [
        row
        for row in all_rows(Jobs(options.vitrine, options.program, options.folder))
        if any(word in row.feature for word in options.features or [""])
    ]
    if not rows:
        sys.exit(f"No row's name holds any of: {', '.join(options.features)}")

    print("\nProcessor time for each item, in µs: at the count, and at ten times that")
    print(f"{'':<33}{'item':<14}{'count':>8}{''.join(f'{name:>18}' for name in INTERFACES)}")
    growing = sum(print_row(row, options.scale) for row in rows)
    judge(f"Costs for each item that grow over {MAX_GROWTH} times", growing, 0, at_most=True)


if __name__ == "__main__":
    main()
