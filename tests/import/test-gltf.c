#include <sys/stat.h>

#include "support/imported.h"
#include "support/test.h"

/* The tests write JSON with ' for ". */
#define BUFFER "'buffers':[{'byteLength':92}],"
#define VIEWS                                                                                      \
	"'bufferViews':[{'buffer':0,'byteLength':64,'byteStride':16},{'buffer':0,'byteOffset':64," \
	"'byteLength':28}],"
#define POSITIONS "{'bufferView':0,'componentType':5126,'type':'VEC3','count':4}"
#define ACCESSORS(more) BUFFER VIEWS "'accessors':[" POSITIONS more "],"
#define PRIMITIVE(more) "{'attributes':{'POSITION':0}" more "}"
#define MESH(primitives) "'meshes':[{'primitives':[" primitives "]}],"
#define ONE_NODE "'nodes':[{'mesh':0}]"
#define TRIANGLE ACCESSORS("") MESH(PRIMITIVE(""))
#define INDICES(offset)                                                                           \
	",{'bufferView':1,'byteOffset':" #offset ",'componentType':5121,'type':'SCALAR','count':" \
	"3}"

static void print_json(struct bytes *bytes, const char *members)
{
	bytes_print(bytes, "{%s,'asset':{'version':'2.0'}}", members);
	ARRAY_FOR_EACH (byte, &bytes->data)
		*byte = *byte == '\'' ? '"' : *byte;
}

/* A square as a strip, with colours between its positions, and then some odds and ends. */
static void put_data(struct bytes *bytes)
{
	for (int i = 0; i < 4; i++) {
		BYTES_PUT(bytes, 'f', i & 1, i >> 1, 0);
		BYTES_PUT(bytes, 'b', 200, 100, 10 * i, 255);
	}
	BYTES_PUT(bytes, 'b', 1, 3, 2, 4);
	BYTES_PUT(bytes, 'h', 32767, -32768, 0, 2, 4, 6);
	BYTES_PUT(bytes, 'f', 0, NAN, 0);
}

static struct bytes glb(const char *members)
{
	struct bytes json = { 0 }, bytes = { 0 };

	print_json(&json, members);
	bytes_print(&json, "%*s", (int)(3 - (json.data.count + 3) % 4), "");
	bytes_print(&bytes, "glTF");
	BYTES_PUT(&bytes, 'i', 2, (double)json.data.count + 28 + 92, (double)json.data.count);
	bytes_print(&bytes, "JSON%.*s", (int)json.data.count, (const char *)json.data.items);
	BYTES_PUT(&bytes, 'i', 92, 0x004e4942);
	put_data(&bytes);
	ARRAY_FINISH(&json.data);
	return bytes;
}

static const char *save_glb(const char *members)
{
	struct bytes bytes = glb(members);

	return save_bytes("a.glb", &bytes);
}

static const char *save_with_uri(const char *uri)
{
	struct bytes members = { 0 }, bytes = { 0 };

	bytes_print(&members,
		    "'buffers':[{'byteLength':4,'uri':'%s'}],'bufferViews':[{'buffer':0,'"
		    "byteLength':4}],"
		    "'accessors':[{'bufferView':0,'byteOffset':1,'componentType':5121,'type':'VEC3'"
		    ",'count':1}]," MESH(PRIMITIVE(",'mode':0")) ONE_NODE "%c",
		    uri, 0);
	bytes_print(&bytes, "\xef\xbb\xbf");
	print_json(&bytes, (const char *)members.data.items);
	ARRAY_FINISH(&members.data);
	return save_bytes("a.gltf", &bytes);
}

