#!/usr/bin/env python3
"""Time the start to the first picture beside kmscube and a GL client under Weston, and watch an
idle minute, all in one virtual machine. Its processor is emulated: only the ratios mean anything.
"""

import argparse
import importlib
import statistics
import sys
import time
from pathlib import Path
from typing import Any

from compare import judge

PATIENCE = 300
WESTON = """mkdir -p -m700 /run/weston && export XDG_RUNTIME_DIR=/run/weston
printf '[autolaunch]\\npath=/usr/bin/weston-simple-egl\\nwatch=true\\n' >/run/weston/weston.ini
exec weston --backend=drm-backend.so --shell=kiosk-shell.so --tty=1 --config=/run/weston/weston.ini
"""


def has_picture(vm: Any) -> bool:
    """Each program draws smooth shades, which no console or empty background has."""
    screen = vm.screenshot()
    places = ((x, y) for y in range(0, screen.height, 8) for x in range(0, screen.width, 8))
    return len({screen.pixel(*place) for place in places}) > 30


def time_start(rig: Any, vm: Any, command: list[str]) -> float:
    """The command waits at a gate, so that the rig's own work to start it is not counted."""
    process = vm.spawn("sh", "-c", 'read -r _ </run/gate; exec "$@"', "sh", *command)
    vm.run("echo >/run/gate")
    start = time.monotonic()
    rig.wait_until(lambda: has_picture(vm), PATIENCE, f"a picture from {command[0]}")
    seconds = time.monotonic() - start
    process.signal("TERM")
    process.wait()
    vm.run("printf '\\033c' >/dev/tty1")
    rig.wait_until(lambda: not has_picture(vm), PATIENCE, "the console")
    return seconds


def count_idle_wakeups(rig: Any, vm: Any, command: list[str]) -> int:
    """A flip needs a thread to run, so none of those means no flips either."""
    process = vm.spawn(*command)

    def switches() -> int:
        lines = vm.run(f"grep -h ctxt_switches /proc/{process.pid}/task/*/status | cut -f2").stdout
        return sum(map(int, lines.split()))

    rig.wait_until(lambda: has_picture(vm), PATIENCE, "a picture")
    time.sleep(15)
    before = switches()
    time.sleep(60)
    return switches() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vitrine", type=Path, required=True)
    parser.add_argument("--rig", type=Path, required=True)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    sys.path.insert(0, str(options.rig.resolve()))
    rig = importlib.import_module("rig")
    commands = {
        "vitrine": [str(options.vitrine.resolve())],
        "kmscube": ["kmscube"],
        "Weston": ["sh", "-c", WESTON],
    }

    with rig.VM(size=(800, 600), timeout=3600) as vm:
        vm.run("mkfifo /run/gate")
        # The first round fills the file cache and the shader cache.
        rounds = [
            {name: time_start(rig, vm, command) for name, command in commands.items()}
            for _ in range(options.repeats + 1)
        ]
        start = {name: statistics.median(each[name] for each in rounds[1:]) for name in commands}
        print(f"{'First picture, s':<18}{'first run':>10}{'later':>8}")
        for name in commands:
            print(f"{name:<18}{rounds[0][name]:>10.2f}{start[name]:>8.2f}")
        judge("Start, times kmscube's", start["vitrine"] / start["kmscube"], 1.5, at_most=True)
        judge("Start, times Weston's", start["vitrine"] / start["Weston"], 1, at_most=True)
        sys.stdout.flush()
        wakeups = count_idle_wakeups(rig, vm, commands["vitrine"])
        judge("Wake-ups in an idle minute", wakeups, 0, at_most=True)


if __name__ == "__main__":
    main()
