# VTK, BYU, OFF, XYZ and G-code.

BUILD_DEBS += libdeflate-dev liblz4-dev liblzma-dev
BENCH_PARTS += readers

$(BUILD)/src/import/vtk/codec.o tidy/src/import/vtk/codec.c: SOURCE_FLAGS += \
	$(call soname,DEFLATE,deflate) $(call soname,LZ4,lz4) $(call soname,LZMA,lzma)

# At -O2 alone, GCC gives no vector code to a loop whose length it does not know.
$(BUILD)/src/import/%.o: ALL_CFLAGS += -ftree-vectorize

$(BUILD)/tests/import/test-vtp: LIBS += -llz4 -llzma

$(BUILD)/read-bench: $(BUILD)/tests/bench/read-bench.o $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

bench-readers: ready
	@$(MAKE) -s $(BUILD)/read-bench $(filter $(BUILD)/vtk/%,$(VTK_PYTHON))
	@$(VTK_PYTHON) -B tests/bench/readers.py --program $(BUILD)/read-bench --folder $(BUILD)/bench \
		--seed $(SEED) --scale $(SCALE) --repeats $(REPEATS) --files $(FILES)

.PHONY: bench-readers
