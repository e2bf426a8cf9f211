#include "support/scripted.h"

#include "scene/traverse.h"
#include "script/request.h"
#include "support/imported.h"
#include "support/test.h"

struct scripted scripted;
static struct tables tables;
static struct writing answer;

static void note_mesh(void *context, const struct traversed_mesh *found)
{
	struct shown shown = { found->mesh, .matrix = *found->matrix };

	(void)context;
	look_resolve(&shown.look, found->mesh, found->attributes, &tables.attributes);
	if (shown.look.invisible)
		return;
	ARRAY_PUSH(&scripted.shown, shown);
	if (found->mesh->kind == MESH_TRIANGLES)
		scripted.triangles += found->mesh->primitive_count;
}

static void look_again(void)
{
	int64_t root = world_root(scripted.world);

	scripted.shown.count = scripted.triangles = 0;
	assert_true(traverse(&(struct network){ scripted.store, &root, 1 }, &tables, note_mesh,
			     NULL, &scripted.error));
}

static void forget(void)
{
	world_unref(scripted.world);
	store_destroy(scripted.store);
	ARRAY_FINISH(&scripted.shown);
	ARRAY_FINISH(&answer);
	scripted = (struct scripted){ 0 };
}

bool try_script(const char *text)
{
	struct aspects *aspects = &tables.attributes.initial;

	forget();
	tables_init(&tables);
	aspects->front.color = color_rgb(0.5F, 0.5F, 0.5F);
	aspects->front.reflectance = REFLECTANCE_SPECULAR;
	aspects->back = aspects->front;
	scripted.store = store_create();
	scripted.world = world_create(
		&(struct world_options){ scripted.store, aspects, .max_steps = 300000 });
	if (!world_run_text(scripted.world, "test.lymb", text, strlen(text), &scripted.error))
		return false;
	world_attach(scripted.world, NULL);
	look_again();
	return true;
}

void run_script(const char *text)
{
	if (!try_script(text))
		fail_msg("%s", scripted.error.message);
}

const char *script_failure(const char *text)
{
	assert_false(try_script(text));
	write_failure(&answer, &scripted.error);
	ARRAY_PUSH(&answer, '\0');
	return answer.items + strlen("error ");
}

const char *say(const char *text)
{
	struct request request = { 0 };

	answer.count = 0;
	do {
		if (request.chore == CHORE_FILL_ORDER)
			order_fill(&request.orders.items[request.orders.count - 1]);
		world_serve(scripted.world, &request, span_of(text), (struct text_place){ 1, 1 },
			    &answer);
	} while (request.chore == CHORE_FILL_ORDER);
	request_empty(&request);
	world_publish(scripted.world);
	look_again();
	ARRAY_PUSH(&answer, '\0');
	return answer.items;
}

bool play_frame(double seconds)
{
	bool wants_more = world_advance(scripted.world, (uint64_t)llround((seconds + 100) * 1e6));

	look_again();
	return wants_more;
}

int scripted_teardown(void **state)
{
	forget();
	return imported_teardown(state);
}

struct vec3 shown_point(size_t index, double x, double y, double z)
{
	assert_true(index < scripted.shown.count);
	return mat4_point(&scripted.shown.items[index].matrix, (struct vec3){ x, y, z });
}
