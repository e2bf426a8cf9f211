#include "import/obj/mtl.h"

#include "base/log.h"

#define MAX_NUMBER 1e9
/* After this many in a library, only its colours, opacities and maps are read. */
#define MAX_FAULTS 20

struct library {
	struct materials *materials;
	const struct source *source;
	struct mtl_material *current; /* NULL before the first "newmtl". */
	int faults;
};

static void destroy_material(void *value)
{
	struct mtl_material *material = value;

	for (size_t i = 0; i < MTL_MAP_COUNT; i++)
		free(material->maps[i].name);
	free(material);
}

static void destroy_library(void *value)
{
	struct source *source = value;

	free(source->path);
	free(source);
}

void materials_finish(struct materials *materials)
{
	names_finish(&materials->names);
	map_finish(&materials->defined, destroy_material);
	map_finish(&materials->libraries, destroy_library);
}

static bool read_clamped(struct text *text, double highest, float *number)
{
	double value;

	if (!text_number(text, &value))
		return false;
	*number = value > 0 ? (float)MIN(value, highest) : 0;
	return true;
}

/* Whether the next word is `keyword`. Only then is it passed. */
static bool accept(struct text *text, const char *keyword)
{
	const char *before = text->at;

	if (word_is(text_word(text), keyword))
		return true;
	text->at = before;
	return false;
}

static bool read_color(struct text *text, struct mtl_material *material, int which)
{
	struct rgba color = { .a = 1 };

	if (accept(text, "spectral") || accept(text, "xyz"))
		return true;
	if (!read_clamped(text, 1, &color.r))
		return false;
	color.g = color.b = color.r;
	if (text_has_word(text) &&
	    !(read_clamped(text, 1, &color.g) && read_clamped(text, 1, &color.b)))
		return false;
	material->colors[which] = color;
	return true;
}

static bool read_number(struct text *text, struct mtl_material *material, int which)
{
	accept(text, "-halo");
	if (!read_clamped(text, MAX_NUMBER, &material->numbers[which].value))
		return false;
	material->numbers[which].given = true;
	return true;
}

/* Passes a number, unless it ends the line: then it is the name of the file. */
static bool accept_number(struct text *text, float *number)
{
	const char *before = text->at;
	double value = 0;
	const char *end = text_has_word(text) ? decimal_parse(text->at, &value) : NULL;

	if (end && ends_word(end) && fabs(value) <= MAX_NUMBER) {
		text->at = end;
		if (text_has_word(text)) {
			*number = (float)value;
			return true;
		}
	}
	text->at = before;
	return false;
}

static void accept_vector(struct text *text, struct uv *vector)
{
	float depth;

	if (accept_number(text, &vector->u) && accept_number(text, &vector->v))
		accept_number(text, &depth);
}

static bool accept_option(struct text *text, struct mtl_map *map)
{
	static const char *const with_a_word[] = { "-blendu",  "-blendv", "-bm",
						   "-boost",   "-cc",	  "-colorspace",
						   "-imfchan", "-texres", "-type" };

	for (size_t i = 0; i < ARRAY_LENGTH(with_a_word); i++) {
		if (accept(text, with_a_word[i]))
			return text_word(text).length > 0;
	}
	if (accept(text, "-o"))
		accept_vector(text, &map->offset);
	else if (accept(text, "-s"))
		accept_vector(text, &map->scale);
	else if (accept(text, "-t") || accept(text, "-mm"))
		accept_vector(text, &(struct uv){ 0 });
	else if (accept(text, "-clamp"))
		map->clamps = word_is(text_word(text), "on");
	else
		return false;
	return true;
}

static bool read_map(struct text *text, struct mtl_material *material, int which)
{
	struct mtl_map map = { .scale = { 1, 1 } };

	while (accept_option(text, &map))
		continue;

	struct word name = text_file_name(text);

	map.name = name.length > 0 ? word_copy(name) : NULL;
	free(material->maps[which].name);
	material->maps[which] = map;
	return true;
}

