/* Runs the input as a file, and then statement by statement as a client would. */
#include "harness.h"
#include "scene/scene.h"
#include "script/request.h"

#define STEPS 5000
#define MAX_STATEMENTS 40
#define MAX_WEIGHT 10000

static const char model[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\no door\nf 1 2 3\no lid\nf 1 3 2\n";
static struct tables tables;

struct trial {
	struct store *store;
	struct world *world;
	struct scene *scene;
};

static bool begin(struct trial *trial, const char *path, const char *text, size_t length)
{
	struct error error;

	*trial = (struct trial){ store_create(), .scene = scene_create() };
	trial->world = world_create(&(struct world_options){
		trial->store, &tables.attributes.initial, .max_steps = STEPS });
	if (world_run_text(trial->world, path, text, length, &error))
		return true;
	fuzz_require(strncmp(error.message, path, strlen(path)) == 0, "an error names the file");
	return false;
}

static void show(struct trial *trial, uint64_t time_us)
{
	int64_t root = world_root(trial->world);
	struct error error;

	world_advance(trial->world, time_us);
	fuzz_require(scene_update(trial->scene, &(struct network){ trial->store, &root, 1 },
				  &tables, &error),
		     "the network is sound");
}

static void end(struct trial *trial)
{
	scene_destroy(trial->scene);
	world_unref(trial->world);
	store_destroy(trial->store);
}

static bool fill_order(struct request *request)
{
	if (request->chore != CHORE_FILL_ORDER)
		return false;

	struct order *order = &request->orders.items[request->orders.count - 1];

	if (order->recipe.weight <= MAX_WEIGHT)
		order_fill(order);
	return true;
}

static void serve(struct trial *trial, const char *text, size_t length)
{
	char *statement = memcpy(alloc_zeroed(length + 1, 1), text, length);
	uint64_t revision = store_revision(trial->store);
	struct request request = { 0 };
	struct writing answer = { 0 };

	do {
		world_serve(trial->world, &request, (struct span){ statement, length },
			    (struct text_place){ 1, 1 }, &answer);
	} while (fill_order(&request));
	request_empty(&request);
	world_publish(trial->world);
	ARRAY_FOR_EACH (byte, &answer)
		fuzz_require((unsigned char)*byte >= ' ', "an answer is one line");
	if (answer.count > 0 && *answer.items == 'e')
		fuzz_require(store_revision(trial->store) == revision, "a failure changes nothing");
	ARRAY_FINISH(&answer);
	free(statement);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static char *path;
	char *text = memcpy(alloc_zeroed(size + 1, 1), data, size);
	struct trial trial;

	if (!path) {
		path = alloc_string(fuzz_save("m.obj", model, strlen(model)));
		tables_init(&tables);
	}
	if (begin(&trial, path, text, size)) {
		show(&trial, 1);
		show(&trial, 1500000);
	}
	end(&trial);
	begin(&trial, path, "", 0);
	for (size_t at = 0, count = 1; count <= MAX_STATEMENTS; count++) {
		size_t length = frame_statement(&(struct framer){ 0 }, text + at, size - at);

		if (length == 0)
			break;
		serve(&trial, text + at, length);
		show(&trial, count * 400000);
		at += length;
	}
	end(&trial);
	free(text);
	return 0;
}
