# Levels of detail.

BUILD_DEBS += libmeshoptimizer-dev

$(BUILD)/src/geom/simplify.o tidy/src/geom/simplify.c: SOURCE_FLAGS += \
	$(call soname,MESHOPT,meshoptimizer)

# The thread that builds them may outlive its workstation.
$(BUILD)/libvitrine.so: LIBS += -Wl,-z,nodelete
