#include "phigs/fortran/fortran.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/macros.h"

/* gfortran's FNUM, FLUSH and FSEEK. They are absent from a program in C. */
#define INTRINSIC(name) __asm__("_gfortran_" name) __attribute__((weak, visibility("default")))
Pint unit_descriptor(const Pint *unit) INTRINSIC("fnum_i4");
void unit_flush(const Pint *unit) INTRINSIC("flush_i4");
void unit_seek(const Pint *unit, const int64_t *offset, const Pint *whence, Pint *status)
	INTRINSIC("fseek_sub");

void fortran_spread(const void *from, void *const *to, size_t count)
{
	for (size_t i = 0; i < count; i++)
		memcpy(to[i], (const char *)from + i * sizeof(Pint), sizeof(Pint));
}

void fortran_gather(void *to, const void *const *from, size_t count)
{
	for (size_t i = 0; i < count; i++)
		memcpy((char *)to + i * sizeof(Pint), from[i], sizeof(Pint));
}

char *fortran_string(const char *chars, size_t length)
{
	char *copy = alloc_zeroed(length + 1, 1);

	return length > 0 ? memcpy(copy, chars, length) : copy;
}

bool fortran_set_string(char *to, size_t room, const char *text, size_t length)
{
	memset(to, ' ', room);
	if (length > 0)
		memcpy(to, text, MIN(room, length));
	return length <= room;
}

void fortran_transpose(const Pfloat *from, Pfloat *to, size_t order)
{
	for (size_t row = 0; row < order; row++) {
		for (size_t column = 0; column < order; column++)
			to[row * order + column] = from[column * order + row];
	}
}

static int descriptor_of(Pint unit)
{
	return unit_descriptor ? unit_descriptor(&unit) : -1;
}

const char *fortran_unit_path(Pint unit, char buffer[PATH_MAX])
{
	char link_path[32];

	snprintf(link_path, sizeof(link_path), "/proc/self/fd/%d", descriptor_of(unit));

	ssize_t length = readlink(link_path, buffer, PATH_MAX - 1);

	if (length <= 0) {
		snprintf(buffer, PATH_MAX, "fort.%d", unit);
		return buffer;
	}
	buffer[length] = '\0';

	char *suffix = strrchr(buffer, ' ');

	/* It is a scratch file, or another has taken its name, as when an archive is rewritten. */
	if (suffix && strcmp(suffix, " (deleted)") == 0 && access(buffer, F_OK) != 0) {
		*suffix = '\0';
		if (access(buffer, F_OK) != 0)
			snprintf(buffer, PATH_MAX, "%s", link_path);
	}
	return buffer;
}

const char *fortran_log_path(Pint unit, char path[PATH_MAX])
{
	int descriptor = descriptor_of(unit);
	struct stat status;

	if (descriptor < 0 ? unit == 0 || unit == 6
			   : descriptor <= STDERR_FILENO || fstat(descriptor, &status) != 0 ||
				     !S_ISREG(status.st_mode))
		return NULL;
	return fortran_unit_path(unit, path);
}

void fortran_catch_up(Pint unit)
{
	int descriptor = descriptor_of(unit);
	struct stat status;

	if (descriptor <= STDERR_FILENO || !unit_flush || !unit_seek)
		return;
	unit_flush(&unit);
	/* Its own idea of where the file ends may be out of date. */
	if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
		unit_seek(&unit, &(int64_t){ status.st_size }, &(Pint){ SEEK_SET }, NULL);
}
