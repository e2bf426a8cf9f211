# Images and glTF.

BUILD_DEBS += libturbojpeg0-dev libwebp-dev libtiff-dev libstb-dev
BUILD_DEBS += libmeshoptimizer-dev libdraco-dev g++

$(BUILD)/src/base/decode.o tidy/src/base/decode.c: SOURCE_FLAGS += \
	$(call soname,TURBOJPEG,turbojpeg) $(call soname,WEBP,webp) \
	$(call soname,TIFF,tiff) $(call soname,STB,stb)
$(BUILD)/src/import/gltf/meshopt.o tidy/src/import/gltf/meshopt.c: SOURCE_FLAGS += \
	$(call soname,MESHOPT,meshoptimizer)

# Draco has only a C++ interface. A module of its own keeps that runtime out of other start-ups.
all: $(BUILD)/vitrine-draco.so
$(BUILD)/vitrine: | $(BUILD)/vitrine-draco.so
$(BUILD)/vitrine-draco.so: src/import/gltf/draco-module.cpp src/import/gltf/draco-module.h \
	src/import/scalar.h
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -Isrc -Wall -Wextra -Wshadow -Wconversion $(CPPFLAGS) -fPIC $(CFLAGS) \
		$(LDFLAGS) -shared -o $@ $< -ldraco

# The tests make their files with each format's own encoder.
TEST_DEBS += draco
$(BUILD)/tests/import/test-images: LIBS += -lturbojpeg -lwebp -ltiff
$(BUILD)/tests/import/test-gltf-compression: LIBS += -lmeshoptimizer
$(BUILD)/tests/import/test-gltf-compression: | $(BUILD)/tests/import/vitrine-draco.so
$(addprefix $(BUILD)/tests/import/test-gltf-,materials animation): | $(BUILD)/vitrine