TEST(every_mode_gives_its_primitives)
{
	static const size_t expected[][3] = { { 0, 0, 4 }, { 0, 2, 0 }, { 0, 4, 0 }, { 0, 3, 0 },
					      { 1, 0, 0 }, { 2, 0, 0 }, { 2, 0, 0 } };
	static const double last_corner[][2] = { { 1, 1 }, { 1, 1 }, { 0, 0 }, { 1, 1 },
						 { 0, 1 }, { 0, 1 }, { 0, 0 } };

	for (int mode = 0; mode < 7; mode++) {
		char members[] = ACCESSORS("") MESH(PRIMITIVE(",'mode':?")) ONE_NODE;

		members[strcspn(members, "?")] = (char)('0' + mode);

		const struct imported *model = must_import(save_glb(members));
		const struct drawn *last = &model->drawn.items[model->drawn.count - 1];

		assert_counts(model, expected[mode][0], expected[mode][1], expected[mode][2]);
		assert_vec3(last->at[last->kind - 1], last_corner[mode][0], last_corner[mode][1],
			    0);
	}
}

TEST(nodes_scale_then_turn_then_move_and_share_their_mesh)
{
	const struct imported *model =
		must_import(save_glb(ACCESSORS("") "'meshes':[{'name':'m','primitives':[" PRIMITIVE(
			"") "]}],"
			    "'scene':1,'scenes':[{'nodes':[2]},{'nodes':[0]}],'nodes':["
			    "{'name':'top','mesh':0,'children':[1],'scale':[2,3,1],'rotation':[0,0,"
			    "1,1],'translation':[0,0,5]},"
			    "{'name':'sub','mesh':0,'matrix':[1,0,0,0, 1,1,0,0, 0,0,1,0, "
			    "10,0,0,1]},{'mesh':0}]"));

	assert_counts(model, 2, 0, 0);
	assert_string_equal(model->parts, "top(m()sub(m()))");
	assert_vec3(model->drawn.items[0].at[1], 0, 2, 5);
	assert_vec3(model->drawn.items[1].at[2], -3, 22, 5);
	assert_ptr_equal(model->drawn.items[0].mesh, model->drawn.items[1].mesh);
}

TEST(without_scenes_each_top_node_is_shown_once)
{
	assert_counts(
		must_import(save_glb(TRIANGLE "'nodes':[{'mesh':0},{'children':[0]},{'mesh':0}]")),
		2, 0, 0);
}

TEST(indices_pick_their_vertices_and_the_rest_are_dropped)
{
	const struct imported *model = must_import(
		save_glb(ACCESSORS(INDICES(0)) MESH(PRIMITIVE(",'indices':1")) ONE_NODE));

	assert_int_equal(model->drawn.items[0].mesh->vertex_count, 3);
	assert_vec3(model->drawn.items[0].at[1], 1, 1, 0);
	assert_vec3(model->drawn.items[0].normal[1], 0, 0, 1);
}

TEST(quantized_positions_are_fractions_only_if_normalized)
{
	const struct imported *model =
		must_import(save_glb("'extensionsRequired':['KHR_mesh_quantization']," ACCESSORS(
			",{'bufferView':1,'byteOffset':4,'componentType':5122,'type':'VEC3','count'"
			":1,'normalized':true}"
			",{'bufferView':1,'byteOffset':4,'componentType':5122,'type':'VEC3','count'"
			":2}") MESH("{'attributes':{'POSITION':1},'mode':0},{'attributes':{'"
				    "POSITION':2},'mode':1}") ONE_NODE));

	assert_vec3(model->drawn.items[0].at[0], 1, -1, 0);
	assert_vec3(model->drawn.items[1].at[0], 32767, -32768, 0);
}

TEST(a_far_mesh_is_held_relative_to_itself)
{
	const struct imported *model = must_import(save_glb(
		ACCESSORS(",{'bufferView':1,'byteOffset':4,'componentType':"
			  "5122,'type':'VEC3','count':1}")
			MESH("{'attributes':{'POSITION':1},'mode':0}," PRIMITIVE("")) ONE_NODE));

	assert_vec3(model->drawn.items[0].at[0], 32767, -32768, 0);
	assert_vec3(model->drawn.items[0].mesh->bounds.max, 0, 0, 0);
	assert_vec3(model->drawn.items[1].at[1], 1, 0, 0);
}

