# C that is made from other files.

# Each shader file becomes a C string. They are validated in tests/render/test-variants.c.
$(BUILD)/src/render/variant.o: $(BUILD)/shaders.inc
$(BUILD)/shaders.inc: $(wildcard shaders/*)
	@mkdir -p $(@D)
	@for file in $^; do \
		echo "static const char $$(basename $$file | tr . _)[] = {"; \
		od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; echo '0 };'; \
	done >$@

# Each stroke font becomes an array of strings, one a glyph.
FONT_DIR ?= /usr/share/hershey-fonts
FONTS := rowmans rowmand rowmant timesr timesi timesib scripts gothiceng greeks
$(BUILD)/src/geom/text.o: $(BUILD)/fonts.inc
$(BUILD)/fonts.inc: $(FONTS:%=$(FONT_DIR)/%.jhf)
	@mkdir -p $(@D)
	@for file in $^; do \
		echo "static const char *const $$(basename $$file .jhf)[] = {"; \
		sed 's/[\\"?]/\\&/g; s/.*/"&",/' $$file; echo '};'; \
	done >$@

# The error log words errors and names functions as the public headers do.
$(BUILD)/src/phigs/report.o: $(BUILD)/phigs-errors.inc $(BUILD)/phigs-functions.inc
$(BUILD)/phigs-errors.inc: include/phigs/errors.h
	@mkdir -p $(@D)
	@sed -n 's|^#define \(PE_[^ ]*\) .*/\* \(.*\) \*/$$|{ \1, "\2" },|p' $< >$@
$(BUILD)/phigs-functions.inc: include/phigs/functions.h
	@mkdir -p $(@D)
	@sed -n 's|^#define Pfn_\([^ ]*\) [0-9]*$$|{ Pfn_\1, "p\1" },|p' $< >$@

# The FORTRAN routines that only call a C function are made from its prototype.
$(BUILD)/src/phigs/fortran/routines.o: $(BUILD)/phigs-routines.inc
$(BUILD)/phigs-routines.inc: src/phigs/fortran/routines.awk $(wildcard include/phigs/*.h) \
	src/phigs/fortran/routines.txt
	@mkdir -p $(@D)
	@awk -f $^ >$@.new && mv $@.new $@
