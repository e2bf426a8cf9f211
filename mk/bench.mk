# `make bench`. A part NAME is a word in BENCH_PARTS and a target bench-NAME.

SHARED ?= ../shared
VTK_PYTHON ?= $(BUILD)/vtk/bin/python
SEED ?= 1
SCALE ?= 1
REPEATS ?= 3

$(BUILD)/vtk/bin/python:
	@command -v micromamba >/dev/null || \
		{ echo "Install micromamba, or set VTK_PYTHON to a Python with VTK and numpy."; exit 1; }
	micromamba create -y -q -p $(abspath $(BUILD)/vtk) -c conda-forge vtk-base python=3.12 numpy

# These are run together, and share a chart.
SCENE_PARTS := scenes moving tenfold edges
BENCH_PARTS += phigs costs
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

bench-vtk: ready $(filter $(BUILD)/vtk/%,$(VTK_PYTHON))
	@.ci/install python3-pil
	@$(PYTHON) tests/bench/compare.py --vitrine $(BUILD)/vitrine --vtk-python $(VTK_PYTHON) \
		--shared $(SHARED)/bench --folder $(BUILD)/bench --seed $(SEED) --scale $(SCALE) \
		--repeats $(REPEATS) --parts $(VTK_PARTS) --scenes $(SCENES)

.PHONY: bench bench-phigs bench-costs bench-vtk
