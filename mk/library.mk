# Libraries that are loaded when first needed: see src/base/library.h.

# $(call soname,WEBP,webp) defines SONAME_WEBP as the file that -lwebp would have linked to.
soname = -DSONAME_$(1)='"$(shell objdump -p $$($(CC) -print-file-name=lib$(2).so) | \
	sed -n 's/^ *SONAME *//p')"'

# Helpers are named vitrine-*, and are looked for beside the program, which may be a test.
$(BUILD)/tests/import/vitrine-%: $(BUILD)/vitrine-%
	@mkdir -p $(@D)
	@ln -sf ../../$(@F) $@
