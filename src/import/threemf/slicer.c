/* What slicers keep beside the model: names, filaments, paint, and which shapes are only tools. */
#include <ctype.h>

#include "base/log.h"
#include "import/threemf/threemf.h"
#include "import/threemf/xml-numbers.h"

#define MAX_PAINTED_FILAMENTS 64
/* Of the pieces of a painted triangle. A brush makes none nearly so small. */
#define LEAST_SHARE 1e-20

struct settings {
	struct threemf_part *root;
	struct error *error;
	struct threemf_object *object; /* These are NULL outside one. */
	struct threemf_volume *volume;
};

static bool is_tool(const char *type)
{
	static const char *const tools[] = { "modifier", "negative", "support" };

	for (size_t i = 0; type && i < ARRAY_LENGTH(tools); i++) {
		if (strcasestr(type, tools[i]))
			return true;
	}
	return false;
}

static void take_metadata(struct settings *settings, const char *key, const char *value)
{
	struct threemf_volume *volume = settings->volume;
	char **name = volume ? &volume->name : &settings->object->name;

	if (strcmp(key, "name") == 0 && *value) {
		free(*name);
		*name = alloc_string(value);
	} else if (strcmp(key, "extruder") == 0) {
		*(volume ? &volume->filament : &settings->object->filament) =
			(uint32_t)strtoul(value, NULL, 10);
	} else if (volume && strcmp(key, "volume_type") == 0) {
		volume->is_tool = is_tool(value);
	}
}

static bool start_volume(struct settings *settings, const struct xml_tag *tag, const char *first,
			 const char *last)
{
	struct threemf_volume *volume = ARRAY_EXTEND(&settings->object->volumes, 1);

	*volume = (struct threemf_volume){ .is_tool = is_tool(xml_attribute(tag, "subtype")) };
	settings->volume = volume;
	return xml_index(tag, first, &volume->first, settings->error) &&
	       xml_index(tag, last, &volume->last, settings->error);
}

static bool start_tag(void *context, const struct xml_tag *tag)
{
	struct settings *settings = context;
	const char *key = xml_attribute(tag, "key"), *value = xml_attribute(tag, "value");
	uint32_t id;

	if (strcmp(tag->name, "object") == 0) {
		if (!xml_index(tag, "id", &id, settings->error))
			return false;
		settings->object = map_get(&settings->root->objects, id);
		settings->volume = NULL;
	}
	if (!settings->object)
		return true;
	if (strcmp(tag->name, "volume") == 0)
		return start_volume(settings, tag, "firstid", "lastid");
	if (strcmp(tag->name, "part") == 0 && settings->object->components.count > 0)
		return start_volume(settings, tag, "id", "id");
	if (strcmp(tag->name, "metadata") == 0 && key && value)
		take_metadata(settings, key, value);
	return true;
}

static bool end_tag(void *context, const char *name)
{
	struct settings *settings = context;

	if (strcmp(name, "object") == 0)
		settings->object = NULL;
	if (strcmp(name, "volume") == 0 || strcmp(name, "part") == 0)
		settings->volume = NULL;
	return true;
}

/* Both formats list the colours after a key, up to a character that ends the list. */
static const struct palette {
	const char *part, *key;
	char end;
} palettes[] = {
	{ "Metadata/project_settings.config", "\"filament_colour\"", ']' },
	{ "Metadata/Slic3r_PE.config", "; extruder_colour = #", '\n' },
	{ "Metadata/Slic3r_PE.config", "; filament_colour = #", '\n' },
};

static bool read_palette(struct threemf *threemf, const struct palette *palette)
{
	size_t size;
	char *text = (char *)package_read(threemf->package, palette->part, &size);

	if (!text)
		return false;
	for (const char *at = strstr(text, palette->key); at && *at && *at != palette->end; at++) {
		struct rgba8 color;

		if (threemf_parse_color(at, &color))
			ARRAY_PUSH(&threemf->filaments, color);
	}
	free(text);
	return true;
}

bool threemf_read_settings(struct threemf *threemf, struct threemf_part *root)
{
	static const char *const parts[] = { "Metadata/model_settings.config",
					     "Metadata/Slic3r_PE_model.config" };
	struct settings settings = { root, .error = threemf->import->error };
	const struct xml_handlers handlers = { start_tag, end_tag, .context = &settings };

	for (size_t i = 0; i < ARRAY_LENGTH(parts); i++) {
		if (package_find(threemf->package, parts[i]) < 0)
			continue;
		/* Slicers have written names unescaped, and the shapes are sound without them. */
		if (!package_parse(threemf->package, parts[i], &handlers))
			log_message("warning: %s; objects after that lack the slicer's names and "
				    "filaments, and their modifiers are drawn as solids",
				    settings.error->message);
		break;
	}
	for (size_t i = 0; i < ARRAY_LENGTH(palettes) && threemf->filaments.count == 0; i++) {
		if (package_find(threemf->package, palettes[i].part) >= 0 &&
		    !read_palette(threemf, &palettes[i]))
			return false;
	}
	/* A lone filament is whatever was in the printer, and no part of the design. */
	if (threemf->filaments.count == 1)
		threemf->filaments.count = 0;
	return true;
}

/* A tree of ever smaller pieces of a triangle, as hexadecimal digits from the last to the first. */
struct paint {
	const char *digits;
	size_t left;
	double shares[MAX_PAINTED_FILAMENTS];
};

static unsigned next_digit(struct paint *paint)
{
	int digit = paint->left > 0 ? (unsigned char)paint->digits[--paint->left] : 0;

	return isxdigit(digit) ? (unsigned)(digit <= '9' ? digit - '0' : (digit | ' ') - 'a' + 10)
			       : 0;
}

/* Two bits say how many sides are cut. If none is, two more start the filament's number. */
static void tally_piece(struct paint *paint, double share)
{
	unsigned digit = next_digit(paint), cuts = digit & 3, filament = digit >> 2;

	if (cuts > 0) {
		for (unsigned i = 0; i <= cuts && share > LEAST_SHARE; i++)
			tally_piece(paint, share / (cuts + 1));
		return;
	}
	for (bool goes_on = filament == 3; goes_on; goes_on = digit == 15)
		filament += digit = next_digit(paint);
	paint->shares[filament < MAX_PAINTED_FILAMENTS ? filament : 0] += share;
}

uint8_t threemf_painted_filament(const struct xml_tag *triangle)
{
	const char *digits = xml_attribute(triangle, "paint_color");
	uint8_t most = 0;

	if (!digits && !(digits = xml_attribute(triangle, "mmu_segmentation")))
		return 0;

	struct paint paint = { digits, .left = strlen(digits) };

	tally_piece(&paint, 1);
	for (uint8_t filament = 1; filament < MAX_PAINTED_FILAMENTS; filament++)
		most = paint.shares[filament] > paint.shares[most] ? filament : most;
	return most;
}
