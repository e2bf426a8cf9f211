# make objects               compiles everything, for its warnings
# make tidy                  runs clang-tidy on all the C
# make tidy/src/css/store.c  runs it on one file

ALL_C := $(ALL_SOURCES) $(wildcard tests/*/*.c examples/*.c packaging/*.c)

objects: $(ALL_C:%.c=$(BUILD)/%.o) $(FORTRAN_EXAMPLES:%=%.o) $(BENCH_OBJECTS)

# With its default of 225000, the analyzer alone would take half of the time that CI has.
TIDY_EFFORT ?= -Xclang -analyzer-config -Xclang max-nodes=40000
TIDY_RUNS := $(ALL_C:%=tidy/%)

tidy: $(TIDY_RUNS)

# The object brings any generated headers with it.
$(TIDY_RUNS): tidy/%.c: $(BUILD)/%.o
	@clang-tidy --quiet $*.c -- $(SOURCE_FLAGS) -Itests -fno-caret-diagnostics $(TIDY_EFFORT)

.PHONY: objects tidy $(TIDY_RUNS)
