/* Reads the input as a list of cases. */
#include <string.h>

#include "check/list.h"
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *path = fuzz_save("cases.suite", data, size);
	size_t last = 0, letters = 0;
	struct list list;
	struct error error;

	if (!list_read(&list, path, &error))
		fuzz_require(strncmp(error.message, path, strlen(path)) == 0,
			     "an error names the file");
	ARRAY_FOR_EACH (line, &list.lines) {
		fuzz_require(line->number > last && line->words[0], "lines have words, in order");
		last = line->number;
		for (char **word = line->words; *word; word++) {
			fuzz_require(!strpbrk(*word, "\r\n"), "a word stays on its line");
			letters += strlen(*word);
		}
	}
	fuzz_require(letters <= size, "words do not overlap");
	list_finish(&list);
	return 0;
}
