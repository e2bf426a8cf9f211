"""The installed unit, under systemd. Each test goes on from where the last left off."""

import json
import subprocess
import time

from machine import (
    K_OFF,
    K_UNICODE,
    KD_GRAPHICS,
    KD_TEXT,
    PATIENCE,
    RESULTS,
    ROOT,
    SHARED,
    WHALE,
    console_modes,
    difference,
    render,
    rig,
    see,
)

STAGED = RESULTS / "staged"
SABOTEUR = ROOT / "build/tests/service/saboteur.so"
DRACO = SHARED / "models/scan/whale_cranium_draco.glb"
AS_STAFF = "setpriv --reuid=65534 --regid=65534 --groups=vitrine"
AS_STRANGER = "setpriv --reuid=65534 --regid=65534 --clear-groups"
WATCHDOG_SECONDS = 30
TRIANGLE_AC3D = (
    "AC3Db\nOBJECT world\nkids 1\nOBJECT poly\nnumvert 3\n0 0 0\n1 0 0\n0 1 0\n"
    "numsurf 1\nSURF 0x20\nrefs 3\n0 0 0\n1 0 0\n2 0 0\nkids 0\n"
)


def show(vm, name):
    return vm.run(f"systemctl show --value -p {name} vitrine").stdout.strip()


def hear_status(vm, words):
    def has_words():
        time.sleep(1)  # Asking takes time from the viewer.
        return words in show(vm, "StatusText")

    rig.wait_until(has_words, 3 * PATIENCE, words)


def journal(vm):
    return vm.run("journalctl -u vitrine -o cat").stdout


def see_whale(vm):
    see(vm, "the model", lambda p: difference(p, render()) < 30)


