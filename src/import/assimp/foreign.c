/* The formats that Assimp reads. A child process makes a GLB, which is read as any other. */
#include <errno.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/library.h"
#include "base/log.h"
#include "import/assimp/child.h"
#include "import/assimp/foreign.h"
#include "import/reader.h"

#define MIB ((uint64_t)1 << 20)

/* Each limit is a base and an amount for each MiB of the file. */
#define BASE_BYTES (2048 * MIB)
#define BYTES_PER_MIB (64 * MIB)
#define BASE_SECONDS 30
#define SECONDS_PER_MIB 2

struct conversion {
	struct import *import;
	struct child child;
	bool abandoned;
};

static bool carry_on(void *context)
{
	struct conversion *conversion = context;

	conversion->abandoned = !import_progress(conversion->import, 0);
	return !conversion->abandoned;
}

static bool ran_out_of_memory(const struct child *child)
{
	return strstr(child->report, "bad_alloc");
}

static bool understand(const struct child *child, struct import *import)
{
	const char *report = child->report;
	size_t lead = strlen(FOREIGN_DONE);

	if (strncmp(report, FOREIGN_DONE, lead) == 0 && report[lead] >= '0' &&
	    report[lead] <= '0' + UP_MINUS_Z) {
		if (report[lead] != '0' + UP_UNSAID)
			import->extras.up = (enum up_axis)(report[lead] - '0');
		return true;
	}
	if (ran_out_of_memory(child))
		return FAIL(import->error,
			    "reading takes more than %d MiB of memory, which is the limit",
			    (int)(child->max_bytes / MIB));
	if (!report[0])
		return FAIL(import->error, "Assimp broke down on this file%s%s",
			    child->signal ? ": " : "",
			    child->signal ? strsignal(child->signal) : "");
	return FAIL(import->error, "Assimp cannot read it: %.*s", (int)strcspn(report, "\n"),
		    report);
}

static bool run(struct conversion *conversion, const char *manner)
{
	struct import *import = conversion->import;
	char helper[PATH_MAX];
	const char *const words[] = { helper, import->source.path, manner, NULL };

	lseek(conversion->child.output, 0, SEEK_SET);
	return library_find_helper("vitrine-assimp", helper, import->error) &&
	       child_run(&conversion->child, words, import->error);
}

/* What Assimp most often stumbles on is animation, and the shapes are worth seeing without it. */
static bool run_still(struct conversion *conversion)
{
	struct import *import = conversion->import;

	if (ran_out_of_memory(&conversion->child) || !run(conversion, "still") ||
	    !understand(&conversion->child, import))
		return false;
	log_message("warning: %s: Assimp found faults in it, and it is shown without animation",
		    import->source.path);
	return true;
}

static bool convert(struct import *import, int output)
{
	uint64_t mib = import->source.size / MIB;
	struct conversion conversion = {
		import,
		.child = { output, BASE_BYTES + BYTES_PER_MIB * mib,
			   BASE_SECONDS + SECONDS_PER_MIB * (double)mib, carry_on,
			   .context = &conversion },
	};

	if (run(&conversion, NULL) &&
	    (understand(&conversion.child, import) || run_still(&conversion)))
		return true;
	if (!conversion.abandoned)
		error_prefix(import->error, "%s: ", import->source.path);
	return false;
}

/* Of these, Assimp would show whatever part of a file had arrived. */
static bool check_closing(struct import *import)
{
	static const char *const closings[][2] = {
		{ ".cob", "END" },   { ".dxf", "EOF" }, { ".ifc", "END-ISO-10303-21" },
		{ ".md5mesh", "}" }, { ".smd", "end" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(closings); i++) {
		if (strcasecmp(strrchr(import->source.path, '.'), closings[i][0]) == 0)
			return source_check_closing(&import->source, closings[i][1], import->error);
	}
	return true;
}

bool read_foreign(struct import *import)
{
	if (!check_closing(import))
		return false;

	int output = memfd_create("converted", MFD_CLOEXEC);

	if (output < 0)
		return FAIL(import->error, "%s: cannot make a file in memory: %s",
			    import->source.path, strerror(errno));
	if (!convert(import, output)) {
		close(output);
		return false;
	}
	/* It keeps the original's path, for messages and for finding images. */
	close(import->source.fd);
	import->source.fd = output;
	import->source.size = (uint64_t)lseek(output, 0, SEEK_CUR);
	import->is_converted = true;
	return read_gltf(import);
}
