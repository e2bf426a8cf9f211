"""The viewer: steering it with real devices, and starting and ending it."""

import re

from machine import (
    BACKGROUND,
    HEIGHT,
    K_OFF,
    K_UNICODE,
    KD_GRAPHICS,
    KD_TEXT,
    MONKEY,
    NOBODY,
    PATIENCE,
    RESULTS,
    SIZE,
    VIEW,
    VITRINE,
    WIDTH,
    angle,
    assert_refused,
    await_rest,
    console_comes_back,
    console_modes,
    difference,
    foreground,
    go_home,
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

# These share one running viewer, and leave it at home.


def start_is_logged_in_one_line(vm, viewer):
    (line,) = re.findall("vitrine: (.*)", viewer.output())
    assert line.startswith(f"/dev/dri/card0, Virtual-1, {WIDTH}x{HEIGHT}@"), line
    assert "atomic KMS" in line and "llvmpipe" in line, line


def mouse_drag_orbits(vm, _):
    vm.move_to(20, 20)
    vm.set_button("left", True)
    vm.move_to(20 + HEIGHT // 4, 20)
    see_turn(vm, "azimuth", -1)
    vm.move_to(20, 20)
    # With the button still down, only the pointer differs from the antialiased picture.
    see(
        vm,
        "the picture to sharpen",
        lambda p: is_home(without_corner(p)) and not is_home(p),
    )
    vm.set_button("left", False)
    go_home(vm)


def without_corner(picture):
    pixels = bytearray(picture.pixels)
    for start in range(0, 3 * WIDTH * 50, 3 * WIDTH):
        pixels[start : start + 150] = reference().pixels[start : start + 150]
    return rig.Image(b"P6 %d %d 255\n" % SIZE + pixels)


def touch_drag_orbits_and_double_tap_resets(vm, _):
    vm.touch("drag 0.55,0.5 0.47,0.5")
    see_turn(vm, "azimuth", +1)
    vm.touch("tap 0.5,0.5 tap 0.5,0.5")
    see_home(vm)


def pinch_only_zooms(vm, _):
    area = len(foreground(reference()))
    vm.touch("pinch 0.5,0.5 0.6 0.3")
    picture = see(vm, "half the size", lambda p: 0.22 < len(foreground(p)) / area < 0.3)
    pairs = zip(middle(foreground(picture)), middle(foreground(reference())), SIZE, strict=True)
    assert all(abs(now - (was + side / 2) / 2) < 2 for now, was, side in pairs)
    vm.touch("pinch 0.5,0.5 0.3 0.6")
    see(vm, "the full size", lambda p: difference(p, reference()) < area / 10)
    vm.key("r")
    see_home(vm)


def keys_orbit(vm, _):
    for _ in range(8):
        vm.key("down")
    see_turn(vm, "elevation", +1)
    vm.key("home")
    see_home(vm)


def held_key_repeats(vm, _):
    start = middle(foreground(reference()))[0]
    vm.set_key("shift", True)
    vm.set_key("right", True)
    try:
        see(
            vm,
            "several steps",
            lambda p: middle(foreground(p))[0] > start + HEIGHT / 16,
        )
    finally:
        vm.set_key("right", False)
        vm.set_key("shift", False)
    vm.key("0")
    see_home(vm)


def wheel_zooms_and_middle_button_pans(vm, _):
    home = foreground(reference())
    vm.move_to(WIDTH // 2, HEIGHT // 2)
    vm.wheel(-4)
    see(vm, "a smaller model", lambda p: len(foreground(p)) < 0.5 * len(home))
    vm.drag((160, 120), (160, 70), button="middle", steps=2)
    see(vm, "a higher model", lambda p: middle(foreground(p))[1] < HEIGHT / 2 - 35)
    go_home(vm)


def mouse_pulled_out_in_mid_drag_steers_when_it_is_back(vm, viewer):
    def devices():
        return vm.run(f"ls -l /proc/{viewer.pid}/fd").stdout.count("/dev/input/")

    before = devices()
    for _ in range(2):
        name = vm.add_input("mouse")
        rig.wait_until(lambda: devices() == before + 1, PATIENCE, "the mouse to be opened")
        vm.move_by(1, 0)
        vm.set_button("left", True)
        for _ in range(12):
            vm.move_by(4, 0)
        see(vm, "a turn", lambda p: angle(p, "azimuth") < 0)
        vm.remove_input(name)
        rig.wait_until(lambda: devices() == before, PATIENCE, "the mouse to be closed")
        vm.set_button("left", False)
        go_home(vm)


def second_copy_waits_and_harms_nothing(vm, _):
    assert_refused(vm, f"{VITRINE} --no-wait --socket=none", "/dev/dri/card0", "another", "stop")
    with running(vm, VITRINE, "--socket=none") as second:
        hear(second, "waiting: /dev/dri/card0: another program")
        keys_orbit(vm, second)
        second.signal("TERM")
        assert second.wait() == 0
        assert len(second.output().splitlines()) == 1, second.output()
    assert console_modes(vm) == (KD_GRAPHICS, K_OFF)


def idle_has_no_wakeups(vm, viewer):
    await_rest(vm, viewer, 3)


# These start their own.


def other_driver_shows_the_same_and_escape_quits(vm):
    with console_comes_back(vm), showing(vm) as viewer:
        keys_orbit(vm, viewer)
        vm.key("x")
        vm.key("esc")
        assert viewer.wait() == 0


def legacy_calls_set_a_chosen_mode_and_control_c_quits(vm):
    size = (640, 480)
    legacy = ("env", "VITRINE_LEGACY_KMS=1", VITRINE, MONKEY, *VIEW, "--samples=1")
    options = ("--device=/dev/dri/card0", "--connector=virtual-1", "--mode=640x480@60")
    with console_comes_back(vm), running(vm, *legacy, *options) as viewer:
        expected = reference("--samples=1", size=size)
        see(vm, "the picture", lambda p: difference(p, expected) < 100, size)
        assert "legacy KMS" in viewer.output()
        rig.wait_until(lambda: console_modes(vm) == (KD_GRAPHICS, K_OFF), PATIENCE, "input")
        vm.key("ctrl", "c")
        assert viewer.wait() == 0


def crash_and_sigkill_give_the_console_back(vm):
    for name, number in (("ABRT", 6), ("KILL", 9)):
        with console_comes_back(vm), showing(vm) as viewer:
            viewer.signal(name)
            assert viewer.wait() == 128 + number
            rig.wait_until(lambda: console_modes(vm) == (KD_TEXT, K_UNICODE), PATIENCE, "text")


def missing_permissions_name_the_group(vm):
    vm.run(f"install {VITRINE} /run/viewer")
    user = " ".join(NOBODY)
    assert_refused(vm, f"{user} --clear-groups /run/viewer", "/dev/dri/card0", '"video" group')
    with running(vm, *NOBODY, "--groups=video", "/run/viewer", *VIEW) as viewer:
        see(vm, "a picture", lambda p: p.pixel(0, 0) == BACKGROUND)
        hear(viewer, '"input" group')
        assert viewer.output().count('"input" group') == 1, viewer.output()


def console_that_is_not_ours_hears_no_keys(vm):
    vm.run(f"install {VITRINE} /run/viewer && install {MONKEY} /run")
    command = (*NOBODY, "--groups=video,input", "/run/viewer", f"/run/{MONKEY.name}", *VIEW)
    with console_comes_back(vm), running(vm, *command) as viewer:
        see_home(vm)
        vm.key("x")
        vm.key("esc")
        assert viewer.wait(PATIENCE) == 0


def missing_gles_3_is_named(vm):
    assert_refused(vm, f"env MESA_GLES_VERSION_OVERRIDE=2.0 {VITRINE}", "OpenGL ES 3.0")


def slow_load_shows_a_growing_bar(vm):
    def bar(picture):
        """How many pixels have the brightest colour, if all that is drawn is a flat strip."""
        drawn = foreground(picture)
        if not drawn or drawn[-1][1] - drawn[0][1] > HEIGHT / 10:
            return 0
        colours = [picture.pixel(*place) for place in drawn]
        return colours.count(max(colours))

    vm.run("yes 'v 1 2 3' | head -c 120000000 >/run/slow.obj")
    with running(vm, VITRINE, "/run/slow.obj", *VIEW) as viewer:
        lengths = [bar(see(vm, "a bar", bar))]

        def has_grown(picture):
            lengths.append(bar(picture))
            return lengths[-1] > lengths[-2] > 0

        see(vm, "the bar to grow", has_grown).save(RESULTS / "bar.png")
        viewer.signal("TERM")
        assert viewer.wait() == 0


STEERING = [
    start_is_logged_in_one_line,
    mouse_drag_orbits,
    touch_drag_orbits_and_double_tap_resets,
    pinch_only_zooms,
    keys_orbit,
    held_key_repeats,
    wheel_zooms_and_middle_button_pans,
    mouse_pulled_out_in_mid_drag_steers_when_it_is_back,
    second_copy_waits_and_harms_nothing,
    idle_has_no_wakeups,
]
TESTS = [
    legacy_calls_set_a_chosen_mode_and_control_c_quits,
    crash_and_sigkill_give_the_console_back,
    missing_permissions_name_the_group,
    console_that_is_not_ours_hears_no_keys,
    missing_gles_3_is_named,
    slow_load_shows_a_growing_bar,
]
ON_BOCHS = [other_driver_shows_the_same_and_escape_quits]
