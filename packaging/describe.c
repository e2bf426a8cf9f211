/* Writes the manual pages and the shell's completion into the current folder, from the options. */
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"
#include "base/outfile.h"
#include "viewer/options/option-table.h"
#include "vitrine.h"

static const char files_section[] =
	".SH FILES\n"
	".TP\n.I /etc/vitrine.conf\nThe settings of\n.BR vitrine.service .\n"
	".TP\n.I /srv/vitrine\nThe models that it shows.\n"
	".TP\n.I /run/vitrine/vitrine.sock\nIts control socket.\n";

static const char completion_end[] =
	"\tesac\n"
	"\tCOMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))\n"
	"\t((COMP_CWORD == 1)) && compopt -o filenames 2>/dev/null &&\n"
	"\t\tmapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- \"$word\")\n"
	"\treturn 0\n"
	"}\n"
	"complete -o default -F _vitrine vitrine\n";

/* The format is roff, in which each % stands for a string of plain text. */
static void roff(FILE *page, const char *format, const char *const *texts)
{
	for (; *format; format++) {
		if (*format != '%') {
			fputc(*format, page);
			continue;
		}
		for (const char *at = *texts++; *at; at++)
			fprintf(page, "%s%c", strchr("-\\", *at) ? "\\" : "", *at);
	}
}

#define ROFF(page, format, ...) roff(page, format, (const char *const[]){ __VA_ARGS__ })

static void write_meaning(FILE *page, const struct option_info *option, const char *usual)
{
	struct phrase allowed = value_describe(option->type);

	ROFF(page, "\\&%.\n", option->help);
	if (allowed.text[0])
		ROFF(page, "It is %.\n", allowed.text);
	if (usual[0])
		ROFF(page, "The default is %.\n", usual);
}

static void write_options(FILE *page, enum command command)
{
	struct options defaults;

	options_init(&defaults, command);
	for (const struct option_group *group = option_groups; group->title; group++) {
		if (!option_group_applies(group, command))
			continue;
		ROFF(page, ".SS %\n", group->title);
		if (group->has_back)
			ROFF(page, "\\fB%\\fR and so on set the back of each face alone.\n",
			     "--back-color");
		for (const struct option_info *option = group->options; option->name; option++) {
			ROFF(page, ".TP\n\\fB\\-\\-%\\fR \\fI%\\fR\n", option->name,
			     option->type->placeholder);
			write_meaning(page, option, option_usual_value(option, &defaults).text);
		}
	}
	if (!command_draws(command))
		return;
	fputs(".SS Settings of \\-\\-light\n", page);
	for (const struct option_info *key = light_settings; key->name; key++) {
		ROFF(page, ".TP\n\\fB%\\fR=\\fI%\\fR\n", key->name, key->type->placeholder);
		write_meaning(page, key, "");
	}
}

static void write_page(FILE *page, enum command command, const char *title)
{
	const struct command_info *info = &command_infos[command];

	ROFF(page, ".TH % 1 \"\" \"vitrine %\"\n.ad l\n.nh\n.SH NAME\n% \\- %\n", title,
	     VITRINE_VERSION, title, info->help);
	ROFF(page, ".SH SYNOPSIS\n.B vitrine %\n% [OPTION]...\n", info->name, info->operands);
	if (command == COMMAND_SHOW) {
		fputs(".SH COMMANDS\n", page);
		for (info++; info < command_infos + COMMAND_COUNT; info++)
			ROFF(page, ".TP\n\\fBvitrine %\\fR %\n%.\nSee\n.BR vitrine\\-% (1).\n",
			     info->name, info->operands, info->help, info->name);
	}
	fputs(".SH OPTIONS\n", page);
	write_options(page, command);
	fprintf(page, ".SH EXIT STATUS\n" EXIT_STATUSES "\n%s",
		command == COMMAND_SHOW ? files_section : "");
	fputs(".SH SEE ALSO\nThe manual, in\n.I share/doc/vitrine\nunder /usr or /usr/local.\n",
	      page);
}

static void write_option_names(FILE *script, enum command command)
{
	for (const struct option_group *group = option_groups; group->title; group++) {
		for (const struct option_info *option = group->options;
		     option->name && option_group_applies(group, command); option++) {
			fprintf(script, " --%s", option->name);
			if (group->has_back)
				fprintf(script, " --back-%s", option->name);
		}
	}
}

static void write_value_case(FILE *script, const struct option_info *option)
{
	if (option->type->kind == VALUE_SWITCH)
		return;
	fprintf(script, "\t*:--%s:* | *:--back-%s:*) choices='", option->name, option->name);
	for (const struct choice *choice = option->type->choices; choice && choice->name; choice++)
		fprintf(script, " %s", choice->name);
	fputs("' ;;\n", script);
}

static void write_completion(FILE *script)
{
	fputs("# Completion of vitrine's commands, options and values, for bash.\n"
	      "_vitrine() {\n"
	      "\tlocal word=$2 before=$3 choices=\n"
	      "\t[[ $before = = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
	      "\tcase ${COMP_WORDS[1]}:$before:$word in\n",
	      script);
	for (const struct option_group *group = option_groups; group->title; group++) {
		for (const struct option_info *option = group->options; option->name; option++)
			write_value_case(script, option);
	}
	/* Backwards, since the first has no name and takes what is left. */
	for (enum command command = COMMAND_COUNT; command-- > 0;) {
		fprintf(script, "\t%s:*:-*) choices='",
			command == COMMAND_SHOW ? "*" : command_infos[command].name);
		write_option_names(script, command);
		fputs("' ;;\n", script);
	}
	fputs("\t*) ((COMP_CWORD == 1)) && choices='", script);
	for (enum command command = 0; command < COMMAND_COUNT; command++)
		fprintf(script, " %s", command_infos[command].name);
	fprintf(script, "' ;;\n%s", completion_end);
}

static bool save_page(enum command command, struct error *error)
{
	const char *name = command_infos[command].name;
	char *title = alloc_format("vitrine%s%s", *name ? "-" : "", name);
	char *path = alloc_format("%s.1", title);
	struct outfile file;
	bool is_open = outfile_open(&file, path, error);

	if (is_open)
		write_page(file.stream, command, title);
	free(path);
	free(title);
	return is_open && outfile_commit(&file, error);
}

static bool save_all(struct error *error)
{
	struct outfile file;

	for (enum command command = 0; command < COMMAND_COUNT; command++) {
		if (!save_page(command, error))
			return false;
	}
	if (!outfile_open(&file, "vitrine.bash", error))
		return false;
	write_completion(file.stream);
	return outfile_commit(&file, error);
}

int main(void)
{
	struct error error = { 0 };

	if (save_all(&error))
		return 0;
	error_report(&error);
	return 1;
}
