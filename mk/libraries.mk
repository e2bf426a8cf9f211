# The libraries that vitrine uses, and the Debian packages that hold them.

BUILD_DEBS := gcc g++ libc6-dev pkgconf hershey-fonts-data fonts-dejavu-core \
	libdrm-dev libgbm-dev libegl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri libglu1-mesa-dev \
	libinput-dev libudev-dev libxkbcommon-dev libsystemd-dev \
	libspng-dev libturbojpeg0-dev libwebp-dev libtiff-dev libstb-dev \
	zlib1g-dev libisal-dev libdeflate-dev liblz4-dev liblzma-dev libzip-dev \
	libcjson-dev libexpat1-dev libmeshoptimizer-dev libdraco-dev libassimp-dev \
	libfreetype-dev libfontconfig-dev libraqm-dev libfribidi-dev

# These are linked.
PACKAGES := libdrm gbm egl glesv2 libinput libudev xkbcommon spng libcjson zlib libisal

# The rest are loaded when first needed: see src/base/library.h.
# $(call soname,WEBP,webp) defines SONAME_WEBP as the file that -lwebp would have linked to.
soname = -DSONAME_$(1)='"$(shell objdump -p $$($(CC) -print-file-name=lib$(2).so) | \
	sed -n 's/^ *SONAME *//p')"'
# What reads these files of src/, and so needs their flags.
compiling = $(foreach file,$(1),$(BUILD)/src/$(file).o tidy/src/$(file).c)

$(call compiling,base/decode): SOURCE_FLAGS += $(call soname,TURBOJPEG,turbojpeg) \
	$(call soname,WEBP,webp) $(call soname,TIFF,tiff) $(call soname,STB,stb)
$(call compiling,geom/simplify import/gltf/meshopt): SOURCE_FLAGS += $(call soname,MESHOPT,meshoptimizer)
$(call compiling,import/xml): SOURCE_FLAGS += $(call soname,EXPAT,expat)
$(call compiling,import/threemf/package): SOURCE_FLAGS += $(call soname,ZIP,zip)
$(call compiling,import/vtk/codec): SOURCE_FLAGS += \
	$(call soname,DEFLATE,deflate) $(call soname,LZ4,lz4) $(call soname,LZMA,lzma)
$(call compiling,overlay/fonts overlay/lettering): SOURCE_FLAGS += \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I freetype2 fribidi)) \
	$(call soname,FREETYPE,freetype) $(call soname,FONTCONFIG,fontconfig) \
	$(call soname,RAQM,raqm) $(call soname,FRIBIDI,fribidi)
$(call compiling,viewer/playing/service): SOURCE_FLAGS += $(call soname,SYSTEMD,systemd)

# Draco and Assimp have helpers of their own, which keep the C++ runtime out of other start-ups.
COMPILE_HELPER = $(CXX) -std=c++17 -Isrc -Wall -Wextra -Wshadow -Wconversion $(CPPFLAGS)
$(BUILD)/vitrine: | $(BUILD)/vitrine-draco.so $(BUILD)/vitrine-assimp

$(BUILD)/vitrine-draco.so: src/import/gltf/draco-module.cpp src/import/gltf/draco-module.h \
	src/import/scalar.h
	@mkdir -p $(@D)
	$(COMPILE_HELPER) -fPIC $(CFLAGS) $(LDFLAGS) -shared -o $@ $< -ldraco

# Never sanitized: a sanitizer cannot start under the limit on address space.
$(BUILD)/vitrine-assimp: src/import/assimp/assimp.cpp src/import/assimp/foreign.h \
	src/import/up-axis.h src/base/srgb.h
	@mkdir -p $(@D)
	$(COMPILE_HELPER) $(filter-out -fsanitize%,$(CFLAGS) $(LDFLAGS)) -o $@ $< -lassimp
