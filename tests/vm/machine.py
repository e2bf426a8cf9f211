"""A virtual machine with real DRM and evdev devices, and ways to judge its screen.

The screen is judged against pictures from `vitrine render`, read with netpbm's pngtopnm.
"""

import contextlib
import functools
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
sys.path.insert(0, str(SHARED / "rig"))

import rig

VITRINE = ROOT / "build/vitrine"
RESULTS = ROOT / "build/vm"
WHALE = SHARED / "models/scan/whale_cranium.glb"
MONKEY = SHARED / "models/ply/suzanne.ply"  # Small, since the processor is emulated.
SIZE = WIDTH, HEIGHT = 320, 240
VIEW = ("--azimuth=0", "--elevation=0", "--background=0,0,0.4", "--shading=gouraud")
BACKGROUND = (0, 0, 102)
NOBODY = ("setpriv", "--reuid=65534", "--regid=65534")
PATIENCE = 120
# From linux/kd.h.
KDGETMODE, KD_TEXT, KD_GRAPHICS = 0x4B3B, 0, 1
KDGKBMODE, K_UNICODE, K_OFF = 0x4B44, 3, 4


class Machine(rig.VM):
    def switch_vt(self, number, timeout=PATIENCE):
        super().switch_vt(number, timeout)

    def plug_touch_screen(self):
        script = Path(__file__).resolve().with_name("touch_screen.py")
        self.run("mkfifo /run/gestures")
        self.screen = self.spawn("/usr/bin/python3", "-IS", script, "/run/gestures")
        assert rig.wait_until(self.screen.output, PATIENCE, "a touch screen") == "ready\n"

    def touch(self, gestures):
        before = self.screen.output()
        self.run(f"echo {gestures} >/run/gestures")
        rig.wait_until(lambda: self.screen.output() != before, PATIENCE, gestures)


def compile_program(program):
    """Builds it from the C file of its name in tests/vm."""
    RESULTS.mkdir(exist_ok=True)
    build = ROOT / "build"
    flags = [f"-I{ROOT}/include", f"-L{build}", f"-Wl,-rpath,{build}", "-lvitrine"]
    subprocess.run(["cc", ROOT / f"tests/vm/{program.name}.c", "-o", program, *flags], check=True)


@functools.cache
def render(*options, size=SIZE, model=WHALE):
    command = [
        VITRINE,
        "render",
        model,
        "--size={}x{}".format(*size),
        "-o",
        "-",
        *options,
    ]
    return rig.Image(subprocess.check_output(["pngtopnm"], input=subprocess.check_output(command)))


def reference(*options, size=SIZE):
    return render(*VIEW, *options, size=size, model=MONKEY)


def difference(first, second):
    """How many colour values differ by more than two drivers' rounding."""
    return sum(abs(a - b) > 8 for a, b in zip(first.pixels, second.pixels, strict=True))


def is_home(picture):
    return picture.size == SIZE and difference(picture, reference()) < 30


def angle(picture, name):
    """The camera's azimuth or elevation, to the nearest 20 degrees."""
    return min(
        range(-80, 81, 20),
        key=lambda a: difference(picture, reference(f"--{name}={a}")),
    )


def foreground(picture):
    places = ((x, y) for y in range(picture.height) for x in range(picture.width))
    return [place for place in places if picture.pixel(*place) != BACKGROUND]


def middle(places):
    return [sum(values) / len(values) for values in zip(*places, strict=True)]


def see(vm, what, condition, size=SIZE, output=0):
    """Judging a picture is slow, and takes time from the machine: each is judged once."""
    judged = set()

    def look():
        picture = vm.screenshot(output)
        if picture.size != size or picture.pixels in judged:
            return None
        judged.add(picture.pixels)
        return picture if condition(picture) else None

    return rig.wait_until(look, PATIENCE, what)


def see_turn(vm, name, sign):
    """Dragging the model right takes the camera left; dragging it down lifts the camera."""
    see(
        vm,
        f"the {name} to change by {sign:+}",
        lambda p: 20 <= sign * angle(p, name) <= 60,
    )


def see_home(vm):
    see(vm, "the antialiased home view", is_home)


def go_home(vm):
    vm.touch("tap 0.5,0.5")  # hides the pointer
    vm.key("home")
    see_home(vm)


@contextlib.contextmanager
def running(vm, *command):
    process = vm.spawn(*command)
    try:
        yield process
    except BaseException:
        print(process.output())
        raise
    finally:
        if process.poll() is None:
            process.signal("TERM")
            process.wait()


@contextlib.contextmanager
def showing(vm, *prefix):
    with running(vm, *prefix, VITRINE, MONKEY, *VIEW) as viewer:
        see_home(vm)
        yield viewer


@contextlib.contextmanager
def console_comes_back(vm):
    """Afterwards tty1 looks as it did, echoes, and has heard only what was typed since."""
    vm.run("printf '\\033cthe console ' >/dev/tty1")
    with running(vm, "cat", "/dev/tty1") as reader:
        before = see(vm, "the console's text", lambda p: len(p.colours()) == 2)
        yield
        see(vm, "the console", lambda p: p.pixels == before.pixels)
        for key in ("o", "k", "ret"):
            vm.key(key)
        assert rig.wait_until(reader.output, PATIENCE, "typed keys") == "ok\n"
        see(vm, "the echo", lambda p: p.pixels != before.pixels)


def assert_refused(vm, command, *words):
    result = vm.run(f"timeout {PATIENCE} {command}", check=False)
    assert result.returncode == 1, result
    assert len(result.stderr.splitlines()) == 1, result
    assert all(word in result.stderr for word in words), result


def console_modes(vm):
    script = (
        "import fcntl; tty = open('/dev/tty1'); "
        f"print(*(fcntl.ioctl(tty, call, bytes(4))[0] for call in {KDGETMODE, KDGKBMODE}))"
    )
    return tuple(map(int, vm.run(f'/usr/bin/python3 -IS -c "{script}"').stdout.split()))


def activity(vm, process):
    """How often its threads have been switched to, and their processor time in ticks."""
    tasks = f"/proc/{process.pid}/task/*"
    switches = vm.run(f"grep -h ctxt_switches {tasks}/status | cut -f2").stdout
    ticks = vm.run(f"cut -d' ' -f14,15 /proc/{process.pid}/stat").stdout
    return sum(map(int, switches.split())), sum(map(int, ticks.split()))


def activity_during(vm, process, seconds):
    before = activity(vm, process)
    time.sleep(seconds)
    return tuple(now - was for now, was in zip(activity(vm, process), before, strict=True))


def await_rest(vm, process, seconds=1):
    rig.wait_until(lambda: activity_during(vm, process, seconds) == (0, 0), PATIENCE, "rest")


def hear(process, words, times=1):
    rig.wait_until(lambda: process.output().count(words) >= times, PATIENCE, words)
