# Running under systemd.

BUILD_DEBS += libsystemd-dev

$(BUILD)/src/viewer/playing/service.o tidy/src/viewer/playing/service.c: SOURCE_FLAGS += $(call soname,SYSTEMD,systemd)

# Loaded in front of the program, it makes models with certain names crash or hang it.
$(BUILD)/tests/service/saboteur.so: tests/service/saboteur.c
	@mkdir -p $(@D)
	$(CC) $(SOURCE_FLAGS) -fPIC -shared -o $@ $<
$(BUILD)/tests/service/test-service: | $(BUILD)/tests/service/saboteur.so
