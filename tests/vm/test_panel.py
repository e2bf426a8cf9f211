"""The machine panel in examples/panel, with its driver, on a display."""

import json

from machine import (
    HEIGHT,
    ROOT,
    VITRINE,
    WIDTH,
    await_rest,
    hear,
    middle,
    running,
    see,
)

PANEL = ROOT / "examples/panel"
SOCKET = "/run/panel.sock"
HUES = {
    "red": lambda r, g, b: r > 1.8 * max(g, b, 30),
    "green": lambda r, g, b: g > 1.5 * max(r, b, 30),
    "amber": lambda r, g, b: r > 120 and r > g > 2 * b and g > 0.55 * r,
    "blue": lambda r, g, b: b > 110 and b > 1.8 * r,
}


def find(picture, hue):
    places = ((x, y) for y in range(HEIGHT) for x in range(WIDTH))
    found = [place for place in places if HUES[hue](*picture.pixel(*place))]
    return found if len(found) > 30 else []


def send(vm, statement):
    return vm.run(f"{VITRINE} send --socket {SOCKET} '{statement}'").stdout


def the_panel_follows_its_driver_and_reports_taps(vm):
    with running(vm, VITRINE, PANEL / "panel.lymb", f"--socket={SOCKET}", "--samples=1") as viewer:
        low = see(vm, "the tank", lambda p: find(p, "blue"))
        assert not find(low, "red")
        with running(vm, "/usr/bin/python3", "-IS", PANEL / "driver.py", SOCKET) as driver:
            full = see(vm, "the beacon of a full tank", lambda p: find(p, "amber"))
            assert len(find(full, "blue")) > 2 * len(find(low, "blue"))
            assert not find(full, "green")

            status = json.loads(send(vm, "viewer status?").removeprefix("ok "))
            assert status["mode"] == f"{WIDTH}x{HEIGHT}"
            assert status["frames"] > 1
            await_rest(vm, viewer)

            x, y = middle([place for place in find(full, "red") if place[0] > WIDTH / 2])
            vm.touch(f"tap {x / WIDTH:.3f},{y / HEIGHT:.3f}")
            hear(driver, "tapped outlet\n")
            see(vm, "an open outlet", lambda p: find(p, "green") and not find(p, "amber"))
            assert send(vm, "viewer screenshot: panel.png") == 'ok "/run/panel.png"\n'
            assert vm.run("pngtopnm /run/panel.png | head -2").stdout.split()[1:] == ["320", "240"]
            vm.screenshot().save(ROOT / "build/vm/panel-draining.png")


TESTS = [the_panel_follows_its_driver_and_reports_taps]