#define SPARSE(view, count)                                                                      \
	",{" view "'componentType':5126,'type':'VEC3','count':" #count ",'sparse':{'count':1,"   \
	"'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':0,'byteOffset':" \
	"48}}}"
#define POINTS_OF(accessor) "{'attributes':{'POSITION':" #accessor "},'mode':0}"

TEST(sparse_accessors_change_a_view_or_zeros)
{
	const struct imported *model =
		must_import(save_glb(ACCESSORS(SPARSE("'bufferView':0,", 3) SPARSE("", 3))
					     MESH(POINTS_OF(1) "," POINTS_OF(2)) ONE_NODE));

	assert_vec3(model->drawn.items[1].at[0], 1, 1, 0);
	assert_vec3(model->drawn.items[2].at[0], 0, 1, 0);
	assert_vec3(model->drawn.items[4].at[0], 1, 1, 0);
	assert_vec3(model->drawn.items[5].at[0], 0, 0, 0);
}

#define MATERIAL(more) "{'pbrMetallicRoughness':{'baseColorFactor':[0.5,1,0.1,0.25]}" more "}"

TEST(base_colours_stay_with_their_primitives_and_only_blend_has_alpha)
{
	const struct imported *model = must_import(save_glb(ACCESSORS("") "'materials':[" MATERIAL("") "," MATERIAL(
		",'alphaMode':'"
		"BLEND'") "]," MESH(PRIMITIVE(",'material':0") "," PRIMITIVE(",'material':"
									     "1") "," PRIMITIVE("")) "'nodes':[{'mesh':0,'"
												     "children':[1]},{'mesh'"
												     ":0}]"));

	for (size_t node = 0; node < 2; node++) {
		const struct drawn *drawn = &model->drawn.items[3 * node];

		assert_rgba(drawn[0].attribute, 0, 0, 0, 0);
		/* The factors are linear, and colours are sRGB. */
		assert_rgba(drawn[1].attribute, 0.73535698, 1, 0.34919021, 1);
		assert_rgba(drawn[2].attribute, 0.73535698, 1, 0.34919021, 0.25);
		assert_ptr_equal(drawn[0].mesh->positions, drawn[2].mesh->positions);
	}
}

TEST(vertex_colours_are_multiplied_by_the_base_colour)
{
	const struct imported *model = must_import(save_glb(ACCESSORS(
		",{'bufferView':0,'byteOffset':12,'componentType':5121,'type':'VEC4','"
		"count':4,'normalized':true}") "'materials':[" MATERIAL("") "]," MESH("{'"
										      "attributes':"
										      "{'POSITION':"
										      "0,'COLOR_0':"
										      "1},'"
										      "material':"
										      "0}")
								    ONE_NODE));

	assert_rgb8(model->drawn.items[0].color[2], 168, 168, 22);
}

TEST(instances_lie_within_their_node_and_leave_its_children_alone)
{
	const struct imported *model = must_import(save_glb(
		TRIANGLE
		"'nodes':[{'mesh':0,'scale':[2,2,2],'children':[1],'extensions':{"
		"'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}},{'mesh':0}]"));

	assert_counts(model, 5, 0, 0);
	assert_vec3(model->drawn.items[3].at[1], 4, 2, 0);
	assert_vec3(model->drawn.items[4].at[1], 2, 0, 0);
}

TEST(buffers_come_from_base64_or_from_encoded_paths)
{
	save_text("my data%.bin", "xABC");
	assert_vec3(must_import(save_with_uri("my%20data%25.bin"))->bounds.min, 'A', 'B', 'C');
	assert_vec3(must_import(save_with_uri("my data%.bin"))->bounds.min, 'A', 'B', 'C');
	assert_vec3(must_import(save_with_uri("data:application/gltf-buffer;base64,AP/+AQ=="))
			    ->bounds.min,
		    255, 254, 1);
}

