# Images and glTF.

BUILD_DEBS += libturbojpeg0-dev libwebp-dev

$(BUILD)/src/base/decode.o tidy/src/base/decode.c: SOURCE_FLAGS += \
	$(call soname,TURBOJPEG,turbojpeg) $(call soname,WEBP,webp)
