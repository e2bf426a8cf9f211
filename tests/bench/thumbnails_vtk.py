"""thumbnails_vtk.py SIDE SAMPLES ZOOM FOLDER PLY...: draws each, and prints the seconds taken.

Every object is made once and used again, which is VTK's quickest way. Python's start is not timed.
"""

import importlib
import os
import sys
import time
from pathlib import Path


def main() -> None:
    side, samples, zoom, folder, *inputs = sys.argv[1:]
    os.environ.setdefault("VTK_DEFAULT_OPENGL_WINDOW", "vtkEGLRenderWindow")
    core, ply, image, _ = (
        importlib.import_module(f"vtkmodules.vtk{name}")
        for name in ("RenderingCore", "IOPLY", "IOImage", "RenderingOpenGL2")
    )
    start = time.perf_counter()

    reader, mapper, actor = ply.vtkPLYReader(), core.vtkPolyDataMapper(), core.vtkActor()
    mapper.SetInputConnection(reader.GetOutputPort())
    actor.SetMapper(mapper)
    look = actor.GetProperty()
    look.SetInterpolationToPhong()
    look.SetAmbient(0.2)
    look.SetDiffuse(0.8)
    look.SetSpecular(0.5)
    look.SetSpecularPower(50)

    scene, window = core.vtkRenderer(), core.vtkRenderWindow()
    scene.AddActor(actor)
    window.AddRenderer(scene)
    window.SetOffScreenRendering(True)
    window.SetSize(int(side), int(side))
    window.SetMultiSamples(0 if samples == "1" else int(samples))

    reading, writer = core.vtkWindowToImageFilter(), image.vtkPNGWriter()
    reading.SetInput(window)
    reading.ShouldRerenderOff()
    writer.SetInputConnection(reading.GetOutputPort())

    for path in inputs:
        reader.SetFileName(path)
        scene.GetActiveCamera().SetViewAngle(30)
        scene.ResetCamera()
        scene.GetActiveCamera().SetViewAngle(30 / float(zoom))
        window.Render()
        reading.Modified()
        writer.SetFileName(str(Path(folder, Path(path).stem + ".png")))
        writer.Write()
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
