#include "phigs/report.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "base/alloc.h"
#include "phigs/fortran/fortran.h"
#include "phigs/state.h"

struct wording {
	Pint number;
	const char *text;
};

/* Made from the public headers by the Makefile. */
static const struct wording messages[] = {
#include "phigs-errors.inc"
};
static const struct wording functions[] = {
#include "phigs-functions.inc"
};

static Perr_handler handler = perr_hand;
static char *error_path;
static Pint error_unit;

static _Thread_local char cause[1024];
static _Thread_local bool in_handler;

static const char *look_up(const struct wording *table, size_t count, Pint number,
			   const char *otherwise)
{
	for (size_t i = 0; i < count; i++) {
		if (table[i].number == number)
			return table[i].text;
	}
	return otherwise;
}

const char *error_text(Pint error)
{
	return look_up(messages, ARRAY_LENGTH(messages), error, "an unknown error");
}

void phigs_explain(const char *format, ...)
{
	va_list values;

	va_start(values, format);
	vsnprintf(cause, sizeof(cause), format, values);
	va_end(values);
	for (char *at = cause; *at; at++) {
		if ((unsigned char)*at < ' ')
			*at = '?';
	}
}

Pint phigs_failure(Pint error, const struct error *why)
{
	phigs_explain("%s%s%s", why->message, why->remedy[0] ? "; " : "", why->remedy);
	return error;
}

void report_forget_cause(void)
{
	if (!in_handler)
		cause[0] = '\0';
}

void report_into(Pint error, struct error *worded)
{
	error_set(worded, "%s", cause[0] ? cause : error_text(error));
	report_forget_cause();
}

void perr_log(Pint error, Pint function, const char *error_file)
{
	FILE *file = error_file && error_file[0] ? fopen(error_file, "ae") : NULL;

	fprintf(file ? file : stderr, "PHIGS error %d in %s: %s%s%s\n", error,
		look_up(functions, ARRAY_LENGTH(functions), function, "an inquiry or utility"),
		error_text(error), cause[0] ? ": " : "", cause);
	if (file)
		fclose(file);
}

__attribute__((weak)) void perr_hand(Pint error, Pint function, const char *error_file)
{
	perr_log(error, function, error_file);
}

FORTRAN(perlog, const Pint *error, const Pint *function, const Pint *unit)
{
	char path[PATH_MAX];

	fortran_catch_up(*unit);
	perr_log(*error, *function, fortran_log_path(*unit, path));
	fortran_catch_up(*unit);
}

static void own_perhnd(const Pint *error, const Pint *function, const Pint *unit)
{
	perlog_(error, function, unit);
}

/* A program's own PERHND takes the place of this one when it is linked. */
__attribute__((weak, alias("own_perhnd"), visibility("default"))) void
perhnd_(const Pint *error, const Pint *function, const Pint *unit);

void unlock_and_report(Pint function, Pint error)
{
	Perr_handler chosen = handler;
	Pint unit = error_unit;
	/* The handler may close PHIGS. */
	char path[PATH_MAX];
	const char *file = error_path ? path : NULL;

	if (error_path)
		snprintf(path, sizeof(path), "%s", error_path);
	pthread_mutex_unlock(&phigs.lock);

	bool is_nested = in_handler;

	in_handler = true;
	if (!is_nested && chosen == perr_hand && perhnd_ != own_perhnd) {
		perhnd_(&error, &function, &unit);
	} else {
		fortran_catch_up(unit);
		(is_nested ? perr_log : chosen)(error, function, file);
		fortran_catch_up(unit);
	}
	in_handler = is_nested;
}

/* A file that was not there is taken away again: it appears with the first error. */
static bool can_write(const char *path)
{
	FILE *created = fopen(path, "wxe"), *file = created ? created : fopen(path, "ae");

	if (!file) {
		phigs_explain("%s: %s", path, strerror(errno));
		return false;
	}
	fclose(file);
	if (created)
		remove(path);
	return true;
}

Pint report_open(const char *path, Pint unit)
{
	if (path && path[0] && !can_write(path))
		return PE_BAD_ERROR_FILE;
	error_path = path ? alloc_string(path) : NULL;
	error_unit = unit;
	return 0;
}

void report_close(void)
{
	free(error_path);
	error_path = NULL;
	error_unit = 0;
}

void pset_err_hand(Perr_handler new_handler, Perr_handler *previous)
{
	phigs_enter(NEEDS_NOTHING);
	if (previous)
		*previous = handler;
	handler = new_handler ? new_handler : perr_hand;
	phigs_leave(Pfn_set_err_hand, 0);
}

static Pint set_mode(Perr_mode mode)
{
	if (mode != PERR_OFF && mode != PERR_ON)
		return PE_ENUM_TYPE_INVAL;
	phigs.error_mode = mode;
	return 0;
}

void pset_err_hand_mode(Perr_mode mode)
{
	PHIGS_CALL(Pfn_set_err_hand_mode, NEEDS_OPEN, set_mode(mode));
}

void pinq_err_hand_mode(Pint *error, Perr_mode *mode)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, GIVE(mode, phigs.error_mode));
}
