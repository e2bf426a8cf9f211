/* The data is packed by the encoders of Draco and meshoptimizer themselves. */
#include <meshoptimizer.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/draft.h"
#include "support/test.h"

#define DRACO_MESH(attributes)                                                           \
	"'extensionsRequired':['KHR_draco_mesh_compression'],'meshes':[{'primitives':[{" \
	"'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':{"       \
	"'bufferView':0,'attributes':{" attributes "}}}}]}]"

static uint8_t packed[1024];
static size_t packed_so_far;

/* A box's corner, whose three faces have the areas 1, 1.5 and 3. */
static void draft_draco(const char *flags, size_t cut)
{
	char *const words[] = { (char *)"sh", (char *)"-c",
				(char *)"draco_encoder -i a.obj -o a.drc -qp 24 $0 >log",
				(char *)flags, NULL };
	pid_t pid = 0;
	int status = -1;

	write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 2 3\nf 1 3 4\nf 1 4 2\n");
	assert_int_equal(posix_spawnp(&pid, words[0], NULL, NULL, words, environ), 0);
	waitpid(pid, &status, 0);
	assert_int_equal(status, 0);

	struct bytes bytes = bytes_of_file("a.drc");

	draft_view(bytes.data.items, bytes.data.count - cut);
	draft_accessor_json("'componentType':5126,'type':'VEC3','count':4");
	ARRAY_FINISH(&bytes.data);
}

TEST(draco_gives_back_the_triangles)
{
	for (int is_sequential = 0; is_sequential < 2; is_sequential++) {
		draft_draco(is_sequential ? "-cl 0" : "", 0);

		const struct imported *model = must_import(draft_save(DRACO_MESH("'POSITION':0")));

		assert_counts(model, 3, 0, 0);
		assert_near(total_area(model), 5.5, 1e-4);
		assert_near(model->bounds.max.z, 3, 1e-5);
	}
}

#define DRACO_PLACE "a.glb: meshes[0].primitives[0].extensions.KHR_draco_mesh_compression: "

TEST(bad_draco_data_is_an_error)
{
	draft_draco("", 30);
	assert_refused(draft_save(DRACO_MESH("'POSITION':0")),
		       DRACO_PLACE "the compressed data is damaged");
	draft_draco("", 0);
	assert_refused(draft_save(DRACO_MESH("'POSITION':5")),
		       DRACO_PLACE "the compressed data has no attribute 5");
}

static void assert_too_large(const char *data, size_t size)
{
	draft_view(data, size);
	draft_accessor_json("'componentType':5126,'type':'VEC3','count':4");
	assert_refused(draft_save(DRACO_MESH("'POSITION':0")),
		       DRACO_PLACE "the data expands to more than 256 MiB");
}

/* The data ends after the counts, so a decoder that went on would call it damaged. */
TEST(draco_is_refused_on_its_counts)
{
	/* 3 vertices, then 2^28 triangles and as many symbols. */
	static const char mesh[] = "DRACO\2\2\1\1\0\0"
				   "\0\3\x80\x80\x80\x80\1\0\x80\x80\x80\x80\1";
	/* 2^28 points, and one attribute of three floats. */
	static const char cloud[] = "DRACO\2\3\0\0\0\0"
				    "\0\0\0\x10\1\1\0\x09\3\0\0";

	assert_too_large(mesh, sizeof(mesh));
	assert_too_large(cloud, sizeof(cloud));
}

/* Adds two views: the packed bytes, and what they decode to, in a buffer that has no data. */
static void draft_packed(size_t size, const char *layout)
{
	draft_view(packed, size);
	draft_view_json("'buffer':1,'byteLength':1,'extensions':{'EXT_meshopt_compression':{"
			"'buffer':0,'byteOffset':%zu,'byteLength':%zu,%s}}",
			packed_so_far, size, layout);
	packed_so_far += (size + 3) / 4 * 4;
}

static size_t pack_vertices(const void *vertices, size_t count, size_t stride)
{
	return meshopt_encodeVertexBuffer(packed, sizeof(packed), vertices, count, stride);
}

static void draft_positions(size_t cut, const char *layout)
{
	static const float positions[] = { 0, 0, 0, 4, 0, 0, 0, -2.5F, 0 };
	uint32_t filtered[9];

	packed_so_far = 0;
	meshopt_encodeFilterExp(filtered, 3, 12, 15, positions);
	draft_packed(pack_vertices(filtered, 3, 12) - cut, layout);
	draft_accessor_json("'bufferView':1,'componentType':5126,'type':'VEC3','count':3");
}

#define POSITIONS "'mode':'ATTRIBUTES','filter':'EXPONENTIAL','count':3,'byteStride':12"