static const struct statement {
	const char *keyword;
	bool (*read)(struct text *text, struct mtl_material *material, int which);
	int which;
	bool vital; /* A fault in the others costs only a warning. */
} statements[] = {
	{ "kd", read_color, MTL_DIFFUSE, true },
	{ "d", read_number, MTL_DISSOLVE, true },
	{ "tr", read_number, MTL_TRANSPARENCY, true },
	{ "ks", read_color, MTL_SPECULAR, false },
	{ "ke", read_color, MTL_EMISSIVE, false },
	{ "ns", read_number, MTL_EXPONENT, false },
	{ "illum", read_number, MTL_ILLUMINATION, false },
	{ "pr", read_number, MTL_ROUGHNESS, false },
	{ "pm", read_number, MTL_METALLIC, false },
	{ "map_kd", read_map, MTL_DIFFUSE_MAP, false },
	{ "map_d", read_map, MTL_DISSOLVE_MAP, false },
	{ "map_ke", read_map, MTL_EMISSIVE_MAP, false },
	{ "norm", read_map, MTL_NORMAL_MAP, false },
};

static void start_material(struct library *library, struct word name)
{
	struct materials *materials = library->materials;
	uint32_t number = names_number(&materials->names, name);

	library->current = map_get(&materials->defined, number);
	if (!library->current)
		library->current = alloc_zeroed(1, sizeof(*library->current));
	library->current->library = library->source;
	map_put(&materials->defined, number, library->current);
}

static bool read_statement(struct library *library, struct text *text)
{
	struct word keyword = text_word(text);

	if (word_is(keyword, "newmtl"))
		start_material(library, text_rest(text));
	for (size_t i = 0; library->current && i < ARRAY_LENGTH(statements); i++) {
		const struct statement *statement = &statements[i];

		if (!word_is(keyword, statement->keyword) ||
		    (!statement->vital && statement->read != read_map &&
		     library->faults == MAX_FAULTS) ||
		    statement->read(text, library->current, statement->which))
			continue;
		if (statement->vital)
			return false;
		log_message("warning: %s; the line is left out", text->error->message);
		library->faults++;
	}
	return true;
}

static bool consume_lines(void *context, struct text *text, int worker)
{
	(void)worker;
	for (; text_next_line(text); text_skip_line(text)) {
		if (!read_statement(context, text))
			return false;
	}
	return true;
}

/* Reads a library, unless that is done already, and closes it. */
static bool read_library(struct materials *materials, struct import *import, struct source *source)
{
	bool ok = true;

	if (!map_get(&materials->libraries, source->identity)) {
		struct source *kept = alloc_copy(source, 1, sizeof(*source));
		struct library library = { materials, .source = kept };

		kept->path = alloc_string(source->path);
		map_put(&materials->libraries, source->identity, kept);
		ok = text_read(
			import, source, 0,
			&(struct text_reader){ .consume = consume_lines, .context = &library });
	}
	source_close(source);
	return ok;
}

/* People rename a model and its library together, and the name within stays as it was. */
static bool open_namesake(struct source *source, const struct source *model)
{
	const char *slash = strrchr(model->path, '/');
	char *name = alloc_string(slash ? slash + 1 : model->path);
	struct error ignored;

	memcpy(name + strlen(name) - strlen("mtl"), "mtl", sizeof("mtl"));

	bool found = source_open_beside(source, model, name, &ignored);

	free(name);
	return found;
}

bool materials_load(struct materials *materials, struct import *import, const char *line)
{
	struct source source;
	struct error cause, ignored;

	/* Spaces should part several names, but more often they are within one. */
	if (source_open_beside(&source, &import->source, line, &cause))
		return read_library(materials, import, &source);

	char *names = alloc_string(line), *rest = names;
	const char *separators = line[0] == '"' ? "\"" : " \t";
	bool ok = true, found = false;

	for (const char *name; ok && (name = strtok_r(rest, separators, &rest));) {
		if (source_open_beside(&source, &import->source, name, &ignored)) {
			ok = read_library(materials, import, &source);
			found = true;
		}
	}
	free(names);
	if (ok && !found && open_namesake(&source, &import->source)) {
		ok = read_library(materials, import, &source);
		found = true;
	}
	if (!found && !materials->warned)
		log_message("%s; %s is shown without its materials", cause.message,
			    import->source.path);
	materials->warned |= !found;
	return ok;
}
