# VTK, BYU, OFF, XYZ and G-code.

BUILD_DEBS += libdeflate-dev liblz4-dev liblzma-dev
FUZZ_TYPES += byu gcode off vtk vtp xyz

$(BUILD)/src/import/codec.o tidy/src/import/codec.c: SOURCE_FLAGS += \
	$(call soname,DEFLATE,deflate) $(call soname,LZ4,lz4) $(call soname,LZMA,lzma)
