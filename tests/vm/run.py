#!/usr/bin/env python3
"""Run the tests that need a virtual machine, in as few boots as they can share.

    tests/vm/run.py [WORD...]    only the tests with one of the words in their full names

Each test's last screenshot is left in build/vm.
"""

import contextlib
import sys
import time
import traceback

import test_display
import test_examples
import test_faults
import test_input
import test_museum
import test_panel
import test_service
import test_soak
import test_workstation
from machine import RESULTS, SIZE, Machine, console_comes_back, showing

# Each of these takes the machine, and leaves it with tty1 on show on its first output.
ON_VIRTIO = [
    *test_display.TESTS,
    *test_workstation.TESTS,
    *test_input.TESTS,
    *test_examples.TESTS,
    *test_museum.TESTS,
    *test_panel.TESTS,
    *test_soak.TESTS,
    *test_faults.TESTS,
]


def full_name(test):
    return f"{test.__module__.removeprefix('test_')}-{test.__name__}"


class Run:
    def __init__(self, words):
        self.words = words or [""]
        self.passed = self.failed = 0

    def chosen(self, tests):
        return [test for test in tests if any(word in full_name(test) for word in self.words)]

    @contextlib.contextmanager
    def test(self, vm, name):
        start = time.monotonic()
        try:
            yield
        except Exception:
            traceback.print_exc(file=sys.stdout)
            self.failed += 1
            verdict = "FAILED"
        else:
            self.passed += 1
            verdict = "ok"
        vm.screenshot().save(RESULTS / f"{name}.png")
        print(f"{verdict} {name} ({time.monotonic() - start:.0f} s)", flush=True)

    def share_a_viewer(self, vm, tests):
        with (
            self.test(vm, "model_shows_and_sigterm_gives_the_console_back"),
            console_comes_back(vm),
            showing(vm) as viewer,
        ):
            for test in tests:
                with self.test(vm, full_name(test)):
                    test(vm, viewer)
            viewer.signal("TERM")
            assert viewer.wait() == 0

    def boot(self, tests, sharing=(), touch=False, **options):
        tests, sharing = self.chosen(tests), self.chosen(sharing)
        if not tests and not sharing:
            return
        with Machine(size=SIZE, timeout=3600, **options) as vm:
            if touch:
                vm.plug_touch_screen()
            if sharing:
                self.share_a_viewer(vm, sharing)
            for test in tests:
                with self.test(vm, full_name(test)):
                    test(vm)


def main():
    RESULTS.mkdir(exist_ok=True)
    run = Run(sys.argv[1:])
    storm = [test_faults.storm] if "storm" in run.words else []
    sharing = test_display.STEERING + test_faults.SHARING_A_VIEWER + storm
    run.boot(ON_VIRTIO, sharing, touch=True, outputs=2)
    run.boot(test_display.ON_BOCHS, gpu="bochs")
    run.boot(test_service.TESTS, systemd=True)
    print(f"{run.passed} passed, {run.failed} failed")
    return 1 if run.failed or not run.passed else 0


if __name__ == "__main__":
    sys.exit(main())
