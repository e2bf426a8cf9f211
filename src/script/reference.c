#include "script/reference.h"

#include "script/dispatch.h"

/* What goes round the three parts of a row. */
struct layout {
	const char *before, *after_message, *after_argument, *after;
};

static const struct layout plain = { "\n  ", " ", " -- ", "" };
static const struct layout markdown = { "| `", "` | ", " | ", " |\n" };

static void write_rows(struct writing *out, const struct message *table,
		       const struct layout *layout)
{
	for (const struct message *row = table; row && row->name; row++) {
		const char *signs = message_signs(row);

		if (row->hidden)
			continue;
		write_format(out, "%s%s", layout->before, row->name);
		if (*signs)
			write_format(out, "[%s]", signs);
		write_format(out, "%s", layout->after_message);
		describe_argument(out, row);
		write_format(out, "%s%s%s", layout->after_argument, row->help, layout->after);
	}
}

void write_help(struct writing *out, const struct class *class)
{
	write_format(out, "%s: %s", class->name, class->help);
	write_rows(out, class->messages, &plain);
	write_rows(out, class->shared_messages, &plain);
	write_rows(out, common_messages, &plain);
}

static void write_heading(struct writing *out, const char *name, const char *help)
{
	write_format(out, "\n### %s\n\n%s\n\n| Message | Takes | Meaning |\n|---|---|---|\n", name,
		     help);
}

void write_reference(struct writing *out)
{
	write_heading(out, "Every object", "Classes are objects too.");
	write_rows(out, common_messages, &markdown);
	for (const struct class *const *each = script_classes; *each; each++) {
		write_heading(out, (*each)->name, (*each)->help);
		write_rows(out, (*each)->messages, &markdown);
		write_rows(out, (*each)->shared_messages, &markdown);
	}
}
