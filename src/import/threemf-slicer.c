/* What slicers keep beside the model: names, filaments, and which shapes are only tools. */
#include "base/log.h"
#include "import/threemf.h"
#include "import/xml-numbers.h"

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
			log_message("warning: %s; the rest of the slicer's settings are left out",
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