def see_bone(vm):
    """A show lays the whale out in its own way, but nothing else is white at that spot."""
    see(vm, "the model", lambda p: min(p.pixel(p.width * 6 // 10, p.height // 2)) > 170)


def await_restart(vm, old_pid):
    def is_new():
        time.sleep(1)
        return show(vm, "MainPID") not in ("0", old_pid)

    rig.wait_until(is_new, 2 * PATIENCE, "a restart")


def installed_unit_shows_the_demo_and_is_sandboxed(vm):
    subprocess.run(["make", "-s", "-C", ROOT, "install", f"DESTDIR={STAGED}"], check=True)
    vm.run(f"""cp -r {STAGED}/* / && cp {SABOTEUR} /usr/local/lib
        systemd-sysusers && systemd-tmpfiles --create vitrine.conf
        echo 'OPTIONS=--turn-speed 0 --slide-time 0 --idle-time 0' >>/etc/vitrine.conf
        echo LD_PRELOAD=/usr/local/lib/saboteur.so >>/etc/vitrine.conf
        systemctl daemon-reload && systemctl start vitrine""")
    hear_status(vm, "showing the demo")
    see(vm, "the demo", lambda p: len(p.colours()) > 1000)
    assert "Virtual-1" in show(vm, "StatusText")
    assert vm.run(f"stat -c %U /proc/{show(vm, 'MainPID')}").stdout == "vitrine\n"
    assert console_modes(vm) == (KD_GRAPHICS, K_OFF)
    print(vm.run("systemd-analyze security --threshold=30 vitrine").stdout.splitlines()[-1])


def staff_add_models_that_need_the_helpers(vm):
    vm.run(f"printf '{TRIANGLE_AC3D}' | {AS_STAFF} tee /srv/vitrine/triangle.ac")
    hear_status(vm, "showing /srv/vitrine/triangle.ac")
    vm.run(f"""echo 'A whale' >/srv/vitrine/draco.txt && cp {DRACO} /srv/vitrine/draco.glb
        {AS_STAFF} rm /srv/vitrine/triangle.ac""")
    hear_status(vm, "showing /srv/vitrine/draco.glb")
    see_bone(vm)
    ask = "/usr/local/bin/vitrine send 'viewer status?;'"
    assert "draco.glb" in vm.run(f"{AS_STAFF} {ask}").stdout
    assert vm.run(f"{AS_STRANGER} {ask}", check=False).returncode == 1
    assert "font" not in journal(vm).lower()


def probe_names_the_holder_and_leaves_it_alone(vm):
    before = journal(vm)
    (card,) = json.loads(vm.run("/usr/local/bin/vitrine probe --json").stdout)["cards"]
    assert card["driver"] == "virtio_gpu"
    assert card["held"]
    assert {"name": "vitrine", "pid": int(show(vm, "MainPID"))} in card["users"]
    assert card["connectors"][0]["modes"][0].startswith("320x240@")
    assert journal(vm) == before


def model_that_exhausts_memory_is_skipped(vm):
    vm.run(f"""cd /srv/vitrine && rm draco.* && echo 'v 0 0 0' >a-greedy.obj
        cp {WHALE} whale.glb""")
    hear_status(vm, "showing /srv/vitrine/whale.glb")
    see_bone(vm)
    assert "a-greedy.obj: skipped" in journal(vm)
    assert show(vm, "NRestarts") == "2"


def unit_restarts_after_a_kill_and_a_hang(vm):
    vm.run("echo CONTENT=/srv/vitrine/whale.glb >>/etc/vitrine.conf")
    # A viewer that runs out of memory may meet the watchdog before the kernel ends it.
    timeouts = journal(vm).count("Watchdog timeout")
    pid = show(vm, "MainPID")
    vm.run(f"kill -KILL {pid}")
    await_restart(vm, pid)
    see_whale(vm)
    assert journal(vm).count("Watchdog timeout") == timeouts
    pid = show(vm, "MainPID")
    vm.run(f"kill -STOP {pid}")
    await_restart(vm, pid)
    assert journal(vm).count("Watchdog timeout") == timeouts + 1
    see_whale(vm)


def idle_viewer_wakes_only_for_the_watchdog(vm):
    def switches():
        tasks = f"/proc/{pid}/task/*/status"
        return sum(map(int, vm.run(f"grep -h ^voluntary_ctxt {tasks} | cut -f2").stdout.split()))

    def is_quiet():
        before, start = switches(), time.monotonic()
        time.sleep(0.6 * WATCHDOG_SECONDS)
        count = switches() - before
        beats = (time.monotonic() - start) / (WATCHDOG_SECONDS / 2)
        return 1 <= count <= beats + 1

    pid = show(vm, "MainPID")
    rig.wait_until(is_quiet, PATIENCE, "no wake-ups but the watchdog's")
    vm.key("esc")
    vm.key("right")
    see(vm, "a key to act", lambda p: difference(p, render()) > 300)
    assert show(vm, "MainPID") == pid


def console_comes_back_when_the_keeper_is_killed_too(vm):
    vm.run("""mkdir /etc/systemd/system/vitrine.service.d
        printf '[Service]\\nRestart=no\\n' >/etc/systemd/system/vitrine.service.d/test.conf
        systemctl daemon-reload
        kill -KILL $(sort -rn /sys/fs/cgroup/system.slice/vitrine.service/cgroup.procs)""")
    rig.wait_until(lambda: show(vm, "ActiveState") == "failed", PATIENCE, "the unit's end")
    assert console_modes(vm) == (KD_TEXT, K_UNICODE)
    vm.run("printf '\\033cthe console' >/dev/tty1")
    see(vm, "the console's text", lambda p: len(p.colours()) == 2)


TESTS = [
    installed_unit_shows_the_demo_and_is_sandboxed,
    staff_add_models_that_need_the_helpers,
    probe_names_the_holder_and_leaves_it_alone,
    model_that_exhausts_memory_is_skipped,
    unit_restarts_after_a_kill_and_a_hang,
    idle_viewer_wakes_only_for_the_watchdog,
    console_comes_back_when_the_keeper_is_killed_too,
]
