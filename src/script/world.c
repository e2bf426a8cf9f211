#include "script/world.h"

#include <limits.h>

#include "import/source.h"
#include "script/actor.h"
#include "script/classes.h"
#include "script/interpreter.h"
#include "script/playback.h"
#include "script/request.h"

#define SCRIPT_MAX_SIZE (256U << 20)
/* Steps beyond one for each byte of the text, so that only actions and copies can run out. */
#define FILE_STEPS 10000000

bool script_is_file(const char *path)
{
	const char *extension = strrchr(path, '.');

	return extension && strcasecmp(extension, SCRIPT_EXTENSION) == 0;
}

struct world *world_create(const struct world_options *options)
{
	struct world *world = alloc_zeroed(1, sizeof(*world));
	struct structure *root = store_add(options->store);
	struct element names = { .type = ELEMENT_ADD_NAMES, .names = { { 0 } } };

	atomic_init(&world->references, 1);
	pthread_mutex_init(&world->lock, NULL);
	world->aspects = *options->aspects;
	world->import = options->import;
	world->max_steps = options->max_steps ? options->max_steps : FILE_STEPS;
	world->keeps_shading = options->keeps_shading;
	world->folder = alloc_string("");
	world->store = options->store;
	world->root = structure_id(root);
	name_set_add(&names.names, NAME_IN_WORLD);
	/* The lights come first, for the light class to replace. */
	structure_append(root, &(struct element){ ELEMENT_LIGHT_STATE, .lights = { 0, 0 } });
	structure_append(root, &names);
	objects_init(world);
	property_class_init(world);
	return world;
}

struct world *world_ref(struct world *world)
{
	atomic_fetch_add(&world->references, 1);
	return world;
}

void world_unref(struct world *world)
{
	if (!world || atomic_fetch_sub(&world->references, 1) > 1)
		return;
	ARRAY_FOR_EACH (geometry, &world->placed)
		geometry_unref(*geometry);
	ARRAY_FINISH(&world->placed);
	geometry_unref(world->adopted);
	objects_finish(world);
	map_finish(&world->actor_structures, NULL);
	pthread_mutex_destroy(&world->lock);
	free(world->folder);
	free(world);
}

int64_t world_root(const struct world *world)
{
	return world->root;
}

void *world_host(const struct world *world)
{
	return world->host;
}

bool world_has_news(const struct world *world)
{
	return world->unpublished.count > 0 || atomic_load(&world->missed_time_us) > 0;
}

/* Takes from the store the models that nothing holds any more. */
static void sweep_models(struct world *world)
{
	for (size_t i = world->placed.count; i > 0; i--) {
		struct geometry *geometry = world->placed.items[i - 1];

		if (geometry->references > 1)
			continue;
		geometry_unplace(world, geometry);
		geometry_unref(geometry);
		world->placed.items[i - 1] = world->placed.items[--world->placed.count];
	}
}

void world_publish(struct world *world)
{
	uint64_t time_us = atomic_exchange(&world->missed_time_us, 0);

	if (!world->store)
		return;
	if (time_us > 0)
		playback_advance(world, time_us);
	objects_publish(world);
	sweep_models(world);
	world->is_playing = playback_wants_frames(world);
}

static bool run_all(struct world *world, const char *text, size_t length, struct error *error)
{
	struct scanner scanner = { text, text, text + length };
	struct value answer = { 0 };
	bool running = true;

	world->run = (struct run){ SPEAKER_FILE, .step_limit = world->max_steps + length };
	while (running && scanner.at < scanner.end)
		running = interpret_next(world, &scanner, &answer, error);
	value_release(&answer);
	return running && transaction_settle(world, error);
}

static bool run_ended_text(struct world *world, const char *path, const char *text, size_t length,
			   struct error *error)
{
	const char *slash = strrchr(path, '/');

	free(world->folder);
	world->folder = alloc_format("%.*s", slash ? (int)(slash + 1 - path) : 0, path);
	if (!run_all(world, text, length, error)) {
		place_blame(error, path, (struct text_place){ 1, 1 }, text, world->run.offset);
		transaction_undo(world);
		return false;
	}
	transaction_commit(world);
	world_publish(world);
	return true;
}

