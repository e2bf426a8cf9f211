"""Draw the pictures in this folder: gallery.py VITRINE."""

import io
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

COLUMNS = 6
WIDTH, HEIGHT, LABEL_HEIGHT = 216, 170, 38
FONT = "DejaVuSans.ttf"

RING = "ring.obj --color 0.9,0.45,0.25 --elevation 42"
SHINY = f"{RING} --specular 0.7 --specular-power 40"
BOWL = "bowl.obj --color 0.35,0.6,0.9 --elevation 35"
COIL = "coil.obj --color 0.5,0.9,0.8 --elevation 42 --specular 0.5"
WAVE = "wave.obj --color 1,0.8,0.3 --azimuth 0 --lines unlit"
FLOOR = "floor.obj --color 1,1,1 --elevation 42 --light ambient:color=0.6,0.6,0.6"
METHODS = ["flat", "gouraud", "dot-product", "phong", "flat-phong", "fake-phong"]
MARKERS = ["dot", "plus", "asterisk", "circle", "cross"]

# A tile is a scene, the flags that it shows, and a label if those are too long for one.
TILES = [
    *((SHINY, f"--shading {method}", "") for method in METHODS),
    *(
        (RING, f"--metallic {metallic} --roughness {roughness}", "")
        for metallic in (0, 1)
        for roughness in (0.1, 0.4, 0.8)
    ),
    *((SHINY, f"--reflectance {model}", "") for model in ["off", "ambient", "lambert"]),
    (SHINY, "--half-vector", ""),
    (SHINY, "--specular-color 0,1,1 --specular-power 6", ""),
    (SHINY, "--ambient-color 0,0.3,1 --ambient 0.6", ""),
    (RING, "--lights headlight", ""),
    (FLOOR, "--light directional:direction=-1,-1,0:color=1,0.8,0.5", "--light directional"),
    (FLOOR, "--light positional:position=0,0.6,0:attenuation=0.3,0.8", "--light positional"),
    (FLOOR, "--light spot:position=0,2,0:direction=0,-1,0:concentration=4", "--light spot"),
    (RING, "--depth-cue", ""),
    (SHINY, "--opacity 0.45", ""),
    (RING, "--representation wireframe", ""),
    (RING, "--representation points --marker-size 3", ""),
    (RING, "--edges", ""),
    (RING, "--edge-color 1,1,1 --edge-width 2", ""),
    (RING, "--edge-type dashed", ""),
    (RING, "--clip 0,0,0,-1,0,-1 --back-color 1,1,0.6", ""),
    (BOWL, "--back-color 1,0.8,0.3", ""),
    (BOWL, "--back-representation wireframe", "--back-representation\nwireframe"),
    (BOWL, "--back-shading flat --back-specular 0.8", ""),
    (BOWL, "--cull back", ""),
    (BOWL, "--cull front", ""),
    (BOWL, "--orthographic", ""),
    (COIL, "--lines unlit", ""),
    (COIL, "--lines lit", ""),
    (COIL, "--diffuse-power 1", ""),
    *((WAVE, f"--line-type {t} --line-width 3", "") for t in ["dashed", "dotted", "dash-dot"]),
    *(
        ("dots.obj --azimuth 0 --elevation 60", f"--marker {m} --marker-size 15", "")
        for m in MARKERS
    ),
    (RING, "--samples 1", ""),
]


def on_torus(around: float, across: float) -> str:
    radius = 1 + 0.45 * math.cos(across)
    return f"v {radius * math.sin(around)} {0.45 * math.sin(across)} {radius * math.cos(around)}"


def quads(rows: int, columns: int) -> Iterator[str]:
    """Joins a grid of rows + 1 by columns + 1 vertices, each with the normal of its number."""
    for row in range(rows):
        for column in range(columns):
            first = row * (columns + 1) + column + 1
            corners = [first, first + 1, first + columns + 2, first + columns + 1]
            yield "f " + " ".join(f"{corner}//{corner}" for corner in corners)


def direction(around: float, up: float) -> str:
    return f"{math.cos(up) * math.sin(around)} {math.sin(up)} {math.cos(up) * math.cos(around)}"


def ring() -> Iterator[str]:
    for row in range(11):
        for column in range(19):
            angles = math.tau * column / 18, math.tau * row / 10
            yield f"{on_torus(*angles)}\nvn {direction(*angles)}"
    yield from quads(10, 18)


def bowl() -> Iterator[str]:
    for row in range(9):
        for column in range(25):
            point = direction(math.tau * column / 24, math.pi * (row / 13 - 0.5))
            yield f"v {point}\nvn {point}"
    yield from quads(8, 24)


def floor() -> Iterator[str]:
    for row in range(41):
        for column in range(41):
            x, z = column / 10 - 2, 2 - row / 10
            slope = 0.3 * math.cos(5 * x), 0.3 * math.cos(5 * z)
            yield f"v {x} {0.06 * (math.sin(5 * x) + math.sin(5 * z))} {z}"
            yield f"vn {-slope[0]} 1 {-slope[1]}"
    yield from quads(40, 40)


def through(kind: str, vertices: list[str]) -> Iterator[str]:
    yield from vertices
    yield " ".join([kind, *(str(i + 1) for i in range(len(vertices)))])


def models() -> dict[str, Iterator[str]]:
    coil = [on_torus(math.tau * 23 * i / 6000, math.tau * 89 * i / 6000) for i in range(6001)]
    return {
        "ring.obj": ring(),
        "bowl.obj": bowl(),
        "floor.obj": floor(),
        "coil.obj": through("l", coil),
        "wave.obj": through("l", [f"v {i / 12} {2 * math.sin(i / 8)} 0" for i in range(101)]),
        "dots.obj": through("p", [f"v {direction(math.tau * i / 11, 0)}" for i in range(11)]),
    }


def render(vitrine: Path, arguments: str, folder: str) -> Image.Image:
    command = [str(vitrine), "render", "-o", "-", *arguments.split()]
    return Image.open(io.BytesIO(subprocess.check_output(command, cwd=folder)))


def draw_sheet(vitrine: Path, folder: str) -> Image.Image:
    step = HEIGHT + LABEL_HEIGHT
    tiles = [
        render(vitrine, f"{s} {flags} --size {WIDTH}x{HEIGHT}", folder) for s, flags, _ in TILES
    ]
    size = COLUMNS * WIDTH, math.ceil(len(TILES) / COLUMNS) * step
    sheet = Image.new("RGB", size, tiles[0].getpixel((0, 0)))
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(FONT, 13)
    for index, (tile, (_, flags, label)) in enumerate(zip(tiles, TILES, strict=True)):
        x, y = index % COLUMNS * WIDTH, index // COLUMNS * step
        sheet.paste(tile, (x, y))
        text = label or flags.replace(" --", "\n--")
        pen.text((x + WIDTH / 2, y + HEIGHT - 2), text, "#ddd", font, "ma", align="center")
    return sheet


def main() -> None:
    vitrine, docs = Path(sys.argv[1]).resolve(), Path(__file__).parent
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in models().items():
            Path(folder, name).write_text("\n".join(lines) + "\n")
        draw_sheet(vitrine, folder).save(docs / "gallery.webp", quality=88, method=6)
        demo = render(vitrine, "--demo --size 880x440 --samples 16", folder)
        demo.save(docs / "demo.webp", quality=92, method=6)
        museum = render(
            vitrine, "museum --size 1100x620 --samples 16", str(docs.parent / "examples")
        )
        museum.save(docs / "museum.webp", quality=90, method=6)


if __name__ == "__main__":
    main()
