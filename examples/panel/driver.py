#!/usr/bin/env python3
"""Play the machine behind panel.lymb: a tank that fills, drains and is stirred.

Usage: driver.py [SOCKET]
A tap works a valve or the motor. While nothing moves, nothing is sent and nothing is drawn.
"""

import json
import os
import select
import socket
import sys
import time
from dataclasses import dataclass, field

GREEN, RED, GREY, AMBER, DARK = '"#35c46a"', '"#e0443e"', '"#7d8794"', '"#ffb020"', '"#4a4434"'
FULL = 2.4
FLOW = 0.3  # Of depth, in a second.
STEP = 1 / 30


@dataclass
class Machine:
    depth: float = 0.6
    angle: float = 0
    is_on: dict[str, bool] = field(
        default_factory=lambda: {"inlet": True, "outlet": False, "motor": False}
    )

    def run(self, seconds: float) -> None:
        self.depth += FLOW * seconds * (self.is_on["inlet"] - self.is_on["outlet"])
        self.depth = min(max(self.depth, 0.02), FULL)
        self.angle = (self.angle + 120 * seconds * self.is_on["motor"]) % 360
        if self.depth == FULL:
            self.is_on["inlet"] = False

    def tap(self, part: str) -> None:
        switch = part.removesuffix("_handle")
        if switch in self.is_on:
            self.is_on[switch] = not self.is_on[switch]

    def picture(self) -> str:
        """One group, so that it all changes in the same frame."""
        statements = [
            f"liquid scale=(1.12, {self.depth:.3f}, 1.12);",
            f"stirrer orientation=(0, {self.angle:.1f}, 0);",
            f"motor color={GREEN if self.is_on['motor'] else GREY};",
            f"beacon color={AMBER if self.depth == FULL else DARK};",
        ]
        for valve in ("inlet", "outlet"):
            color, turn = (GREEN, 0) if self.is_on[valve] else (RED, 90)
            statements.append(f"{valve} color={color} orientation=(0, {turn}, 0);")
        return "{" + " ".join(statements) + "}\n"


def hear(machine: Machine, line: str) -> None:
    kind, _, rest = line.partition(" ")
    if kind == "tap":
        part = json.loads(rest)["part"]
        print("tapped", part, flush=True)
        machine.tap(part)
    elif kind == "error":
        sys.exit(line)


def drive(viewer: socket.socket) -> None:
    machine, shown, unread, then = Machine(), "", b"", time.monotonic()
    viewer.sendall(b"viewer taps_on!;\n")
    while True:
        if select.select([viewer], [], [], max(0, then + STEP - time.monotonic()))[0]:
            received = viewer.recv(4096)
            if not received:
                return
            *lines, unread = (unread + received).split(b"\n")
            for line in lines:
                hear(machine, line.decode())
        elapsed = time.monotonic() - then
        if elapsed >= STEP:
            machine.run(elapsed)
            then += elapsed
            if machine.picture() != shown:
                shown = machine.picture()
                viewer.sendall(shown.encode())


def main() -> None:
    usual = os.environ.get("XDG_RUNTIME_DIR", "/run/vitrine") + "/vitrine.sock"
    path = sys.argv[1] if len(sys.argv) > 1 else usual
    try:
        with socket.socket(socket.AF_UNIX) as viewer:
            viewer.connect(path)
            drive(viewer)
    except OSError as failure:
        sys.exit(f"{path}: {failure.strerror}")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
