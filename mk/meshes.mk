# XML, 3MF, and the formats that Assimp reads.

BUILD_DEBS += libexpat1-dev

$(BUILD)/src/import/xml.o tidy/src/import/xml.c: SOURCE_FLAGS += $(call soname,EXPAT,expat)
