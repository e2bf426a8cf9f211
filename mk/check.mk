# Pictures without a display, and the GPU test rig.

BUILD_DEBS += libisal-dev
PACKAGES += libisal

# Loaded in front of the real driver, it makes the program meet other GPUs and their faults.
$(BUILD)/tests/check/mock-driver.so: $(BUILD)/tests/check/mock-driver.o \
	$(BUILD)/tests/support/faults.o
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -o $@ $^
$(patsubst %.c,$(BUILD)/%,$(wildcard tests/check/test-*.c)): | $(BUILD)/tests/check/mock-driver.so

$(BUILD)/tests/fuzz/fuzz-suite: $(BUILD)/src/check/list.o

BENCH_PARTS += thumbnails
bench-thumbnails: ready $(filter $(BUILD)/vtk/%,$(VTK_PYTHON))
	@.ci/install python3-pil
	@$(PYTHON) tests/bench/thumbnails.py --vitrine $(BUILD)/vitrine --vtk-python $(VTK_PYTHON) \
		--shared $(SHARED)/bench --folder $(BUILD)/bench --seed $(SEED) --scale $(SCALE) \
		--repeats $(REPEATS)

.PHONY: bench-thumbnails
