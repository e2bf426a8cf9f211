"""`vitrine check --soak --display` on a real card."""

import json

from machine import MONKEY, VIEW, VITRINE, console_comes_back, running, see_home


def a_soak_is_shown_counts_vblanks_and_gives_the_console_back(vm):
    soak = ("--soak=1h", "--display", "--allow-software", "--size=320x240", "--json")
    command = " ".join(map(str, (VITRINE, "check", MONKEY, *VIEW, *soak)))
    with console_comes_back(vm), running(vm, "sh", "-c", f"exec {command} >/run/soak.json") as rig:
        see_home(vm)
        rig.signal("TERM")
        assert rig.wait() == 1
    report = json.loads(vm.run("cat /run/soak.json").stdout)
    assert report["error"] == "the soak was interrupted"
    assert report["passed"] == 1
    assert "Virtual-1" in report["device"]
    assert "missed_vblanks" in report["soak"]


TESTS = [a_soak_is_shown_counts_vblanks_and_gives_the_console_back]
