# Captions.

BUILD_DEBS += libfreetype-dev libfontconfig-dev libraqm-dev libfribidi-dev fonts-dejavu-core
TEST_DEBS += fonts-droid-fallback

# These are loaded when first needed, so only their headers are used here.
TEXT_FLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I freetype2 fribidi)) \
	$(call soname,FREETYPE,freetype) $(call soname,FONTCONFIG,fontconfig) \
	$(call soname,RAQM,raqm) $(call soname,FRIBIDI,fribidi)
$(foreach file,fonts lettering,$(BUILD)/src/overlay/$(file).o tidy/src/overlay/$(file).c): \
	SOURCE_FLAGS += $(TEXT_FLAGS)
