#include <stdio.h>

#include "viewer/commands.h"
#include "viewer/options/option-table.h"

#define HELP_COLUMN 28

/* Pads a line of which `used` columns are written, or starts another if there is no room. */
static void print_beside(int used, const char *text)
{
	if (used >= HELP_COLUMN) {
		putchar('\n');
		used = 0;
	}
	printf("%*s%s", HELP_COLUMN - used, "", text);
}

/* `usual` is the value that applies if the option is not given; it may be empty. */
static void print_entry(int used, const struct option_info *option, const char *usual)
{
	struct phrase allowed = value_describe(option->type);

	print_beside(used, option->help);
	if (allowed.text[0])
		print_beside(HELP_COLUMN, allowed.text);
	if (usual[0])
		printf(" [%s]", usual);
	putchar('\n');
}

static void print_group(const struct option_group *group, const struct options *defaults)
{
	printf("\n%s%s:\n", group->title,
	       group->has_back ? " (--back-color and so on set the back of each face alone)" : "");
	for (const struct option_info *option = group->options; option->name; option++) {
		print_entry(printf("  --%s %s", option->name, option->type->placeholder), option,
			    option_usual_value(option, defaults).text);
	}
}

static void print_usage(enum command command)
{
	const struct command_info *info = &command_infos[command];

	printf("Usage: vitrine %s%s%s%s[OPTION]...\n%s.\n", info->name, *info->name ? " " : "",
	       info->operands, *info->operands ? " " : "", info->help);
	if (command != COMMAND_SHOW)
		return;
	printf("\nOther commands, each with its own --help:\n");
	for (info++; info < command_infos + COMMAND_COUNT; info++) {
		print_beside(printf("  %s %s", info->name, info->operands), info->help);
		putchar('\n');
	}
}

void command_help(enum command command)
{
	struct options defaults;

	options_init(&defaults, command);
	print_usage(command);
	for (const struct option_group *group = option_groups; group->title; group++) {
		if (option_group_applies(group, command))
			print_group(group, &defaults);
	}
	if (command_draws(command)) {
		printf("\nSettings of --light:\n");
		for (const struct option_info *key = light_settings; key->name; key++)
			print_entry(printf("  %s=%s", key->name, key->type->placeholder), key, "");
	}
	printf("\nExit status: " EXIT_STATUSES "\n");
}
