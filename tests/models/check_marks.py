#!/usr/bin/env python3
"""Checks that Khronos's test models show their pass marks, by OpenGL ES and by the ray caster."""

import argparse
import io
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageStat

ROOT = Path(__file__).resolve().parents[2]

# Each model's elevation, and where its green marks are, in fractions of its width and height.
# A wrong picture has red marks.
MODELS = {
    "AlphaBlendModeTest.glb": (20, [(0.197, 0.94), (0.372, 0.94)]),
    "NegativeScaleTest.glb": (0, [(x, y) for x in (0.5, 0.68, 0.87) for y in (0.2, 0.33)]),
    "TextureSettingsTest.glb": (0, [(0.54, 0.19 + 0.102 * row) for row in range(8)]),
}
RENDERERS: list[list[str]] = [[], ["--reference"]]
# The spheres of NegativeScaleTest: the plain ones, their mirrored twins, and the rows of both.
PLAIN, MIRRORED, ROWS = 0.597, 0.790, (0.612, 0.753, 0.893)


def draw(vitrine: Path, path: Path, elevation: int, flags: list[str]) -> Image.Image:
    """The model alone, cropped to its outline."""
    command = [str(vitrine), "render", str(path), "-o", "-", "--size", "800x600", "--samples", "1"]
    command += ["--orthographic", "--elevation", str(elevation), "--background", "0,0,0", *flags]
    png = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    return picture.crop(picture.getbbox())


def patch(picture: Image.Image, x: float, y: float, radius: int) -> Image.Image:
    column, row = round(x * picture.width), round(y * picture.height)
    return picture.crop((column - radius, row - radius, column + radius, row + radius))


def count_strong(picture: Image.Image, channel: int) -> int:
    """The pixels in which one primary is far brighter than both others."""
    return sum(p[channel] > 2 * max(p[channel - 1], p[channel - 2]) + 40 for p in picture.getdata())


def find_unlike_twins(picture: Image.Image) -> Iterator[str]:
    for y in ROWS:
        for right, down in [(-0.02, -0.02), (0.02, -0.02), (-0.02, 0.02), (0.02, 0.02)]:
            plain, twin = (
                ImageStat.Stat(patch(picture, x + right, y + down, 10).convert("L")).mean[0]
                for x in (PLAIN, MIRRORED)
            )
            if abs(plain - twin) > 6:
                yield f"a mirrored sphere is {twin:.0f} where its twin is {plain:.0f}"


def find_faults(name: str, picture: Image.Image) -> Iterator[str]:
    if count_strong(picture, 0) > 0:
        yield "a red mark shows"
    for x, y in MODELS[name][1]:
        if count_strong(patch(picture, x, y, 12), 1) == 0:
            yield f"there is no green mark at {x:.2f}, {y:.2f}"
    if name == "NegativeScaleTest.glb":
        yield from find_unlike_twins(picture)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vitrine", type=Path, default=ROOT / "build/vitrine")
    parser.add_argument("--models", type=Path, default=ROOT.parent / "shared/models/gltf")
    arguments = parser.parse_args()
    faults = [
        f"{' '.join([name, *flags])}: {fault}"
        for name, (elevation, _) in MODELS.items()
        for flags in RENDERERS
        for fault in find_faults(
            name, draw(arguments.vitrine, arguments.models / name, elevation, flags)
        )
    ]
    print("\n".join(faults) or f"All {len(MODELS)} models show their pass marks.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
