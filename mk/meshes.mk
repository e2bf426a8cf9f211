# XML, 3MF, and the formats that Assimp reads.

BUILD_DEBS += libexpat1-dev libzip-dev libassimp-dev g++
TEST_DEBS += locales

$(BUILD)/src/import/xml.o tidy/src/import/xml.c: SOURCE_FLAGS += $(call soname,EXPAT,expat)
$(BUILD)/src/import/threemf/package.o tidy/src/import/threemf/package.c: SOURCE_FLAGS += \
	$(call soname,ZIP,zip)

# Never sanitized: a sanitizer cannot start under the limit on address space.
all: $(BUILD)/vitrine-assimp
$(BUILD)/vitrine: | $(BUILD)/vitrine-assimp
$(BUILD)/tests/import/test-foreign $(BUILD)/tests/import/test-cut-short: | $(BUILD)/tests/import/vitrine-assimp
$(BUILD)/tests/import/test-texturing.seed: $(BUILD)/vitrine
$(BUILD)/vitrine-assimp: src/import/assimp/assimp.cpp src/import/assimp/foreign.h \
	src/import/up-axis.h src/base/srgb.h
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -Isrc -Wall -Wextra -Wshadow -Wconversion $(CPPFLAGS) \
		$(filter-out -fsanitize%,$(CFLAGS) $(LDFLAGS)) -o $@ $< -lassimp

$(BUILD)/tests/fuzz/fuzz-bundle: $(BUILD)/tests/support/zipped.o
