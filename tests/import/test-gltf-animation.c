#include "scene/traverse.h"
#include "support/draft.h"
#include "support/test.h"

#define MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
#define CHANNEL(node, path) \
	"'channels':[{'sampler':0,'target':{'node':" #node ",'path':'" path "'}}]"
#define DAY_US (UINT64_C(86400) * 1000000)

static struct model model;

struct corner {
	size_t vertex;
	struct vec3 at, normal;
	const struct mesh *mesh;
};

static int unload(void **state)
{
	(void)state;
	model_finish_extras(&model);
	store_destroy(model.store);
	model = (struct model){ 0 };
	return 0;
}

static int teardown(void **state)
{
	unload(state);
	return imported_teardown(state);
}

static void load(const char *path)
{
	struct error error;

	unload(NULL);
	if (!import_file(path, &(struct import_options){ 0 }, &model, &error))
		fail_msg("%s", error.message);
}

static void note_corner(void *context, const struct traversed_mesh *found)
{
	struct corner *corner = context;

	corner->mesh = found->mesh;
	corner->at = mat4_point(found->matrix, vec3_widen(found->mesh->positions[corner->vertex]));
	if (found->mesh->normals)
		corner->normal = mat4_direction(found->matrix,
						vec3_widen(found->mesh->normals[corner->vertex]));
}

/* A vertex of the last mesh. */
static struct corner corner_at(int clip, double seconds, size_t vertex)
{
	struct corner corner = { .vertex = vertex };
	struct error error;

	model_pose(&model, model.store, clip, seconds);
	assert_true(traverse_by_default(&(struct network){ model.store, &model.root, 1 },
					note_corner, &corner, &error));
	return corner;
}

static struct vec3 vertex_at(double seconds, size_t vertex)
{
	return corner_at(0, seconds, vertex).at;
}

/* A triangle, and keyframes at 1 and 3 seconds. The values are to be accessor 2. */
static void start_draft(void)
{
	draft_triangle();
	DRAFT_ACCESSOR('f', "SCALAR", 1, 3);
}

static void load_clip(const char *channel, const char *interpolation)
{
	load(draft_save(MESH
			"'nodes':[{'mesh':0,'translation':[0,0,9]}],'animations':[{%s,"
			"'name':'Go','samplers':[{'input':1,'output':2,'interpolation':'%s'}]}]",
			channel, interpolation));
}

static void load_slide(const char *interpolation)
{
	start_draft();
	DRAFT_ACCESSOR('f', "VEC3", 10, 0, 0, 20, 0, 0);
	load_clip(CHANNEL(0, "translation"), interpolation);
}

TEST(linear_keys_are_joined_and_held_beyond_their_ends)
{
	load_slide("LINEAR");
	assert_near(animation_clip_duration(model.animation, 0), 3, 0);
	assert_vec3(vertex_at(0, 0), 10, 0, 0);
	assert_vec3(vertex_at(1.5, 0), 12.5, 0, 0);
	assert_vec3(vertex_at(99, 0), 20, 0, 0);
	assert_vec3(corner_at(CLIP_NONE, 0, 0).at, 0, 0, 9);
}

TEST(steps_change_at_their_key_and_leave_the_store_alone_between)
{
	load_slide("STEP");
	assert_vec3(vertex_at(1.5, 0), 10, 0, 0);

	uint64_t revision = store_revision(model.store);

	assert_false(model_pose(&model, model.store, 0, 2.999));
	assert_int_equal(store_revision(model.store), revision);
	assert_vec3(vertex_at(3, 0), 20, 0, 0);
}

TEST(splines_scale_their_slopes_by_the_time_between_keys)
{
	const double t = 0.25, span = 2, from = 1, leaving = 3, arriving = -5, to = 2;

	start_draft();
	DRAFT_ACCESSOR('f', "VEC3", 99, 0, 0, from, 0, 0, leaving, 0, 0, arriving, 0, 0, to, 0, 0,
		       99, 0, 0);
	load_clip(CHANNEL(0, "translation"), "CUBICSPLINE");
	assert_vec3(vertex_at(1.5, 0),
		    (2 * t * t * t - 3 * t * t + 1) * from +
			    span * (t * t * t - 2 * t * t + t) * leaving +
			    (3 * t * t - 2 * t * t * t) * to +
			    span * (t * t * t - t * t) * arriving,
		    0, 0);
	assert_vec3(vertex_at(3, 0), to, 0, 0);
}

TEST(turns_are_even_and_go_the_shorter_way)
{
	for (int sign = -1; sign <= 1; sign += 2) {
		start_draft();
		DRAFT_ACCESSOR('f', "VEC4", 0, 0, 0, 1, 0, 0, sign * sin(radians(60)),
			       sign * cos(radians(60)));
		load_clip(CHANNEL(0, "rotation"), "LINEAR");
		assert_vec3(vertex_at(1.5, 1), cos(radians(30)), sin(radians(30)), 9);
	}
}

