#!/usr/bin/env python3
"""Play the machine behind panel.lymb: a tank that fills, drains and is stirred.

Usage: driver.py [SOCKET]; that of the service is /run/vitrine/vitrine.sock.
A tap works a valve or the motor. While nothing moves, nothing is sent and nothing is drawn.
The viewer may start later, reload its files or restart: it is then sent the whole picture again.
"""

import contextlib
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
RETRY = 0.25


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


@dataclass
class Panel:
    """One connection to a viewer."""

    viewer: socket.socket
    shown: str = ""
    unread: bytes = b""
    complaint: str = ""

    def hear(self, machine: Machine, line: str) -> None:
        kind, _, rest = line.partition(" ")
        if kind == "tap":
            part = json.loads(rest)["part"]
            print("tapped", part, flush=True)
            machine.tap(part)
        elif kind == "reset":
            self.shown = self.complaint = ""
        elif kind == "error" and not self.complaint:
            self.complaint = line
            print(line, file=sys.stderr)

    def receive(self, machine: Machine) -> None:
        received = self.viewer.recv(4096)
        if not received:
            raise ConnectionResetError("the viewer has gone")
        *lines, self.unread = (self.unread + received).split(b"\n")
        for line in lines:
            self.hear(machine, line.decode())

    def show(self, picture: str) -> None:
        if picture != self.shown:
            self.viewer.sendall(picture.encode())
            self.shown = picture


def drive(machine: Machine, panel: Panel) -> None:
    then = time.monotonic()
    panel.viewer.sendall(b"viewer taps_on!;\n")
    while True:
        panel.show(machine.picture())
        if select.select([panel.viewer], [], [], max(0, then + STEP - time.monotonic()))[0]:
            panel.receive(machine)
        elapsed = time.monotonic() - then
        if elapsed >= STEP:
            machine.run(elapsed)
            then += elapsed


def main() -> None:
    usual = os.environ.get("XDG_RUNTIME_DIR", "/run/vitrine") + "/vitrine.sock"
    path = sys.argv[1] if len(sys.argv) > 1 else usual
    machine, is_waiting = Machine(), False
    while True:
        try:
            with socket.socket(socket.AF_UNIX) as viewer:
                viewer.connect(path)
                is_waiting = False
                drive(machine, Panel(viewer))
        except OSError as failure:
            if not is_waiting:
                print(f"{path}: {failure}; waiting for a viewer", file=sys.stderr)
            is_waiting = True
            time.sleep(RETRY)


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()