bool world_run_text(struct world *world, const char *path, const char *text, size_t length,
		    struct error *error)
{
	char *copy = memcpy(alloc_zeroed(length + 1, 1), text, length);
	bool ran = run_ended_text(world, path, copy, length, error);

	free(copy);
	return ran;
}

bool world_run_file(struct world *world, const char *path, struct error *error)
{
	struct source source;

	if (!source_open(&source, path, error))
		return false;

	bool fits = source.size <= SCRIPT_MAX_SIZE ||
		    FAIL(error, "%s: a script has at most %u MiB", path, SCRIPT_MAX_SIZE >> 20);
	char *text = alloc_zeroed(fits ? source.size + 1 : 1, 1);
	bool ran = fits && source_read(&source, 0, text, source.size, error) &&
		   run_ended_text(world, path, text, source.size, error);

	source_close(&source);
	free(text);
	return ran;
}

void world_add_model(struct world *world, const struct model *model, struct playback playback)
{
	struct error unused;
	struct object *reader =
		object_create(world, &reader_class, span_of("model_reader"), &unused);
	struct object *actor = object_create(world, &actor_class, span_of("model"), &unused);

	world->run = (struct run){ SPEAKER_FILE, .step_limit = FILE_STEPS };
	reader_adopt(world, reader, model, playback);
	world->adopted = geometry_ref(reader->geometry);
	value_assign(&((struct actor *)actor->state)->modeller, value_object(reader));
	transaction_settle(world, &unused);
	transaction_commit(world);
	world_publish(world);
	/* The model's own names are all that a viewer of it should list. */
	structure_set_name(actor_structure(world, actor), NULL);
}

void world_attach(struct world *world, void *host)
{
	world->import.progress = NULL;
	world->import.opened = NULL;
	world->import.context = NULL;
	world->is_attached = true;
	world->host = host;
}

void world_detach(struct world *world)
{
	world_lock(world);
	world->store = NULL;
	world_unlock(world);
}

void world_lock(struct world *world)
{
	pthread_mutex_lock(&world->lock);
}

void world_unlock(struct world *world)
{
	pthread_mutex_unlock(&world->lock);
}

bool world_advance(struct world *world, uint64_t time_us)
{
	if (!world->is_playing)
		return false;
	/* If statements are running, their thread will play this frame when it publishes. */
	atomic_store(&world->missed_time_us, time_us + 1);
	if (pthread_mutex_trylock(&world->lock) == 0) {
		world_publish(world);
		world_unlock(world);
	}
	return world->is_playing;
}

const struct world_setting *world_setting(const struct world *world)
{
	return &world->setting;
}

void world_set_tables(const struct world *world, struct tables *tables)
{
	const struct world_setting *setting = &world->setting;

	/* From the end, so that the host's are still there if these go. */
	memcpy(tables->lights + LIGHT_COUNT - setting->light_count, setting->lights,
	       setting->light_count * sizeof(*setting->lights));
	if (setting->has_background)
		tables->background = setting->background;
}

const struct name_filter *world_pick_filter(void)
{
	static const struct name_filter filter = {
		.include.bits[NAME_IN_WORLD / 32] = 1U << NAME_IN_WORLD % 32,
		.exclude.bits[NAME_UNPICKABLE / 32] = 1U << NAME_UNPICKABLE % 32,
	};

	return &filter;
}

struct touched world_identify(const struct world *world, const struct pick *pick)
{
	struct touched touched = { NULL, NULL };
	bool caller_is_named = false;

	ARRAY_FOR_EACH (step, &pick->path) {
		const struct structure *structure = store_find(world->store, step->structure);
		const struct object *actor =
			map_get(&world->actor_structures, (uint64_t)step->structure);
		const char *name = structure ? structure_name(structure) : NULL;
		bool is_minor = structure && structure_is_minor(structure);

		if (actor)
			touched = (struct touched){ actor->name, actor->name };
		else if (touched.actor && name && !(is_minor && caller_is_named))
			touched.part = name;
		if (!is_minor)
			caller_is_named = name != NULL;
	}
	return touched;
}
