"""Writes inputs that hold a given count of one feature, for costs.py."""

import json
import math
import random
import struct
import zlib
from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import Any

SHADINGS = ["flat", "gouraud", "dot_product", "phong", "flat_phong", "fake_phong"]
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
COMPONENT_TYPES = {"f": 5126, "I": 5125, "H": 5123}
JOINTS = 32


def png(side: int, seed: int) -> bytes:
    """Noise, whose rows repeat."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rng = random.Random(seed)
    rows = [b"\0" + rng.randbytes(3 * side) for _ in range(3)]
    header = b"IHDR" + struct.pack(">II5B", side, side, 8, 2, 0, 0, 0)
    data = b"IDAT" + zlib.compress(b"".join(rows[y % 3] for y in range(side)), 1)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (header, data, b"IEND")))


class Gltf:
    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = {}
        self.data = bytearray()

    def add(self, kind: str, **item: Any) -> int:
        self.lists.setdefault(kind, []).append(item)
        return len(self.lists[kind]) - 1

    def view(self, data: bytes) -> int:
        index = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=len(data))
        self.data += data + bytes(-len(data) % 4)
        return index

    def accessor(self, kind: str, values: Iterable[Any], code: str = "f") -> int:
        numbers, width = array(code, values), WIDTHS[kind]
        columns = [numbers[i::width] for i in range(width)]
        return self.add(
            "accessors",
            bufferView=self.view(numbers.tobytes()),
            componentType=COMPONENT_TYPES[code],
            type=kind,
            count=len(columns[0]),
            min=[min(column) for column in columns],
            max=[max(column) for column in columns],
        )

    def texture(self, side: int, seed: int) -> dict[str, int]:
        image = self.add("images", bufferView=self.view(png(side, seed)), mimeType="image/png")
        return {"index": self.add("textures", source=image)}

    def sheet(self, side: int) -> dict[str, Any]:
        """A primitive: a unit square about the origin, of so many vertices each way."""
        places = [(x / (side - 1), y / (side - 1)) for y in range(side) for x in range(side)]
        cells = (y * side + x for y in range(side - 1) for x in range(side - 1))
        steps = (0, 1, side + 1, 0, side + 1, side)
        points = (n for x, y in places for n in (x - 0.5, y - 0.5, 0))
        return {
            "attributes": {
                "POSITION": self.accessor("VEC3", points),
                "NORMAL": self.accessor("VEC3", [0, 0, 1] * len(places)),
                "TEXCOORD_0": self.accessor("VEC2", (n for place in places for n in place)),
            },
            "indices": self.accessor("SCALAR", (c + step for c in cells for step in steps), "I"),
        }

    def place(self, primitive: dict[str, Any], material: dict[str, Any], **node: Any) -> int:
        dressed = primitive | {"material": self.add("materials", **material)}
        return self.add("nodes", mesh=self.add("meshes", primitives=[dressed]), **node)

    def animate(self, nodes: list[int], path: str, keys: int) -> None:
        """One clip, from a second's start to its end."""
        self.add(
            "animations",
            samplers=[{"input": self.accessor("SCALAR", [0, 1]), "output": keys}],
            channels=[{"sampler": 0, "target": {"node": node, "path": path}} for node in nodes],
        )

    def save(self, path: Path) -> None:
        self.add("buffers", byteLength=len(self.data))
        text = json.dumps({"asset": {"version": "2.0"}} | self.lists).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.data), b"BIN\0") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


def side_for(count: int) -> int:
    return max(math.ceil(math.sqrt(count)), 2)


def write_tiles(path: Path, count: int, look: str) -> None:
    """Squares side by side, each with a material of its own."""
    file, side = Gltf(), side_for(count)
    square = file.sheet(2)
    for i in range(count):
        factors: dict[str, Any] = {"roughnessFactor": 0.2 + 0.8 * i / count, "metallicFactor": 0}
        material: dict[str, Any] = {"pbrMetallicRoughness": factors}
        if look == "translucent":
            factors["baseColorFactor"], material["alphaMode"] = [1, 1, 1, 0.5], "BLEND"
        if look == "textured":
            factors["baseColorTexture"] = file.texture(8, i)
        place = [(i % side + 0.5) / side - 0.5, (i // side + 0.5) / side - 0.5, 0]
        file.place(square, material, translation=place, scale=[1 / side] * 3)
    file.save(path)


def write_layers(path: Path, count: int) -> None:
    """Faint squares, one behind another in no order."""
    file = Gltf()
    square = file.sheet(2)
    faint = {"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.01]}}
    for i in random.Random(count).sample(range(count), count):
        file.place(square, faint, translation=[0, 0, 0.1 * i / count])
    file.save(path)


def write_texels(path: Path, count: int) -> None:
    file = Gltf()
    factors = {"baseColorTexture": file.texture(side_for(count), 0)}
    file.place(file.sheet(2), {"pbrMetallicRoughness": factors})
    file.save(path)


def write_textured(path: Path, triangles: int) -> None:
    """A sheet with colour, roughness and normal maps."""
    file = Gltf()
    maps = {
        "baseColorTexture": file.texture(512, 0),
        "metallicRoughnessTexture": file.texture(512, 1),
    }
    material = {"pbrMetallicRoughness": maps, "normalTexture": file.texture(512, 2)}
    file.place(file.sheet(side_for(triangles // 2)), material)
    file.save(path)


def write_skinned(path: Path, vertices: int) -> None:
    file, side = Gltf(), side_for(vertices)
    sheet = file.sheet(side)
    joints = [file.add("nodes") for _ in range(JOINTS)]
    chosen = ((i // side + k) % JOINTS for i in range(side**2) for k in range(4))
    sheet["attributes"]["JOINTS_0"] = file.accessor("VEC4", chosen, "H")
    sheet["attributes"]["WEIGHTS_0"] = file.accessor("VEC4", [0.25] * 4 * side**2)
    file.place(sheet, {}, skin=file.add("skins", joints=joints))
    file.animate(joints, "translation", file.accessor("VEC3", [0, 0, 0, 0, 0, 0.1]))
    file.save(path)


def write_morphed(path: Path, vertices: int) -> None:
    file, side = Gltf(), side_for(vertices)
    shift = file.accessor("VEC3", [0, 0, 0.1] * side**2)
    node = file.place(file.sheet(side) | {"targets": [{"POSITION": shift}] * 2}, {})
    file.animate([node], "weights", file.accessor("SCALAR", [0, 1, 1, 0]))
    file.save(path)


def tile_statements(count: int, look: str) -> list[str]:
    """Like write_tiles(), as actors."""
    side = side_for(count)
    looks = {"plain": "", "pbr": "pbr!", "edges": "edge_visibility=1", "translucent": "opacity=0.5"}
    return ["plane_modeller new: square;"] + [
        f"actor new: a{i} modeller=square scale={1 / side:.6f} diffuse={0.5 + 0.5 * i / count:.6f} "
        f"position=({i % side / side - 0.5:.6f}, {i // side / side - 0.5:.6f}, 0) "
        f"{looks.get(look, f'interpolation={SHADINGS[i % len(SHADINGS)]}')};"
        for i in range(count)
    ]


def reader_statements(model: Path) -> list[str]:
    return [f"reader new: r file={json.dumps(str(model.resolve()))};", "actor new: a modeller=r;"]


def caption_statements(count: int) -> list[str]:
    words = " ".join(["Vitrine 42"] * (count // 11 + 1))[:count]
    return [*tile_statements(1, "plain"), f'slide new: s caption="{words}";']