static void draft_directions(void)
{
	static const float normals[] = { 0, 0.6F, 0.8F, 0, 0, 0.6F, 0.8F, 0, 0, 0.6F, 0.8F, 0 };
	static const float half_turn[] = { 0, 0, 1, 0 };
	int16_t filtered[12];

	meshopt_encodeFilterOct(filtered, 3, 8, 16, normals);
	draft_packed(pack_vertices(filtered, 3, 8),
		     "'mode':'ATTRIBUTES','filter':'OCTAHEDRAL','count':3,'byteStride':8}},"
		     "'byteStride':8,'extras':{'a':{");
	draft_accessor_json("'bufferView':3,'componentType':5122,'type':'VEC3','count':3,"
			    "'normalized':true");
	meshopt_encodeFilterQuat(filtered, 1, 8, 16, half_turn);
	draft_packed(pack_vertices(filtered, 1, 8),
		     "'mode':'ATTRIBUTES','filter':'QUATERNION','count':1,'byteStride':8");
	draft_accessor_json("'bufferView':5,'componentType':5122,'type':'VEC4','count':1,"
			    "'normalized':true");
}

TEST(meshopt_has_every_mode_and_filter)
{
	static const unsigned indices[] = { 0, 1, 2 };

	meshopt_encodeIndexVersion(1);
	for (int is_sequence = 0; is_sequence < 2; is_sequence++) {
		draft_positions(0, POSITIONS);
		draft_directions();
		if (is_sequence)
			draft_packed(
				meshopt_encodeIndexSequence(packed, sizeof(packed), indices, 3),
				"'mode':'INDICES','count':3,'byteStride':2");
		else
			draft_packed(meshopt_encodeIndexBuffer(packed, sizeof(packed), indices, 3),
				     "'mode':'TRIANGLES','count':3,'byteStride':2");
		draft_accessor_json(
			"'bufferView':7,'componentType':5123,'type':'SCALAR','count':3");

		const struct imported *model = must_import(draft_save(
			"'extensionsRequired':['EXT_meshopt_compression'],'meshes':[{'primitives':"
			"[{'attributes':{'POSITION':0,'NORMAL':1},'indices':3}]}],'nodes':[{'mesh':"
			"0,"
			"'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'ROTATION':2}}}}"
			"]"));

		assert_vec3(model->bounds.min, -4, 0, 0);
		assert_vec3(model->bounds.max, 0, 2.5, 0);
		assert_near(model->drawn.items[0].normal[0].y, 0.6, 1e-4);
	}
}

#define MESHOPT_PLACE "a.glb: bufferViews[1].extensions.EXT_meshopt_compression: "
#define PLAIN_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"

TEST(bad_meshopt_data_is_an_error)
{
	static const char *const cases[][2] = {
		{ "'mode':'ATTRIBUTES','count':3,'byteStride':10", MESHOPT_PLACE "\"byteStride\"" },
		{ "'mode':'TRIANGLES','count':4,'byteStride':4", MESHOPT_PLACE "\"byteStride\"" },
		{ "'mode':'ATTRIBUTES','filter':'QUATERNION','count':3,'byteStride':12",
		  MESHOPT_PLACE "\"byteStride\"" },
		{ "'mode':'ATTRIBUTES','count':2e8,'byteStride':12",
		  MESHOPT_PLACE "the data expands" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		draft_positions(0, cases[i][0]);
		assert_refused(draft_save(PLAIN_MESH), cases[i][1]);
	}
	draft_positions(9, POSITIONS);
	assert_refused(draft_save(PLAIN_MESH), MESHOPT_PLACE "the compressed data is damaged");
}

TEST(a_large_chunk_is_read_a_view_at_a_time)
{
	size_t size = (size_t)5 << 20;
	void *filler = alloc_zeroed(size, 1);

	draft_view(filler, size);
	free(filler);
	DRAFT_ACCESSOR('f', "VEC3", 1, 2, 3, 4, 5, 6, 7, 8, 0);
	DRAFT_ACCESSOR('h', "SCALAR", 2, 0, 1);
	DRAFT_ACCESSOR('i', "SCALAR", 1, 2, 0);

	const struct imported *model = must_import(
		draft_save("'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1},"
			   "{'attributes':{'POSITION':0},'indices':2}]}]"));

	assert_vec3(model->drawn.items[0].at[0], 7, 8, 0);
	assert_vec3(model->drawn.items[1].at[0], 4, 5, 6);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(draco_gives_back_the_triangles),
		cmocka_unit_test(bad_draco_data_is_an_error),
		cmocka_unit_test(draco_is_refused_on_its_counts),
		cmocka_unit_test(meshopt_has_every_mode_and_filter),
		cmocka_unit_test(bad_meshopt_data_is_an_error),
		cmocka_unit_test(a_large_chunk_is_read_a_view_at_a_time),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
