"""The examples and stripe.c on a display."""

import os
import subprocess

from machine import (
    HEIGHT,
    RESULTS,
    ROOT,
    WIDTH,
    compile_program,
    console_comes_back,
    difference,
    rig,
    running,
    see,
)

BUILD = ROOT / "build"
EXAMPLES = BUILD / "examples"
STRIPE = RESULTS / "stripe"
YELLOW = (255, 255, 0)


def see_headless_picture(vm, program):
    path = RESULTS / f"{program.name}.png"
    headless = {"VITRINE_OUTPUT": str(path), "VITRINE_SIZE": f"{WIDTH}x{HEIGHT}"}
    subprocess.run([program], env=os.environ | headless, check=True, capture_output=True)
    expected = rig.Image(subprocess.check_output(["pngtopnm", path]))
    see(vm, f"the picture of {program.name}", lambda p: difference(p, expected) < 30)


def moves(vm, _):
    first = see(vm, "a shaded picture", lambda p: len(p.colours()) > 20)
    see(vm, "it to move", lambda p: difference(p, first) > 300)


def turns_a_tile(vm, program):
    see_headless_picture(vm, program)
    vm.move_to(WIDTH // 2, HEIGHT // 2)
    vm.set_button("left", True)
    vm.set_button("left", False)
    see(vm, "a yellow tile", lambda p: p.pixel(WIDTH // 2 - 20, HEIGHT // 2 - 20) == YELLOW)


def is_centred_and_cropped(vm, _):
    picture = see(vm, "the lone pixel", lambda p: p.pixel(160, 147) == (255, 255, 255))
    assert picture.pixel(110, 239) == (0, 8, 255)
    assert picture.pixel(209, 0) == (99, 247, 255)
    assert picture.pixel(109, 100) == picture.pixel(210, 100) == (0, 0, 0)


CHECKS = {
    STRIPE: is_centred_and_cropped,
    EXAMPLES / "raycaster": see_headless_picture,
    EXAMPLES / "arm": moves,
    EXAMPLES / "two-sided": moves,
    EXAMPLES / "picking": turns_a_tile,
}


def each_shows_and_ends_with_escape(vm):
    compile_program(STRIPE)
    for program, check in CHECKS.items():
        with console_comes_back(vm), running(vm, program) as process:
            check(vm, program)
            vm.key("esc")
            assert process.wait() == 0, program


TESTS = [each_shows_and_ends_with_escape]
