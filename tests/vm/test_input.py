"""PHIGS input devices, worked with a real mouse, touch screen and keyboard.

The program is operator.c. Screenshots of its echoes are left in build/vm.
"""

from machine import (
    HEIGHT,
    PATIENCE,
    RESULTS,
    SIZE,
    compile_program,
    console_comes_back,
    rig,
    running,
    see,
)

PROGRAM = RESULTS / "operator"
RED, GREEN = (255, 0, 0), (0, 255, 0)
HIGHLIGHT, ACCENT = (255, 200, 0), (30, 100, 200)


def pixel_of(x, y):
    """The unit square fills the screen's height, from its left."""
    return round(x * HEIGHT), round((1 - y) * HEIGHT)


def echo(vm, name, condition):
    see(vm, name, condition).save(RESULTS / f"echo-{name}.png")


class Dialogue:
    def __init__(self, program):
        self.program = program
        self.heard = 0

    def line(self):
        def lines():
            whole = self.program.output().split("\n")[:-1]
            return [line for line in whole if not line.startswith("vitrine:")][self.heard :]

        line = rig.wait_until(lines, PATIENCE, "a line")[0]
        self.heard += 1
        return line

    def expect(self, *lines):
        for expected in lines:
            line = self.line()
            assert line == expected, (line, expected)


def mouse_locates(vm, dialogue):
    dialogue.expect("locator?")
    vm.move_to(*pixel_of(0.9, 0.3))
    echo(vm, "locator", lambda p: p.pixel(*pixel_of(0.5, 0.2)) == GREEN)
    vm.click()
    dialogue.expect("1 0.90 0.30")
    see(vm, "the line to go", lambda p: GREEN not in p.colours() and RED in p.colours())


def finger_picks(vm, dialogue):
    dialogue.expect("pick?")
    vm.move_to(*pixel_of(0.3, 0.5))
    left, middle = pixel_of(0.2, 0.5)
    echo(vm, "pick", lambda p: p.pixel(left - 3, middle) == HIGHLIGHT)
    vm.touch(f"tap {pixel_of(0.7, 0.5)[0] / SIZE[0]},0.5")
    dialogue.expect("1 5 12 8")


def keys_choose(vm, dialogue):
    dialogue.expect("choice?")
    see(vm, "the menu", lambda p: p.pixel(75, 12) == ACCENT)
    vm.key("tab")
    vm.key("down")
    echo(vm, "choice", lambda p: p.pixel(75, 36) == ACCENT != p.pixel(75, 12))
    vm.key("ret")
    dialogue.expect("1 2")


def keys_and_finger_type(vm, dialogue):
    dialogue.expect("string?")
    see(vm, "the caret", lambda p: HIGHLIGHT in p.colours())
    for keys in (("shift", "h"), ("x",), ("backspace",), ("i",)):
        vm.key(*keys)
    vm.touch("tap 0.9,0.96")
    echo(vm, "string", lambda p: ACCENT in p.colours())
    vm.touch("tap 0.04,0.49 tap 0.96,0.86")
    dialogue.expect("1 Hi1", "string?")
    vm.key("esc")
    dialogue.expect("0 ", "string?")


def devices_answer_and_control_c_gives_the_console_back(vm):
    compile_program(PROGRAM)
    with console_comes_back(vm), running(vm, PROGRAM) as program:
        dialogue = Dialogue(program)
        for step in (mouse_locates, finger_picks, keys_choose, keys_and_finger_type):
            step(vm, dialogue)
        vm.key("ctrl", "c")
        assert program.wait() == 128 + 2


TESTS = [devices_answer_and_control_c_gives_the_console_back]
