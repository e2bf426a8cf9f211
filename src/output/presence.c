#include "output/presence.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define CONNECTOR_FOLDER "/sys/class/drm/"

static bool is_connected(const char *status_path)
{
	FILE *file = fopen(status_path, "re");
	char status[32];

	if (!file)
		return false;

	bool connected = fgets(status, sizeof(status), file) && strcmp(status, "connected\n") == 0;

	fclose(file);
	return connected;
}

/* A container sees its host's connectors, but not always their cards. */
static bool has_node(const char *status_path)
{
	const char *card = status_path + strlen(CONNECTOR_FOLDER);
	char node[64];

	snprintf(node, sizeof(node), "/dev/dri/%.*s", (int)strcspn(card, "-"), card);
	return access(node, F_OK) == 0;
}

static bool has_connector(bool must_be_connected)
{
	glob_t found;
	bool present = false;

	if (glob(CONNECTOR_FOLDER "card*-*/status", 0, NULL, &found) != 0)
		return false;
	for (size_t i = 0; i < found.gl_pathc && !present; i++)
		present = (!must_be_connected || is_connected(found.gl_pathv[i])) &&
			  has_node(found.gl_pathv[i]);
	globfree(&found);
	return present;
}

bool display_is_present(void)
{
	return has_connector(true);
}

bool display_is_possible(void)
{
	return has_connector(false);
}
