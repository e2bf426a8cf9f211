# make check                           builds and runs the tests, installing nothing
# make build/tests/css/test-store.run  builds and runs one test program

TEST_DEBS := libcmocka-dev glslang-tools gfortran draco locales fonts-droid-fallback

SUPPORT := $(wildcard tests/support/*.c)
C_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test-*.c))
FORTRAN_TESTS := $(patsubst %.f90,$(BUILD)/%,$(wildcard tests/*/test-*.f90))
TESTS := $(C_TESTS) $(FORTRAN_TESTS)

$(BUILD)/support.a: $(SUPPORT:%.c=$(BUILD)/%.o)

$(C_TESTS): %: %.o $(BUILD)/support.a $(BUILD)/internal.a
	$(LINK) -o $@ $(filter-out %.a,$^) $(filter %.a,$^) $(LIBS) -lcmocka

$(FORTRAN_TESTS): $(BUILD)/%: %.f90 $(BUILD)/tests/support/checks.o $(BUILD)/libvitrine.so
	@mkdir -p $(@D)
	$(GFORTRAN) -Wall -Iinclude -I$(BUILD)/tests/support $(CFLAGS) $(LDFLAGS) -o $@ \
		$(filter-out %.so,$^) $(WITH_LIBRARY)

$(TESTS:%=%.run): %.run: % all
	@$(abspath $<)

check: $(TESTS:%=%.run)
	@echo "All $(words $(TESTS)) test programs passed."

packages:
	@.ci/install $(BUILD_DEBS) $(TEST_DEBS)

test: packages
	@$(MAKE) $(ON_ALL_CORES) --output-sync check

.PHONY: check packages test $(TESTS:%=%.run)

# What some tests need besides.

$(BUILD)/tests/api/test-examples.run: examples

$(BUILD)/tests/script/%.o $(BUILD)/tests/control/%.o tidy/tests/script/% tidy/tests/control/%: \
	SOURCE_FLAGS += -DSOURCE_FOLDER='"$(CURDIR)"'

$(BUILD)/tests/phigs/test-control.o: $(BUILD)/phigs-constants.inc
$(BUILD)/phigs-constants.inc: include/phigs.inc
	@mkdir -p $(@D)
	@sed -n 's/.*:: \([^ ]*\) *= \([0-9]*\) *! \(.*\)/static_assert(\3 == \2, "\1");/p' $< >$@

$(BUILD)/tests/phigs/test-random-calls.o: $(BUILD)/phigs-calls.inc $(BUILD)/phigs-errors.inc \
	$(BUILD)/phigs-functions.inc
$(BUILD)/phigs-calls.inc: tests/phigs/calls.awk $(wildcard include/phigs/*.h)
	@mkdir -p $(@D)
	@awk -f $^ >$@

# The tests make their files with each format's own encoder.
$(BUILD)/tests/import/test-images: LIBS += -lturbojpeg -lwebp -ltiff
$(BUILD)/tests/import/test-gltf-compression: LIBS += -lmeshoptimizer
$(BUILD)/tests/import/test-vtp: LIBS += -llz4 -llzma

# Helpers are named vitrine-*, and are looked for beside the program, which may be a test.
$(BUILD)/tests/import/vitrine-%: $(BUILD)/vitrine-%
	@mkdir -p $(@D)
	@ln -sf ../../$(@F) $@
$(BUILD)/tests/import/test-gltf-compression: | $(BUILD)/tests/import/vitrine-draco.so
$(addprefix $(BUILD)/tests/import/test-gltf-,materials animation): | $(BUILD)/vitrine
$(BUILD)/tests/import/test-foreign $(BUILD)/tests/import/test-cut-short: | $(BUILD)/tests/import/vitrine-assimp

# Loaded in front of the real driver, it makes the program meet other GPUs and their faults.
$(BUILD)/tests/check/mock-driver.so: $(BUILD)/tests/check/mock-driver.o \
	$(BUILD)/tests/support/faults.o
	$(LINK) -shared -o $@ $^
$(patsubst %.c,$(BUILD)/%,$(wildcard tests/check/test-*.c)): | $(BUILD)/tests/check/mock-driver.so

# Loaded in front of the program, it makes models with certain names crash or hang it.
$(BUILD)/tests/service/saboteur.so: tests/service/saboteur.c
	@mkdir -p $(@D)
	$(CC) $(SOURCE_FLAGS) -fPIC -shared -o $@ $<
$(BUILD)/tests/service/test-service: | $(BUILD)/tests/service/saboteur.so

# The tests in tests/display run on the fake machine in tests/fake. It defines the calls of libdrm,
# GBM and libinput itself, and the linker sends it each other call that it names in a WRAP().
FAKE_SOURCES := $(wildcard tests/fake/*.c)
FAKE_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/display/test-*.c))
FAKE_CALLS = $(shell sed -n 's/^WRAP.[^,]*, \([A-Za-z0-9_]*\),.*/\1/p' $(FAKE_SOURCES))

$(FAKE_TESTS): $(FAKE_SOURCES:%.c=$(BUILD)/%.o)
$(FAKE_TESTS): LIBS += $(FAKE_CALLS:%=-Wl,--wrap=%)
