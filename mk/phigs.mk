# The FORTRAN routines that only call a C function are made from its prototype.
$(BUILD)/src/phigs/fortran/routines.o: $(BUILD)/phigs-routines.inc
$(BUILD)/phigs-routines.inc: src/phigs/fortran/routines.awk $(wildcard include/phigs/*.h) \
	src/phigs/fortran/routines.txt
	@mkdir -p $(@D)
	@awk -f $^ >$@.new && mv $@.new $@
