"""A PHIGS workstation on a real DRM device. The program is stepper.c."""

from machine import (
    HEIGHT,
    RESULTS,
    SIZE,
    WIDTH,
    compile_program,
    console_comes_back,
    hear,
    running,
    see,
)

PROGRAM = RESULTS / "stepper"
BLACK, RED, GREEN, BLUE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)


def see_square(vm, color):
    """The unit square fills the screen's height, from its left."""
    see(vm, color, lambda p: (p.pixel(HEIGHT - 1, 9), p.pixel(HEIGHT, 9)) == (color, BLACK))


def step_through_edits(vm, program):
    see_square(vm, RED)
    program.signal("USR1")
    see_square(vm, GREEN)
    program.signal("USR1")
    hear(program, "deferred\n")
    # The pointer makes the display thread draw a frame, which must still be the old one.
    vm.move_to(HEIGHT + 30, 100)
    see(vm, "the pointer", lambda p: len(p.colours()) > 2)
    see_square(vm, GREEN)
    program.signal("USR1")
    see_square(vm, BLUE)
    program.signal("USR1")
    assert program.wait() == 0


def edits_show_unless_deferred_and_exit_gives_the_console_back(vm):
    compile_program(PROGRAM)
    with console_comes_back(vm), running(vm, PROGRAM) as program:
        step_through_edits(vm, program)


def sleeping_program_outlasts_a_switch_and_a_new_mode(vm):
    compile_program(PROGRAM)
    with console_comes_back(vm), running(vm, PROGRAM) as program:
        see_square(vm, RED)
        vm.key("ctrl", "alt", "f2")
        see(vm, "the other terminal", lambda p: RED not in p.colours())
        vm.switch_vt(1)
        see_square(vm, RED)
        wide, row = (WIDTH + 160, HEIGHT), [BLACK, RED, RED, BLACK]
        vm.plug_output(0, wide)
        see(vm, "bars", lambda p: [p.pixel(x, 60) for x in (79, 80, 319, 320)] == row, wide)
        vm.plug_output(0, SIZE)
        see_square(vm, RED)
        program.signal("TERM")
        assert program.wait() == 128 + 15


TESTS = [
    edits_show_unless_deferred_and_exit_gives_the_console_back,
    sleeping_program_outlasts_a_switch_and_a_new_mode,
]
