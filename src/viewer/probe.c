#include <stdio.h>

#include "viewer/commands.h"
#include "viewer/json.h"
#include "viewer/survey.h"

#define MODES_IN_A_ROW 4

#define FOR_EACH_IN(item, object, key)                                                      \
	for (const cJSON *(item) = cJSON_GetArrayItem(cJSON_GetObjectItem(object, key), 0); \
	     (item); (item) = (item)->next)

static const char *text_of(const cJSON *object, const char *key)
{
	const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));

	return text ? text : "none";
}

static bool is_set(const cJSON *object, const char *key)
{
	return cJSON_IsTrue(cJSON_GetObjectItem(object, key));
}

static double number_of(const cJSON *object, const char *key)
{
	return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static void print_connector(const cJSON *connector)
{
	int count = 0;

	printf("  %s: %s", text_of(connector, "name"),
	       is_set(connector, "connected") ? "connected" : "nothing connected");
	FOR_EACH_IN (mode, connector, "modes")
		printf("%s%s", count++ % MODES_IN_A_ROW ? "  " : "\n    ", mode->valuestring);
	putchar('\n');
}

static void print_card(const cJSON *card)
{
	printf("%s: driver %s, %s KMS\n  Renderer: %s\n  Display: %s", text_of(card, "path"),
	       text_of(card, "driver"), is_set(card, "atomic") ? "atomic" : "legacy",
	       text_of(card, "renderer"), is_set(card, "held") ? "held" : "free");
	FOR_EACH_IN (user, card, "users")
		printf("; open in %s (pid %.0f)", text_of(user, "name"), number_of(user, "pid"));
	putchar('\n');
	FOR_EACH_IN (connector, card, "connectors")
		print_connector(connector);
}

static void print_report(const cJSON *report)
{
	FOR_EACH_IN (card, report, "cards")
		print_card(card);
	FOR_EACH_IN (input, report, "inputs")
		printf("%s: %s (%s)\n", text_of(input, "path"), text_of(input, "name"),
		       text_of(input, "kind"));
	FOR_EACH_IN (problem, report, "problems")
		printf("\nProblem: %s\n  To do: %s\n", text_of(problem, "problem"),
		       text_of(problem, "remedy"));
	if (cJSON_GetArraySize(cJSON_GetObjectItem(report, "problems")) == 0)
		puts("\nNo problem found. If the screen is black, see: systemctl status vitrine");
}

bool command_probe(const struct options *options, struct error *error)
{
	cJSON *report = survey_machine();
	bool has_display = number_of(report, "displays") > 0;

	if (!options->json) {
		print_report(report);
		cJSON_Delete(report);
	} else if (!json_print(report, error)) {
		return false;
	}
	fflush(stdout);
	return has_display || FAIL(error, "there is no display to draw on");
}
