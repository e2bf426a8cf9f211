"""Time a script of 10,000 actors: its first frame beside VTK's, and updates over the socket."""

import argparse
import contextlib
import json
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from compare import FIRST_FRAME, Bench, judge, run

MODELLERS, UPDATES, ROUNDS = 200, 1000, 20
REACH = 65.0
# As near to the picture of `vitrine bench` as the viewer's options go.
LOOK = ["--samples=1", "--lights=headlight", "--background=0,0,0", "--azimuth=0"]

Ask = Callable[[str], str]


def vector(rng: random.Random, low: float, high: float) -> str:
    return "(" + ", ".join(f"{rng.uniform(low, high):.3f}" for _ in range(3)) + ")"


def write_script(path: Path, rng: random.Random, actors: int, triangles: int) -> None:
    """Each actor has its own place and colour, and there are about so many triangles in all."""
    # Spheres have 128 or 512 triangles.
    fine = MODELLERS * (triangles / actors - 128) / (512 - 128)
    lines = [
        f"sphere_modeller new: m{i} resolution={3 + (i < fine)} radius={rng.uniform(1, 2):.3f};"
        for i in range(MODELLERS)
    ]
    lines += [
        f"actor new: a{i} modeller=m{rng.randrange(MODELLERS)} "
        f"position={vector(rng, -REACH, REACH)} "
        f"orientation={vector(rng, 0, 360)} color={vector(rng, 0.2, 1)};"
        for i in range(actors)
    ]
    path.write_text("\n".join(lines) + "\n")


@contextlib.contextmanager
def headless(vitrine: Path, script: Path, *flags: str) -> Iterator[Ask]:
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as connection:
        path = f"{folder}/socket"
        viewer = subprocess.Popen([vitrine, script, "--headless", "--socket", path, *LOOK, *flags])
        try:
            while connection.connect_ex(path) != 0:
                if viewer.poll() is not None:
                    sys.exit("The viewer has ended.")
                time.sleep(0.05)
            answers = connection.makefile()

            def ask(statement: str) -> str:
                connection.sendall(statement.encode())
                answer = answers.readline()
                if not answer.startswith("ok"):
                    sys.exit(f"The viewer said: {answer}")
                return answer[2:]

            yield ask
        finally:
            viewer.terminate()
            viewer.wait()


def time_updates(ask: Ask, rng: random.Random, actors: int, rounds: int) -> dict[str, list[float]]:
    """From sending a group to hearing that its frame is drawn, in ms. The kinds take turns."""
    kinds = {
        "1 position": (1, "position", -REACH, REACH),
        f"{UPDATES} positions": (UPDATES, "position", -REACH, REACH),
        f"{UPDATES} colours": (UPDATES, "color", 0.2, 1.0),
    }
    times: dict[str, list[float]] = {kind: [] for kind in kinds}
    for _ in range(rounds):
        for kind, (count, message, low, high) in kinds.items():
            chosen = rng.sample(range(actors), min(count, actors))
            group = " ".join(f"a{i} {message}={vector(rng, low, high)};" for i in chosen)
            start = time.perf_counter()
            ask(f"{{ {group} renderer render!; }}\n")
            times[kind].append(1000 * (time.perf_counter() - start))
    return times


def bench_updates(bench: Bench, script: Path, rng: random.Random, actors: int) -> None:
    with headless(bench.vitrine, script) as ask:
        time_updates(ask, rng, actors, 2)
        before = json.loads(ask("viewer status?;"))["frames"]
        times = time_updates(ask, rng, actors, ROUNDS * bench.repeats)
        frames = json.loads(ask("viewer status?;"))["frames"] - before
    print(f"\n{'Updates in a frame':<20}{'median, ms':>12}{'mean, ms':>10}")
    for kind, column in times.items():
        print(f"{kind:<20}{statistics.median(column):>12.1f}{statistics.mean(column):>10.1f}")
    base = times.pop("1 position")
    for kind, column in times.items():
        ratio = statistics.median(ms / alone for ms, alone in zip(column, base, strict=True))
        judge(f"{kind} add, in per cent", 100 * (ratio - 1), 10, at_most=True)
    judge("Frames until an update is drawn", frames / (3 * len(base)), 1, at_most=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--vitrine", "--vtk-python", "--shared", "--folder"):
        parser.add_argument(name, type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    bench = Bench(**vars(parser.parse_args()))
    rng, actors = random.Random(bench.seed), max(1, int(10_000 * bench.scale))
    assembly = bench.scene("assembly.glb")
    triangles = json.loads(run([bench.vitrine, "info", assembly, "--json"]))["triangles"]
    script = assembly.with_name("actors.lymb")
    write_script(script, rng, actors, triangles)

    print(f"\nA script of {actors} actors, with about the {triangles} triangles of assembly.glb")
    ours, peer = bench.measure(
        [bench.vitrine, "bench", script, "--frames", "1"],
        bench.peer("assembly.glb", "--frames", "1"),
    )
    print(f"First frame, ms: {ours[FIRST_FRAME]:.0f}; VTK's of the file, {peer[FIRST_FRAME]:.0f}")
    judge("First frame, share of VTK's", ours[FIRST_FRAME] / peer[FIRST_FRAME], 0.2, at_most=True)
    bench_updates(bench, script, rng, actors)


if __name__ == "__main__":
    main()
