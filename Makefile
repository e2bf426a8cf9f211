# make          builds $(BUILD)/vitrine and $(BUILD)/libvitrine.so
# make run      installs what is missing, builds, and shows the demo
# make test     installs what is missing, builds, and runs the tests
# make check    builds and runs the tests, installing nothing
# make examples builds the programs in examples/
# make bench    times vitrine beside VTK, and the library; docs/commands.md lists its variables
# make gallery  redraws the pictures in docs/

BUILD ?= build
CFLAGS ?= -O2 -g
JOBS ?= $(shell nproc)
PYTHON ?= /usr/bin/python3
GFORTRAN ?= gfortran
PKG_CONFIG ?= pkg-config

BUILD_DEBS := gcc libc6-dev pkgconf libdrm-dev libgbm-dev libegl-dev libgles-dev libinput-dev \
	libudev-dev libxkbcommon-dev libspng-dev zlib1g-dev libcjson-dev libegl-mesa0 libgl1-mesa-dri \
	libglu1-mesa-dev hershey-fonts-data
TEST_DEBS := libcmocka-dev glslang-tools gfortran

# pkg-config is asked only inside recipes: it may not be installed yet when make starts.
PACKAGES := libdrm gbm egl glesv2 libinput libudev xkbcommon spng libcjson zlib
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings
SOURCE_FLAGS = -std=c11 -D_GNU_SOURCE -Isrc -Iinclude -I$(BUILD) \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES))) $(WARNINGS) $(CPPFLAGS)
ALL_CFLAGS = $(SOURCE_FLAGS) -fPIC -fvisibility=hidden -fno-math-errno -pthread $(CFLAGS)
# Only GLU's tessellator is used, and the shared library would bring desktop GL with it.
LIBS = -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -l:libGLU.a -pthread -lm

ALL_SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
SOURCES := $(filter-out src/viewer/main.c,$(ALL_SOURCES))
PUBLIC_SOURCES := src/base/version.c $(filter src/phigs/% src/api/%,$(SOURCES))
SUPPORT := $(wildcard tests/support/*.c)
C_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test-*.c))
FORTRAN_TESTS := $(patsubst %.f90,$(BUILD)/%,$(wildcard tests/*/test-*.f90))
TESTS := $(C_TESTS) $(FORTRAN_TESTS)

# For a second make, started once the packages are there.
ON_ALL_CORES = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

all: $(BUILD)/vitrine $(BUILD)/libvitrine.so

include $(wildcard mk/*.mk)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(if $(filter tests/%,$<),-Itests) -MMD -MP -c -o $@ $<

# Each shader file becomes a C string. They are validated in tests/render/test-variants.c.
$(BUILD)/src/render/variant.o: $(BUILD)/shaders.inc
$(BUILD)/shaders.inc: $(wildcard shaders/*)
	@mkdir -p $(@D)
	@for file in $^; do \
		echo "static const char $$(basename $$file | tr . _)[] = {"; \
		od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; echo '0 };'; \
	done >$@

# Each stroke font becomes an array of strings, one a glyph.
FONT_DIR ?= /usr/share/hershey-fonts
FONTS := rowmans rowmand rowmant timesr timesi timesib scripts gothiceng greeks
$(BUILD)/src/geom/text.o: $(BUILD)/fonts.inc
$(BUILD)/fonts.inc: $(FONTS:%=$(FONT_DIR)/%.jhf)
	@mkdir -p $(@D)
	@for file in $^; do \
		echo "static const char *const $$(basename $$file .jhf)[] = {"; \
		sed 's/[\\"?]/\\&/g; s/.*/"&",/' $$file; echo '};'; \
	done >$@

# The error log words errors and names functions as the public headers do.
$(BUILD)/src/phigs/report.o: $(BUILD)/phigs-errors.inc $(BUILD)/phigs-functions.inc
$(BUILD)/phigs-errors.inc: include/phigs/errors.h
	@mkdir -p $(@D)
	@sed -n 's|^#define \(PE_[^ ]*\) .*/\* \(.*\) \*/$$|{ \1, "\2" },|p' $< >$@
$(BUILD)/phigs-functions.inc: include/phigs/functions.h
	@mkdir -p $(@D)
	@sed -n 's|^#define Pfn_\([^ ]*\) [0-9]*$$|{ Pfn_\1, "p\1" },|p' $< >$@

$(BUILD)/%-avx2.o: ALL_CFLAGS += $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine)),-mavx2 -mfma)
$(BUILD)/src/render/sift%o: ALL_CFLAGS += -ffp-contract=fast

