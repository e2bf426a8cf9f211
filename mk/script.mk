# The scene language and its socket.
# make reference  rewrites docs/messages.md from the tables of messages

$(BUILD)/tests/script/%.o $(BUILD)/tests/control/%.o tidy/tests/script/% tidy/tests/control/%: \
	CPPFLAGS += -DSOURCE_FOLDER='"$(CURDIR)"'

reference: $(BUILD)/tests/script/test-language
	@VITRINE_REWRITE_DOCS=1 $< >/dev/null

FUZZ_FOLDERS += script show

BENCH_PARTS += script
bench-script: ready $(filter $(BUILD)/vtk/%,$(VTK_PYTHON))
	@.ci/install python3-pil
	@$(PYTHON) tests/bench/script.py --vitrine $(BUILD)/vitrine --vtk-python $(VTK_PYTHON) \
		--shared $(SHARED)/bench --folder $(BUILD)/bench --seed $(SEED) --scale $(SCALE) \
		--repeats $(REPEATS)

.PHONY: reference bench-script
