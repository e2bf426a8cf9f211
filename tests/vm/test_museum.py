"""Play the museum example, and judge its screen against `vitrine render`.

The script is changed as it runs, so that no step depends on the speed of the machine.
"""

import shutil
import subprocess

from machine import (
    HEIGHT,
    RESULTS,
    ROOT,
    VITRINE,
    WIDTH,
    await_rest,
    difference,
    hear,
    middle,
    rig,
    running,
    see,
)

MUSEUM = ROOT / "examples/museum"
STILL = "show turn_speed=0 idle_time=0; temple time=0; orrery time=0; benzene time=0;"


def drawn(*options, statements=""):
    folder = shutil.copytree(MUSEUM, RESULTS / "museum", dirs_exist_ok=True)
    with (folder / "show.lymb").open("a") as script:
        script.write(statements)
    png = subprocess.check_output(
        [VITRINE, "render", folder, f"--size={WIDTH}x{HEIGHT}", "-o", "-", *options]
    )
    return rig.Image(subprocess.check_output(["pngtopnm"], input=png))


def see_slide(vm, name, expected):
    see(vm, name, lambda p: difference(p, expected) < 30).save(RESULTS / f"museum-{name}.png")


def place_of_hotspot(name):
    whole, without = drawn(), drawn(statements=f"{name} position=(0, 2, 0);")
    places = ((x, y) for y in range(HEIGHT) for x in range(WIDTH))
    x, y = middle([place for place in places if whole.pixel(*place) != without.pixel(*place)])
    return f"{x / WIDTH},{y / HEIGHT}"


def append(vm, statements):
    vm.run(f"echo '{statements}' >>/run/stick/show.lymb")


def plays_opens_a_hotspot_and_resets(vm):
    vm.run(f"cp -r {MUSEUM} /run/stick && mkdir /run/kiosk")
    append(vm, STILL)
    with running(vm, VITRINE, "/run/kiosk", "--turn-speed=0") as viewer:
        hear(viewer, "no models")
        vm.run("mount --bind /run/stick /run/kiosk")
        see_slide(vm, "home", drawn())

        vm.touch(f"tap {place_of_hotspot('capital')}")
        see_slide(vm, "hotspot", drawn("--hotspot=2"))
        await_rest(vm, viewer)

        append(vm, "show idle_time=1;")
        see_slide(vm, "reset", drawn())

        append(vm, "temple time=1; orrery time=1;")
        last = drawn("--slide=3")
        see_slide(vm, "last", last)

        append(vm, "show turn_speed=30;")
        see(vm, "it to turn", lambda p: difference(p, last) > 1000)
        viewer.signal("TERM")
        assert viewer.wait() == 0
    vm.run("umount /run/kiosk")


TESTS = [plays_opens_a_hotspot_and_resets]
