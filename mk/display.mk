# The tests in tests/display run on the fake machine in tests/fake. It defines the calls of libdrm,
# GBM and libinput itself, and the linker sends it each other call that it names in a WRAP().
FAKE_SOURCES := $(wildcard tests/fake/*.c)
FAKE_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/display/test-*.c))
FAKE_CALLS = $(shell sed -n 's/^WRAP.[^,]*, \([A-Za-z_]*\),.*/\1/p' $(FAKE_SOURCES))

$(FAKE_TESTS): $(FAKE_SOURCES:%.c=$(BUILD)/%.o)
$(FAKE_TESTS): LIBS += $(FAKE_CALLS:%=-Wl,--wrap=%)

BENCH_PARTS += display

bench-display: ready
	@.ci/install qemu-system-x86 busybox-static cpio udev kmod python3 python3-pil kmscube weston
	@$(PYTHON) tests/bench/display.py --vitrine $(BUILD)/vitrine --rig $(SHARED)/rig \
		--repeats $(REPEATS)

.PHONY: bench-display