TEST(buffers_come_from_nothing_else)
{
	assert_int_equal(mkfifo("pipe", 0600), 0);
	save_text("short", "abc");
	assert_refused(save_with_uri("pipe"), "a.gltf: buffers[0]: pipe: not a regular file");
	assert_refused(save_with_uri("absent"), "a.gltf: buffers[0]: absent: cannot open");
	assert_refused(save_with_uri("short"),
		       "a.gltf: buffers[0]: short: the file has 3 bytes, not 4");
	assert_refused(save_with_uri("scheme:short"),
		       "a.gltf: buffers[0]: \"scheme:short\" is neither");
	assert_refused(save_with_uri("data:;base64,AAAA"),
		       "a.gltf: buffers[0]: the base64 data ends");
	assert_refused(save_with_uri("data:;base64,AA*AAAAA"),
		       "a.gltf: buffers[0]: the base64 data goes wrong");
}

#define VEC3(more) ",{'componentType':5126,'type':'VEC3'," more "}"

TEST(bad_content_names_the_json_path)
{
	static const char *const cases[][2] = {
		{ "'nodes':[{}]", "a.glb: there is no geometry" },
		{ "'asset':{'version':'1.0'}", "a.glb: asset: glTF version 1.0 is not supported" },
		{ "'extensionsRequired':['KHR_texture_basisu']",
		  "a.glb: extensionsRequired[0]: the extension KHR_texture_basisu is "
		  "required" },
		{ "'nodes':{}", "a.glb: nodes: expected an array" },
		{ "'scene':0", "a.glb: scene: index 0 is out of range: there are 0 scenes" },
		{ "'nodes':[{'children':[1]},{'children':[0]}]",
		  "a.glb: nodes[0]: the nodes form a cycle" },
		{ "'nodes':[{'children':[-1]}]",
		  "a.glb: nodes[0].children[0]: expected a whole number" },
		{ "'nodes':[{'scale':[1,1e999,1]}]",
		  "a.glb: nodes[0].scale: expected 3 finite numbers" },
		{ TRIANGLE "'nodes':[{'mesh':0,'scale':[1e200,1,1]}]",
		  "a.glb: parts are placed beyond" },
		{ ACCESSORS("") MESH(PRIMITIVE(",'mode':7")) ONE_NODE,
		  "a.glb: meshes[0].primitives[0]: \"mode\" must be" },
		{ ACCESSORS(INDICES(1)) MESH(PRIMITIVE(",'indices':1")) ONE_NODE,
		  "a.glb: meshes[0].primitives[0].indices: index 4 is out of range" },
		{ ACCESSORS(INDICES(0)) MESH(POINTS_OF(1)) ONE_NODE,
		  "a.glb: meshes[0].primitives[0].attributes.POSITION: the accessor's elements "
		  "have 1" },
		{ ACCESSORS(VEC3("'count':1,'bufferView':1,'byteOffset':16")) MESH(POINTS_OF(1))
			  ONE_NODE,
		  "a.glb: meshes[0].primitives[0].attributes.POSITION: a coordinate is not a "
		  "finite" },
		{ ACCESSORS(VEC3("'count':5,'bufferView':0")) MESH(POINTS_OF(1)) ONE_NODE,
		  "a.glb: accessors[1]: 5 elements do not fit" },
		{ ACCESSORS(VEC3("'count':200000000")) MESH(POINTS_OF(1)) ONE_NODE,
		  "a.glb: accessors[1]: the data expands to more than 256 MiB" },
		{ ACCESSORS(VEC3("'bufferView':0")) MESH(POINTS_OF(1)) ONE_NODE,
		  "a.glb: accessors[1]: \"count\" is missing" },
		{ ACCESSORS(VEC3("'count':1")) MESH("{'attributes':{'POSITION':0,'NORMAL':1}}")
			  ONE_NODE,
		  "a.glb: meshes[0].primitives[0].attributes: an attribute has fewer" },
		{ ACCESSORS(SPARSE("", 1)) MESH(POINTS_OF(1)) ONE_NODE,
		  "a.glb: accessors[1].sparse.indices: index 1 is out of range" },
		{ "'buffers':[{'byteLength':8}]," TRIANGLE ONE_NODE,
		  "a.glb: bufferViews[0]: it ends at byte 64" },
		{ "'buffers':[{'byteLength':4e9}]," TRIANGLE ONE_NODE,
		  "a.glb: buffers[0]: there is no \"uri\"" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_refused(save_glb(cases[i][0]), cases[i][1]);
}

TEST(bad_containers_name_the_place)
{
	struct bytes bytes = glb(TRIANGLE ONE_NODE);

	bytes.data.count = 100;
	assert_refused(save_bytes("a.glb", &bytes), "a.glb: byte 100: the file ends too soon");
	bytes = glb(TRIANGLE ONE_NODE);
	bytes.data.items[15] = 0x7f;
	assert_refused(save_bytes("a.glb", &bytes), "a.glb: byte 12: a chunk of");
	assert_refused(save_glb("'a':?"), "a.glb: byte 25: this is not valid JSON");
	assert_refused(save_text("a.glb", "solid"), "a.glb: byte 0: this is not glTF");
	assert_refused(save_text("a.gltf", "{\n\"a\": nan}"), "a.gltf:2:6: this is not valid JSON");
	assert_refused(save_text("a.gltf", "{\"a\": ["), "a.gltf:1:8: the JSON ends too soon");
	assert_refused(save_text("a.gltf", "{}"), "a.gltf: \"asset.version\" is missing");
}

static const char *save_chain(int length, bool doubling)
{
	struct bytes members = { 0 };

	bytes_print(&members, TRIANGLE "'scenes':[{'nodes':[0]}],'nodes':[");
	for (int i = 1; i < length; i++)
		bytes_print(&members, "{'children':[%d%s%.0d]},", i, doubling ? "," : "",
			    doubling ? i : 0);
	bytes_print(&members, "{'mesh':0}]%c", 0);

	const char *name = save_glb((const char *)members.data.items);

	ARRAY_FINISH(&members.data);
	return name;
}

TEST(nesting_and_placements_are_limited)
{
	assert_counts(must_import(save_chain(900, false)), 1, 0, 0);
	assert_refused(save_chain(50000, false),
		       "a.glb: nodes[1000]: nodes are nested more than 1000");
	assert_refused(save_chain(60, true), "a.glb: parts are placed more than");
	assert_counts(must_import(save_chain(15, true)), 1 << 14, 0, 0);
	assert_refused(save_chain(20, true),
		       "a.glb: parts are placed 1572864 times, and the limit");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_mode_gives_its_primitives),
		cmocka_unit_test(nodes_scale_then_turn_then_move_and_share_their_mesh),
		cmocka_unit_test(without_scenes_each_top_node_is_shown_once),
		cmocka_unit_test(indices_pick_their_vertices_and_the_rest_are_dropped),
		cmocka_unit_test(quantized_positions_are_fractions_only_if_normalized),
		cmocka_unit_test(a_far_mesh_is_held_relative_to_itself),
		cmocka_unit_test(sparse_accessors_change_a_view_or_zeros),
		cmocka_unit_test(base_colours_stay_with_their_primitives_and_only_blend_has_alpha),
		cmocka_unit_test(vertex_colours_are_multiplied_by_the_base_colour),
		cmocka_unit_test(instances_lie_within_their_node_and_leave_its_children_alone),
		cmocka_unit_test(buffers_come_from_base64_or_from_encoded_paths),
		cmocka_unit_test(buffers_come_from_nothing_else),
		cmocka_unit_test(bad_content_names_the_json_path),
		cmocka_unit_test(bad_containers_name_the_place),
		cmocka_unit_test(nesting_and_placements_are_limited),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
