# make gallery    redraws the pictures in docs/
# make reference  rewrites docs/messages.md from the tables of messages

gallery: ready
	@.ci/install python3-pil fonts-dejavu-core
	$(PYTHON) docs/gallery.py $(BUILD)/vitrine

reference: $(BUILD)/tests/script/test-language
	@VITRINE_REWRITE_DOCS=1 $< >/dev/null

.PHONY: gallery reference