$(BUILD)/internal.a: $(SOURCES:%.c=$(BUILD)/%.o)
$(BUILD)/support.a: $(SUPPORT:%.c=$(BUILD)/%.o)
$(BUILD)/%.a:
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/vitrine: $(BUILD)/src/viewer/main.o $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/libvitrine.so: $(PUBLIC_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,--exclude-libs,ALL,-soname,$(SONAME) -o $@ $^ $(LIBS)
	@ln -sf $(@F) $(@D)/$(SONAME)

$(C_TESTS): %: %.o $(BUILD)/support.a $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter-out %.a,$^) $(filter %.a,$^) $(LIBS) -lcmocka

$(FORTRAN_TESTS): $(BUILD)/%: %.f90 $(BUILD)/tests/support/checks.o $(BUILD)/libvitrine.so
	@mkdir -p $(@D)
	$(GFORTRAN) -Wall -Iinclude -I$(BUILD)/tests/support $(CFLAGS) $(LDFLAGS) -o $@ \
		$(filter-out %.so,$^) $(WITH_LIBRARY)

$(BUILD)/tests/phigs/test-control.o: $(BUILD)/phigs-constants.inc
$(BUILD)/phigs-constants.inc: include/phigs.inc
	@mkdir -p $(@D)
	@sed -n 's/.*:: \([^ ]*\) *= \([0-9]*\) *! \(.*\)/static_assert(\3 == \2, "\1");/p' $< >$@

# The examples and the benchmark use the shared library, as any program would.
WITH_LIBRARY = -L$(BUILD) -Wl,-rpath,$(abspath $(BUILD)) -lvitrine -lm
C_EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c))
FORTRAN_EXAMPLES := $(patsubst %.f90,$(BUILD)/%,$(wildcard examples/*.f90))
BENCH_OBJECTS := $(addprefix $(BUILD)/tests/bench/,phigs-bench.o features.o calls-c.o calls-fortran.o)

$(BUILD)/%.o: %.f90 include/phigs.inc
	@mkdir -p $(@D)
	$(GFORTRAN) -std=f2008 -Wall -Iinclude -J$(@D) $(CFLAGS) -c -o $@ $<

$(C_EXAMPLES): %: %.o | $(BUILD)/libvitrine.so
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(WITH_LIBRARY)

$(FORTRAN_EXAMPLES): %: %.o
$(BUILD)/phigs-bench: $(BENCH_OBJECTS)
$(FORTRAN_EXAMPLES) $(BUILD)/phigs-bench: | $(BUILD)/libvitrine.so
	$(GFORTRAN) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(WITH_LIBRARY)

examples: $(C_EXAMPLES) $(FORTRAN_EXAMPLES)
$(BUILD)/tests/api/test-examples.run: examples

$(BUILD)/tests/phigs/test-random-calls.o: $(BUILD)/phigs-calls.inc $(BUILD)/phigs-errors.inc \
	$(BUILD)/phigs-functions.inc
$(BUILD)/phigs-calls.inc: tests/phigs/calls.awk $(wildcard include/phigs/*.h)
	@mkdir -p $(@D)
	@awk -f $^ >$@

# `make build/tests/css/test-store.run` runs one test program.
$(TESTS:%=%.run): %.run: % all
	@$(abspath $<)

check: $(TESTS:%=%.run)
	@echo "All $(words $(TESTS)) test programs passed."

objects: $(patsubst %.c,$(BUILD)/%.o,$(ALL_SOURCES) $(wildcard tests/*/*.c examples/*.c packaging/*.c)) \
	$(FORTRAN_EXAMPLES:%=%.o) $(BENCH_OBJECTS)

packages:
	@.ci/install $(BUILD_DEBS) $(TEST_DEBS)

test: packages
	@$(MAKE) $(ON_ALL_CORES) --output-sync check

ready:
	@.ci/install $(BUILD_DEBS)
	@$(MAKE) $(ON_ALL_CORES) all

run: ready
	$(BUILD)/vitrine --fallback $(BUILD)/demo.png

gallery: ready
	@.ci/install python3-pil fonts-dejavu-core
	$(PYTHON) docs/gallery.py $(BUILD)/vitrine

# With its default of 225000, the analyzer alone would take half of the time that CI has.
TIDY_EFFORT ?= -Xclang -analyzer-config -Xclang max-nodes=40000
TIDY_RUNS := $(addprefix tidy/,$(ALL_SOURCES) $(wildcard tests/*/*.c examples/*.c packaging/*.c))
tidy: $(TIDY_RUNS)
# `make tidy/src/css/store.c` checks one file. Its object brings any generated headers with it.
$(TIDY_RUNS): tidy/%.c: $(BUILD)/%.o
	@clang-tidy --quiet $*.c -- $(SOURCE_FLAGS) -Itests -fno-caret-diagnostics $(TIDY_EFFORT)

clean:
	rm -rf $(BUILD)

.PHONY: all check objects packages test ready run examples gallery tidy \
	clean $(TESTS:%=%.run) $(TIDY_RUNS)
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
