# make       builds $(BUILD)/vitrine and $(BUILD)/libvitrine.so
# make run   installs what is missing, builds, and shows the demo
# make test  installs what is missing, builds, and runs the tests
#
# The other targets are in mk/, and docs/commands.md lists them.

BUILD ?= build
CFLAGS ?= -O2 -g
JOBS ?= $(shell nproc)
PYTHON ?= /usr/bin/python3
GFORTRAN ?= gfortran
PKG_CONFIG ?= pkg-config

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings
# pkg-config is asked only inside recipes: it may not be installed yet when make starts.
SOURCE_FLAGS = -std=c11 -D_GNU_SOURCE -Isrc -Iinclude -I$(BUILD) \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES))) $(WARNINGS) $(CPPFLAGS)
ALL_CFLAGS = $(SOURCE_FLAGS) -fPIC -fvisibility=hidden -fno-math-errno -pthread $(CFLAGS)
# Only GLU's tessellator is used, and the shared library would bring desktop GL with it.
LIBS = -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -l:libGLU.a -pthread -lm
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

VERSION := $(shell sed -n 's/.*define VITRINE_VERSION "\(.*\)"/\1/p' include/vitrine.h)
SONAME := libvitrine.so.$(firstword $(subst ., ,$(VERSION)))

ALL_SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
SOURCES := $(filter-out src/viewer/main.c,$(ALL_SOURCES))
PUBLIC_SOURCES := src/base/version.c $(filter src/phigs/% src/api/%,$(SOURCES))

# For a second make, started once the packages are there.
ON_ALL_CORES = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

all: $(BUILD)/vitrine $(BUILD)/libvitrine.so

# Each may use the variables of those before it.
include $(patsubst %,mk/%.mk,libraries generated examples tests fuzz bench lint docs install)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(if $(filter tests/%,$<),-Itests) -MMD -MP -c -o $@ $<

$(BUILD)/%-avx2.o: ALL_CFLAGS += $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine)),-mavx2 -mfma)
$(BUILD)/src/render/sift%o: ALL_CFLAGS += -ffp-contract=fast
# At -O2 alone, GCC gives no vector code to a loop whose length it does not know.
$(BUILD)/src/import/%.o: ALL_CFLAGS += -ftree-vectorize

$(BUILD)/internal.a: $(SOURCES:%.c=$(BUILD)/%.o)
$(BUILD)/%.a:
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/vitrine: $(BUILD)/src/viewer/main.o $(BUILD)/internal.a
	$(LINK) -o $@ $^ $(LIBS)

# A thread that builds levels of detail may outlive its workstation, so the code must stay.
$(BUILD)/libvitrine.so: LIBS += -Wl,-z,nodelete
$(BUILD)/libvitrine.so: $(PUBLIC_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/internal.a
	$(LINK) -shared -Wl,--exclude-libs,ALL,-soname,$(SONAME) -o $@ $^ $(LIBS)
	@ln -sf $(@F) $(@D)/$(SONAME)

ready:
	@.ci/install $(BUILD_DEBS)
	@$(MAKE) $(ON_ALL_CORES) all

run: ready
	$(BUILD)/vitrine --fallback $(BUILD)/demo.png

clean:
	rm -rf $(BUILD)

.PHONY: all ready run clean
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
