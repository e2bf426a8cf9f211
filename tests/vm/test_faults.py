"""The faults that the virtual machine can cause. tests/display has those that it cannot."""

import contextlib
import math
import os
import random

from machine import (
    BACKGROUND,
    HEIGHT,
    MONKEY,
    PATIENCE,
    SIZE,
    VIEW,
    VITRINE,
    WIDTH,
    activity_during,
    await_rest,
    difference,
    foreground,
    hear,
    is_home,
    middle,
    reference,
    rig,
    running,
    see,
    see_home,
    see_turn,
    showing,
)

HOLDER = ("sh", "-c", "exec sleep 999 3<>/dev/dri/card0")


@contextlib.contextmanager
def view_is_kept(vm, viewer):
    """Turns the model, and afterwards expects that very picture."""
    for _ in range(4):
        vm.key("left")
    see(vm, "a turn", lambda p: not is_home(p))
    await_rest(vm, viewer)
    before = vm.screenshot()
    assert not is_home(before)
    yield
    see(vm, "the picture that it had", lambda p: p.pixels == before.pixels)
    vm.key("home")
    see_home(vm)


def see_it_gone(vm):
    rig.wait_until(lambda: BACKGROUND not in vm.screenshot().colours(), PATIENCE, "no picture")


def assert_waits_quietly(vm, viewer):
    """Under a tenth of the emulated processor, and nothing more in the log."""
    log = viewer.output()
    rig.wait_until(lambda: activity_during(vm, viewer, 3)[1] < 30, PATIENCE, "little work")
    assert viewer.output() == log


# These share one running viewer, and leave it at home.


def each_display_follows_its_own_mode(vm, _):
    def has_bars(picture):
        inner = (picture.pixels[3 * (480 * y + 80) :][: 3 * WIDTH] for y in range(HEIGHT))
        bars = {picture.pixel(x, 100) for x in (0, 79, 400, 479)}
        return bars == {(0, 0, 0)} and is_home(rig.Image(b"P6 320 240 255\n" + b"".join(inner)))

    vm.plug_output(1, (480, HEIGHT))
    see(vm, "the picture between bars", has_bars, (480, HEIGHT), output=1)
    vm.unplug_output(1)
    tall = (200, 300)
    vm.plug_output(0, tall)
    see(vm, "a tall picture", lambda p: difference(p, reference(size=tall)) < 30, tall)
    vm.plug_output(0, SIZE)
    see_home(vm)


def display_is_unplugged_and_replugged(vm, viewer):
    with view_is_kept(vm, viewer):
        vm.unplug_output(0)
        hear(viewer, "waiting: no display is connected")
        assert_waits_quietly(vm, viewer)
        vm.plug_output(0)


def terminal_is_switched_and_switched_back(vm, viewer):
    with view_is_kept(vm, viewer):
        vm.run("printf 'another terminal' >/dev/tty2")
        vm.key("ctrl", "alt", "f2")
        see(vm, "the other terminal", lambda p: len(p.colours()) == 2)
        assert vm.active_vt() == 2
        vm.key("esc")
        vm.key("ctrl", "alt", "f1")
    assert viewer.poll() is None


def master_is_taken_and_given_back(vm, viewer):
    vm.set_master(viewer.pid, False)
    with running(vm, *HOLDER) as holder:
        fds = f"ls -l /proc/{holder.pid}/fd"
        rig.wait_until(lambda: "card0" in vm.run(fds).stdout, PATIENCE, "another master")
        for _ in range(8):
            vm.key("down")
        hear(viewer, "another program controls the display")
        assert_waits_quietly(vm, viewer)
        assert is_home(vm.screenshot())
    vm.set_master(viewer.pid, True)
    see_turn(vm, "elevation", +1)
    vm.key("home")
    see_home(vm)


def storm(vm, viewer):
    """Only when named, since it takes minutes. STORM_SEED and STORM_FAULTS vary it."""

    def usage():
        fds = vm.run(f"ls /proc/{viewer.pid}/fd").stdout.split()
        return len(fds), int(vm.run(f"grep RssAnon /proc/{viewer.pid}/status").stdout.split()[1])

    def drop_master():
        with contextlib.suppress(rig.RigError):  # It may have none just now.
            vm.set_master(viewer.pid, False)

    def rebind():
        vm.unbind_gpu()
        vm.bind_gpu()

    def goes_home():
        """A key may come before the keyboard is open again, and each puts off the exact picture."""
        vm.key("home")
        await_rest(vm, viewer)
        return is_home(vm.screenshot())

    chance = random.Random(os.environ.get("STORM_SEED", "1"))
    faults = [
        lambda: vm.unplug_output(chance.randrange(2)),
        lambda: vm.plug_output(chance.randrange(2), chance.choice([SIZE, (200, 300), (400, 200)])),
        lambda: vm.switch_vt(chance.choice([1, 1, 2])),
        lambda: vm.remove_input(vm.add_input(chance.choice(["mouse", "keyboard"]))),
        drop_master,
        rebind,
    ]
    before = usage()
    for fault in chance.choices(
        faults, [3, 5, 6, 1, 2, 1], k=int(os.getenv("STORM_FAULTS", "200"))
    ):
        fault()
        vm.key("left")
    vm.switch_vt(1)
    vm.unplug_output(1)
    vm.plug_output(0, SIZE)
    rig.wait_until(goes_home, PATIENCE, "the home view")
    after = usage()
    print(f"descriptors and KB of memory: {before} before, {after} after")
    assert after[0] == before[0] and after[1] < 1.25 * before[1]


