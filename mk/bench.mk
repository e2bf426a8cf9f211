# make bench  times vitrine beside its peers; docs/commands.md lists the parts and variables

SHARED ?= ../shared
VTK_PYTHON ?= $(BUILD)/vtk/bin/python
SEED ?= 1
SCALE ?= 1
REPEATS ?= 3

$(BUILD)/vtk/bin/python:
	@command -v micromamba >/dev/null || \
		{ echo "Install micromamba, or set VTK_PYTHON to a Python with VTK and numpy."; exit 1; }
	micromamba create -y -q -p $(abspath $(BUILD)/vtk) -c conda-forge vtk-base python=3.12 numpy

BENCH_OBJECTS := $(addprefix $(BUILD)/tests/bench/,phigs-bench.o features.o calls-c.o calls-fortran.o)
$(BUILD)/phigs-bench: $(BENCH_OBJECTS) | $(BUILD)/libvitrine.so
	$(GFORTRAN) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(WITH_LIBRARY)

$(BUILD)/read-bench: $(BUILD)/tests/bench/read-bench.o $(BUILD)/internal.a
	$(LINK) -o $@ $^ $(LIBS)

# These are run together, and share a chart.
SCENE_PARTS := scenes moving tenfold edges
# Each of these has a target bench-NAME.
BENCH_PARTS := phigs costs thumbnails display readers script
PARTS ?= $(SCENE_PARTS) $(BENCH_PARTS)
VTK_PARTS = $(filter $(SCENE_PARTS),$(PARTS))

bench:
	@for part in $(if $(VTK_PARTS),vtk) $(filter-out $(SCENE_PARTS),$(PARTS)); do \
		$(MAKE) --no-print-directory bench-$$part || exit; \
	done

bench-phigs: ready
	@.ci/install gfortran python3
	@$(MAKE) -s $(BUILD)/phigs-bench
	@$(PYTHON) tests/bench/library.py --program $(BUILD)/phigs-bench --folder $(BUILD)/bench \
		--scale $(SCALE) --repeats $(REPEATS)

bench-costs: ready
	@.ci/install gfortran python3
	@$(MAKE) -s $(BUILD)/phigs-bench
	@$(PYTHON) tests/bench/costs.py --vitrine $(BUILD)/vitrine --program $(BUILD)/phigs-bench \
		--folder $(BUILD)/bench/costs --scale $(SCALE) --features $(FEATURES)

WITH_VTK = $(filter $(BUILD)/vtk/%,$(VTK_PYTHON))
BESIDE_VTK = --vitrine $(BUILD)/vitrine --vtk-python $(VTK_PYTHON) --shared $(SHARED)/bench \
	--folder $(BUILD)/bench --seed $(SEED) --scale $(SCALE) --repeats $(REPEATS)

bench-vtk: ready $(WITH_VTK)
	@.ci/install python3-pil
	@$(PYTHON) tests/bench/compare.py $(BESIDE_VTK) --parts $(VTK_PARTS) --scenes $(SCENES)

bench-thumbnails bench-script: bench-%: ready $(WITH_VTK)
	@.ci/install python3-pil
	@$(PYTHON) tests/bench/$*.py $(BESIDE_VTK)

bench-readers: ready
	@$(MAKE) -s $(BUILD)/read-bench $(WITH_VTK)
	@$(VTK_PYTHON) -B tests/bench/readers.py --program $(BUILD)/read-bench --folder $(BUILD)/bench \
		--seed $(SEED) --scale $(SCALE) --repeats $(REPEATS) --files $(FILES)

bench-display: ready
	@.ci/install qemu-system-x86 busybox-static cpio udev kmod python3 python3-pil kmscube weston
	@$(PYTHON) tests/bench/display.py --vitrine $(BUILD)/vitrine --rig $(SHARED)/rig \
		--repeats $(REPEATS)

.PHONY: bench bench-vtk $(BENCH_PARTS:%=bench-%)
