"""Writes one seeded surface in each format. VTK writes those that it can."""

import json
import struct
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from vtkmodules import vtkIOGeometry, vtkIOLegacy, vtkIOPLY, vtkIOXML
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData


@dataclass(frozen=True)
class Surface:
    points: Any
    triangles: Any


Writer = Callable[[Surface, Path], None]


def make_surface(triangles: float, seed: int) -> Surface:
    """A rough landscape of about that many triangles."""
    side = max(round((triangles / 2) ** 0.5), 1) + 1
    x, y = np.meshgrid(np.linspace(0, 100, side), np.linspace(0, 100, side))
    points = np.stack([x, y, 10 * np.sin(x / 9) * np.cos(y / 7)], -1).reshape(-1, 3)
    points += np.random.default_rng(seed).normal(0, 5 / side, points.shape)
    corners = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    steps = np.array([0, 1, side + 1, 0, side + 1, side])
    return Surface(points.astype(np.float32), (corners + steps).reshape(-1, 3))


def by_vtk(kind: Any, *settings: str) -> Writer:
    """Each setting is a method of the writer. Formats that can hold scalars get the heights."""

    def write(surface: Surface, path: Path) -> None:
        data, points, cells, writer = vtkPolyData(), vtkPoints(), vtkCellArray(), kind()
        points.SetData(numpy_to_vtk(surface.points))
        cells.SetData(
            numpy_to_vtk(np.arange(0, surface.triangles.size + 1, 3), deep=True),
            numpy_to_vtk(surface.triangles.ravel(), deep=True),
        )
        data.SetPoints(points)
        data.SetPolys(cells)
        if path.suffix in {".vtk", ".vtp"}:
            heights = numpy_to_vtk(surface.points[:, 2], deep=True)
            heights.SetName("height")
            data.GetPointData().SetScalars(heights)
        for setting in settings:
            getattr(writer, setting)()
        (writer.SetGeometryFileName if path.suffix == ".byu" else writer.SetFileName)(str(path))
        writer.SetInputData(data)
        writer.Write()

    return write


def lines(pattern: str, rows: Any) -> str:
    return pattern * len(rows) % tuple(rows.ravel().tolist())


def write_off(surface: Surface, path: Path) -> None:
    path.write_text(
        f"OFF\n{len(surface.points)} {len(surface.triangles)} 0\n"
        + lines("%g %g %g\n", surface.points)
        + lines("3 %d %d %d\n", surface.triangles)
    )


def centres(surface: Surface) -> Any:
    """One point for each triangle, so that every file has as many primitives."""
    return surface.points[surface.triangles].mean(axis=1)


def write_xyz(surface: Surface, path: Path) -> None:
    path.write_text(lines("%.6f %.6f %.6f\n", centres(surface)))


def write_gcode(surface: Surface, path: Path) -> None:
    path.write_text("M83\n" + lines("G1 X%.3f Y%.3f Z%.3f E.03125\n", centres(surface)))


def write_3mf(surface: Surface, path: Path) -> None:
    schemas = "http://schemas.microsoft.com/3dmanufacturing"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr(
            "_rels/.rels",
            '<Relationships><Relationship Id="model" Target="/3D/3dmodel.model" '
            f'Type="{schemas}/2013/01/3dmodel"/></Relationships>',
        )
        package.writestr(
            "3D/3dmodel.model",
            f'<model xmlns="{schemas}/core/2015/02"><resources><object id="1"><mesh><vertices>'
            + lines('<vertex x="%g" y="%g" z="%g"/>\n', surface.points)
            + "</vertices><triangles>"
            + lines('<triangle v1="%d" v2="%d" v3="%d"/>\n', surface.triangles)
            + "</triangles></mesh></object></resources>"
            + '<build><item objectid="1"/></build></model>',
        )


def write_textured_obj(surface: Surface, path: Path) -> None:
    """The image is one pixel, because VTK's reader does not open it."""
    header = struct.pack("<2xB9xHHBx", 2, 1, 1, 24)
    path.with_suffix(".tga").write_bytes(header + bytes(3))
    path.with_suffix(".mtl").write_text(f"newmtl skin\nmap_Kd {path.stem}.tga\n")
    path.write_text(
        f"mtllib {path.stem}.mtl\nusemtl skin\n"
        + lines("v %.6f %.6f %.6f\n", surface.points)
        + lines("vt %.6f %.6f\n", surface.points[:, :2] / 100)
        + lines("f %d/%d %d/%d %d/%d\n", np.repeat(surface.triangles + 1, 2, axis=1))
    )


def write_glb(surface: Surface, path: Path) -> None:
    points, indices = surface.points.astype("<f4"), surface.triangles.astype("<u4")
    data = points.tobytes() + indices.tobytes()
    positions = {"count": len(points), "min": points.min(0).tolist(), "max": points.max(0).tolist()}
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", **positions},
            {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": indices.size},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": points.nbytes},
            {"buffer": 0, "byteOffset": points.nbytes, "byteLength": indices.nbytes},
        ],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(data), b"BIN") + data
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


@dataclass(frozen=True)
class Format:
    write: Writer
    vtk_reader: Any = None


TEXT, BINARY = "SetFileTypeToASCII", "SetFileTypeToBinary"
STL, PLY = vtkIOGeometry.vtkSTLWriter, vtkIOPLY.vtkPLYWriter
LEGACY, XML = vtkIOLegacy.vtkPolyDataWriter, vtkIOXML.vtkXMLPolyDataWriter
FORMATS = {
    "binary.stl": Format(by_vtk(STL, BINARY), vtkIOGeometry.vtkSTLReader),
    "text.stl": Format(by_vtk(STL, TEXT), vtkIOGeometry.vtkSTLReader),
    "binary.ply": Format(by_vtk(PLY, BINARY), vtkIOPLY.vtkPLYReader),
    "text.ply": Format(by_vtk(PLY, TEXT), vtkIOPLY.vtkPLYReader),
    "text.obj": Format(by_vtk(vtkIOGeometry.vtkOBJWriter), vtkIOGeometry.vtkOBJReader),
    "mapped.obj": Format(write_textured_obj, vtkIOGeometry.vtkOBJReader),
    "binary.glb": Format(write_glb, vtkIOGeometry.vtkGLTFReader),
    "zip.3mf": Format(write_3mf),
    "binary.vtk": Format(by_vtk(LEGACY, BINARY), vtkIOLegacy.vtkPolyDataReader),
    "text.vtk": Format(by_vtk(LEGACY, TEXT), vtkIOLegacy.vtkPolyDataReader),
    "zlib.vtp": Format(by_vtk(XML), vtkIOXML.vtkXMLPolyDataReader),
    "raw.vtp": Format(
        by_vtk(XML, "SetCompressorTypeToNone", "EncodeAppendedDataOff"),
        vtkIOXML.vtkXMLPolyDataReader,
    ),
    "text.vtp": Format(by_vtk(XML, "SetDataModeToAscii"), vtkIOXML.vtkXMLPolyDataReader),
    "text.byu": Format(by_vtk(vtkIOGeometry.vtkBYUWriter), vtkIOGeometry.vtkBYUReader),
    "text.off": Format(write_off, vtkIOGeometry.vtkOFFReader),
    "text.xyz": Format(write_xyz, vtkIOLegacy.vtkSimplePointsReader),
    "text.gcode": Format(write_gcode),
}
