# make fuzz              runs every fuzz target briefly, the same way each time
# make fuzz SECONDS=600  runs each for that long, and keeps what it learns in build/fuzz/corpus
# make fuzz TARGETS=stl  runs some of them
#
# A target is tests/fuzz/fuzz-NAME.c, or a type of file in FUZZ_TYPES, which fuzz-import.c reads.
# Its seeds are tests/fuzz/seeds/NAME/*, and each small file *.NAME that FUZZ_SEEDERS save.

FUZZ_TYPES := mtl $(shell sed -n '/define FOR_EACH_OWN_READER/,/^$$/s/^[^"]*"\.\([^"]*\)".*/\1/p' \
	src/import/formats.h)
FUZZ_FOLDERS := base geom css scene animation import script show
FUZZ_SEEDERS := $(filter-out %/test-mutation,$(filter $(BUILD)/tests/import/%,$(C_TESTS)))
FUZZ_RUNS ?= 3000

FUZZ_BUILD := build/fuzz
FUZZ_CFLAGS := -O1 -gline-tables-only -fno-sanitize-recover=all \
	-fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow
FUZZ_PROGRAMS := $(patsubst tests/fuzz/fuzz-%.c,%,$(wildcard tests/fuzz/fuzz-*.c))
FUZZ_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(filter $(addsuffix /%,$(FUZZ_FOLDERS:%=src/%)),$(SOURCES)))
TARGETS ?= $(FUZZ_TYPES) $(filter-out import,$(FUZZ_PROGRAMS))

fuzz_program = $(FUZZ_BUILD)/tests/fuzz/fuzz-$(if $(filter $(1),$(FUZZ_PROGRAMS)),$(1),import)

fuzz:
	@.ci/install $(BUILD_DEBS) $(TEST_DEBS) clang libclang-rt-dev
	@$(MAKE) $(ON_ALL_CORES) fuzz-seeds fuzz-build
	@$(MAKE) $(ON_ALL_CORES) --output-sync $(TARGETS:%=fuzz-run/%)

fuzz-build:
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC='$(or $(FUZZ_CC),clang)' \
		CFLAGS='$(FUZZ_CFLAGS)' $(sort $(foreach name,$(TARGETS),$(call fuzz_program,$(name))))

fuzz-seeds: $(FUZZ_SEEDERS:%=%.seed)

%.seed: % | all
	@mkdir -p $(FUZZ_BUILD)/seeds
	@VITRINE_SEEDS=$(abspath $(FUZZ_BUILD))/seeds $< >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

fuzz-run/%:
	@tests/fuzz/run $(call fuzz_program,$*) $* $(FUZZ_BUILD) $(FUZZ_RUNS) $(SECONDS)

$(BUILD)/fuzzed.a: $(FUZZ_OBJECTS)
$(FUZZ_PROGRAMS:%=$(BUILD)/tests/fuzz/fuzz-%): %: %.o $(BUILD)/tests/fuzz/harness.o $(BUILD)/fuzzed.a
	$(LINK) -fsanitize=fuzzer -o $@ $(filter %.o,$^) $(filter %.a,$^) $(LIBS)
$(BUILD)/tests/fuzz/fuzz-bundle: $(BUILD)/tests/support/zipped.o
$(BUILD)/tests/fuzz/fuzz-suite: $(BUILD)/src/check/list.o

.PHONY: fuzz fuzz-build fuzz-seeds