TEST(a_clip_that_holds_one_pose_does_not_play)
{
	start_draft();
	DRAFT_ACCESSOR('f', "VEC3", 2, 2, 2, 2, 2, 2);
	load_clip(CHANNEL(0, "scale"), "LINEAR");
	assert_false(animation_clip_moves(model.animation, 0));
	assert_vec3(vertex_at(2, 1), 2, 0, 9);
	load_slide("LINEAR");
	assert_true(animation_clip_moves(model.animation, 0));
}

TEST(the_loop_is_as_even_after_sixty_days)
{
	load_slide("LINEAR");
	for (uint64_t frame = 0; frame < 400; frame++)
		assert_near(animation_loop_time(model.animation, 0, 60 * DAY_US + frame * 16667),
			    (double)(frame * 16667 % 3000000) / 1e6, 1e-8);
}

TEST(a_model_can_be_posed_in_the_store_that_absorbed_it)
{
	struct store *other = store_create();

	load_slide("LINEAR");
	store_absorb(other, model.store);
	model.store = other;
	assert_vec3(vertex_at(2, 0), 15, 0, 0);
}

static void load_morphs(const char *node)
{
	start_draft();
	DRAFT_ACCESSOR('f', "SCALAR", 0, 0, 1, -2);
	DRAFT_ACCESSOR('f', "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
	DRAFT_ACCESSOR('f', "VEC3", 0, 0, 0, 0, 1, 0, 0, 0, 0);
	load(draft_save(
		"'meshes':[{'weights':[0.5,0],'primitives':[{'attributes':{'POSITION':0,"
		"'NORMAL':3},'targets':[{'POSITION':3},{'POSITION':4,'NORMAL':4}]}]}],"
		"'nodes':[{'mesh':0%s}],"
		"'animations':[{'samplers':[{'input':1,'output':2}]," CHANNEL(0, "weights") "}]",
		node));
}

TEST(morph_weights_come_from_the_clip_or_the_node_or_the_mesh)
{
	load_morphs("");
	assert_vec3(corner_at(CLIP_NONE, 0, 1).at, 1, 0, 0.5);
	load_morphs(",'weights':[0,3]");
	assert_vec3(corner_at(CLIP_NONE, 0, 1).at, 1, 3, 0);

	const uint32_t *indices = corner_at(0, 1, 1).mesh->indices;
	struct corner corner = corner_at(0, 2, 1);

	assert_vec3(corner.at, 1, -1, 0.5);
	assert_vec3(corner.normal, 0, -M_SQRT1_2, M_SQRT1_2);
	assert_ptr_equal(corner.mesh->indices, indices);
	assert_near(corner.mesh->bounds.min.y, -1, 0);
}

/* Joint 1 stands at 1,0,0 and makes a quarter turn about Z. Vertex 2 is shared with joint 0. */
static const char *save_arm(const char *joints)
{
	start_draft();
	DRAFT_ACCESSOR('f', "VEC4", 0, 0, 0, 1, 0, 0, M_SQRT1_2, M_SQRT1_2);
	DRAFT_ACCESSOR('b', "VEC4", 1, 0, 0, 0, 0, 200, 0, 0, 0, 0, 0, 1);
	DRAFT_ACCESSOR('f', "VEC4", 1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 2);
	DRAFT_ACCESSOR('f', "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0,
		       1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1);
	DRAFT_ACCESSOR('f', "VEC3", 1, 0, 0, 1, 0, 0, 1, 0, 0);
	return draft_save(
		"'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':3,'WEIGHTS_0':4,"
		"'NORMAL':6}}]}],'skins':[{'joints':[%s],'inverseBindMatrices':5}],"
		"'nodes':[{'mesh':0,'skin':0,'translation':[5,6,7],'rotation':[1,0,0,1]},"
		"{'children':[2],'translation':[0,0,2]},{'translation':[1,0,0]}],"
		"'scenes':[{'nodes':[0]}],"
		"'animations':[{'samplers':[{'input':1,'output':2}]," CHANNEL(2, "rotation") "}]",
		joints);
}

TEST(skins_follow_their_joints_and_not_their_own_node)
{
	load(save_arm("1,2"));
	assert_vec3(corner_at(CLIP_NONE, 0, 2).at, 0, 1, 2);
	assert_vec3(vertex_at(3, 0), 1, -1, 2);
	assert_vec3(vertex_at(3, 1), 1, 0, 2);
	assert_vec3(vertex_at(3, 2), 0, 0, 2);
	assert_vec3(corner_at(0, 3, 0).normal, 0, 1, 0);
	assert_false(model_pose(&model, model.store, 0, 4));
	assert_refused(save_arm("1"), "a.glb: meshes[0].primitives[0]: joint 1 is out of range");
}

static void add_to_box(void *box, struct vec3 point)
{
	box_add_point(box, point);
}

static void assert_swept(double width)
{
	struct box box = box_empty();

	animation_sweep(model.animation, model.store, 0, add_to_box, &box);
	for (int step = 0; step <= 70; step++) {
		for (size_t vertex = 0; vertex < 3; vertex++) {
			struct box grown = box;

			box_add_point(&grown, vertex_at(step / 23.0, vertex));
			assert_near(box_radius(&grown), box_radius(&box), 1e-4);
		}
	}
	assert_near(box.max.x - box.min.x, width, 1e-3);
}

TEST(the_sweep_holds_every_pose_and_little_more)
{
	load_slide("LINEAR");
	assert_swept(11);
	load_morphs("");
	assert_swept(1);
	load(save_arm("1,2"));
	assert_swept(M_SQRT2);
}

TEST(cameras_and_lights_ride_on_their_nodes)
{
	start_draft();
	DRAFT_ACCESSOR('f', "VEC3", 10, 0, 0, 20, 0, 0);
	load(draft_save(
		MESH "'cameras':[{'type':'orthographic','orthographic':{'xmag':6,'ymag':2}},"
		     "{'name':'Wide','type':'perspective','perspective':{'yfov':1,'znear':0.5}}],"
		     "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','range':7,"
		     "'intensity':4,'color':[1,0.5,0],'spot':{'innerConeAngle':0.25}}]}},"
		     "'nodes':[{'children':[1],'camera':1},{'name':'Side','mesh':0,'camera':0,"
		     "'rotation':[0,1,0,1],'scale':[3,3,3],"
		     "'extensions':{'KHR_lights_punctual':{'light':0}}}],"
		     "'animations':[{'samplers':[{'input':1,'output':2}]," CHANNEL(
			     0, "translation") "}]"));
	model_pose(&model, model.store, 0, 2);

	const struct model_camera *cameras = model.cameras.items;
	const struct light *light = &model.lights.items[0].light;

	assert_string_equal(cameras[0].name, "Side");
	assert_true(cameras[0].parallel && cameras[0].height == 4 && cameras[0].aspect == 3);
	assert_vec3(cameras[0].eye, 15, 0, 0);
	assert_vec3(cameras[0].ahead, -1, 0, 0);
	assert_vec3(cameras[0].up, 0, 1, 0);
	assert_string_equal(cameras[1].name, "Wide");
	assert_true(!cameras[1].parallel && cameras[1].height == 1 && cameras[1].near == 0.5);
	assert_true(light->type == LIGHT_SPOT && light->punctual && light->range == 7);
	assert_true(light->inner_spread == 0.25 && light->spread == M_PI / 4);
	assert_rgba(light->color, 4, 2, 0, 1);
	assert_vec3(light->position, 15, 0, 0);
	assert_vec3(light->direction, -1, 0, 0);
}

TEST(a_broken_motion_is_a_warning_and_the_model_shows)
{
	start_draft();
	DRAFT_ACCESSOR('f', "VEC3", 10, 0, 0);
	load_clip(CHANNEL(0, "translation"), "LINEAR");
	assert_vec3(vertex_at(2, 0), 0, 0, 9);
	assert_non_null(
		strstr(program_run("info a.glb")->err,
		       "animations[0].samplers[0]: the output is too short for 2 keyframes"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(linear_keys_are_joined_and_held_beyond_their_ends),
		cmocka_unit_test(steps_change_at_their_key_and_leave_the_store_alone_between),
		cmocka_unit_test(splines_scale_their_slopes_by_the_time_between_keys),
		cmocka_unit_test(turns_are_even_and_go_the_shorter_way),
		cmocka_unit_test(a_clip_that_holds_one_pose_does_not_play),
		cmocka_unit_test(the_loop_is_as_even_after_sixty_days),
		cmocka_unit_test(a_model_can_be_posed_in_the_store_that_absorbed_it),
		cmocka_unit_test(morph_weights_come_from_the_clip_or_the_node_or_the_mesh),
		cmocka_unit_test(skins_follow_their_joints_and_not_their_own_node),
		cmocka_unit_test(the_sweep_holds_every_pose_and_little_more),
		cmocka_unit_test(cameras_and_lights_ride_on_their_nodes),
		cmocka_unit_test(a_broken_motion_is_a_warning_and_the_model_shows),
	};

	return cmocka_run_group_tests(tests, program_setup, teardown);
}