# These start their own.


def turned_clockwise(picture):
    rows = (
        bytes(value for y in reversed(range(picture.height)) for value in picture.pixel(x, y))
        for x in range(picture.width)
    )
    return rig.Image(b"P6 %d %d 255\n" % picture.size[::-1] + b"".join(rows))


def kiosk_waits_for_a_screen_and_a_splash_then_is_turned_and_locked(vm):
    def see_turned(*options):
        expected = turned_clockwise(reference(*options, size=SIZE[::-1]))
        see(vm, "the picture on its side", lambda p: difference(p, expected) < 30)

    vm.unplug_output(1)
    vm.unplug_output(0)
    vm.run(f"{VITRINE} --fallback=/run/demo.png --samples=1 && test -s /run/demo.png")
    with running(vm, VITRINE, MONKEY, *VIEW, "--locked", "--rotate=90") as viewer:
        hear(viewer, "waiting: no display is connected")
        rig.wait_until(lambda: activity_during(vm, viewer, 3)[0] < 5, PATIENCE, "few wake-ups")
        with running(vm, *HOLDER):
            vm.plug_output(0)
            hear(viewer, "another program controls the display")
        see_turned()
        for chord in ("esc", "q", "ctrl c", "ctrl alt f2", "ctrl alt delete", "alt sysrq b"):
            vm.key(*chord.split())
        # The model halves about the place that is touched.
        pairs = zip(middle(foreground(vm.screenshot())), (0.4 * WIDTH, 0.5 * HEIGHT), strict=True)
        goal = [(was + touched) / 2 for was, touched in pairs]
        vm.touch("pinch 0.4,0.5 0.6 0.3")
        see(vm, "a smaller model", lambda p: math.dist(middle(foreground(p)), goal) < 4)
        assert vm.active_vt() == 1 and viewer.poll() is None


def display_sleeps_and_a_touch_only_wakes_it(vm):
    with running(vm, VITRINE, MONKEY, *VIEW, "--sleep-after=10") as viewer:
        hear(viewer, "asleep")
        see_it_gone(vm)
        vm.touch("drag 0.3,0.5 0.7,0.5")
        see_home(vm)
        await_rest(vm, viewer)
        picture = vm.screenshot()
        assert is_home(picture) or viewer.output().count("asleep") == 2


def gbm_buffers_outlast_a_switch_and_a_new_mode(vm):
    """Under another name llvmpipe passes for a GPU, and so draws into real GBM buffers."""

    def see_size(size):
        expected = reference("--samples=1", size=size)
        see(vm, f"a picture of {size}", lambda p: difference(p, expected) < 30, size)

    disguise = ("env", "force_gl_renderer=Disguised")
    with running(vm, *disguise, VITRINE, MONKEY, *VIEW, "--samples=1") as viewer:
        see_size(SIZE)
        assert "Disguised" in viewer.output()
        vm.switch_vt(2)
        see_it_gone(vm)
        vm.switch_vt(1)
        see_size(SIZE)
        for size in ((200, 300), SIZE):
            vm.plug_output(0, size)
            see_size(size)
        assert "waiting" not in viewer.output(), viewer.output()
        viewer.signal("TERM")
        assert viewer.wait() == 0


def gpu_goes_in_mid_frame_and_returns_under_another_number(vm):
    with showing(vm) as viewer:
        with running(vm, *HOLDER):
            vm.set_key("left", True)
            see(vm, "a turn", lambda p: not is_home(p))
            vm.unbind_gpu()
            vm.set_key("left", False)
            hear(viewer, "waiting: there is no card")
            vm.bind_gpu()
            hear(viewer, "/dev/dri/card1, Virtual-")
        vm.key("home")
        see_home(vm)
        with view_is_kept(vm, viewer):
            vm.unbind_gpu()
            vm.bind_gpu()


SHARING_A_VIEWER = [
    each_display_follows_its_own_mode,
    display_is_unplugged_and_replugged,
    terminal_is_switched_and_switched_back,
    master_is_taken_and_given_back,
]
TESTS = [
    display_sleeps_and_a_touch_only_wakes_it,
    kiosk_waits_for_a_screen_and_a_splash_then_is_turned_and_locked,
    gbm_buffers_outlast_a_switch_and_a_new_mode,
    # Last, since the card may keep its new number.
    gpu_goes_in_mid_frame_and_returns_under_another_number,
]
