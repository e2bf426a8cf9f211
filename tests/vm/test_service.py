"""The shipped unit, under systemd."""

from machine import (
    K_OFF,
    K_UNICODE,
    KD_GRAPHICS,
    KD_TEXT,
    PATIENCE,
    ROOT,
    VITRINE,
    WHALE,
    console_modes,
    difference,
    render,
    rig,
    see,
)


def unit_shows_the_model_and_outlasts_a_kill(vm):
    def main_pid():
        return int(vm.run("systemctl show --value -p MainPID vitrine").stdout)

    vm.run(f"""install {VITRINE} /usr/local/bin
        install -D -m644 {WHALE} /srv/vitrine/model.glb
        cp {ROOT}/systemd/vitrine.service /etc/systemd/system
        systemctl daemon-reload && systemctl start vitrine""")
    expected = render()
    see(vm, "the model", lambda p: difference(p, expected) < 30)
    first = main_pid()
    assert vm.run(f"stat -c %U /proc/{first}").stdout != "root\n"
    assert console_modes(vm) == (KD_GRAPHICS, K_OFF)
    vm.run(f"kill -KILL {first}")
    rig.wait_until(lambda: main_pid() not in (0, first), PATIENCE, "a restart")
    see(vm, "the model again", lambda p: difference(p, expected) < 30)
    vm.key("right")
    see(vm, "a key to act", lambda p: difference(p, expected) > 300)
    vm.run("systemctl stop vitrine")
    assert console_modes(vm) == (KD_TEXT, K_UNICODE)


TESTS = [unit_shows_the_model_and_outlasts_a_kill]
