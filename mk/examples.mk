# make examples  builds the programs in examples/

# They use the shared library, as any program would.
WITH_LIBRARY = -L$(BUILD) -Wl,-rpath,$(abspath $(BUILD)) -lvitrine -lm
C_EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c))
FORTRAN_EXAMPLES := $(patsubst %.f90,$(BUILD)/%,$(wildcard examples/*.f90))

$(BUILD)/%.o: %.f90 include/phigs.inc
	@mkdir -p $(@D)
	$(GFORTRAN) -std=f2008 -Wall -Iinclude -J$(@D) $(CFLAGS) -c -o $@ $<

$(C_EXAMPLES): %: %.o | $(BUILD)/libvitrine.so
	$(LINK) -o $@ $^ $(WITH_LIBRARY)

$(FORTRAN_EXAMPLES): %: %.o | $(BUILD)/libvitrine.so
	$(GFORTRAN) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(WITH_LIBRARY)

examples: $(C_EXAMPLES) $(FORTRAN_EXAMPLES)

.PHONY: examples
