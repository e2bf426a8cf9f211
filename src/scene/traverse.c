#include "scene/traverse.h"

#include "geom/join.h"

struct walk {
	const struct store *store;
	const struct tables *tables;
	void (*visit)(void *context, const struct traversed_mesh *found);
	void *context;
};

/* The state inside one structure or generated record. */
struct level {
	const struct walk *walk;
	const struct attributes *inherited;
	struct attributes attributes;
	struct transforms transforms;
};

static void interpret(void *context, const struct element *element);

static struct level level_below(const struct level *parent)
{
	struct level level = { parent->walk, &parent->attributes,
			       .attributes = parent->attributes };

	transforms_init(&level.transforms, &parent->transforms.composite);
	return level;
}

static void execute(const struct level *parent, int64_t id)
{
	const struct structure *structure = store_find(parent->walk->store, id);

	if (!structure)
		return;

	struct element_reader reader = structure_read(structure, 0);
	struct level level = level_below(parent);

	for (struct element element; element_next(&reader, &element);)
		interpret(&level, &element);
}

static void expand(struct level *level, const struct record *record)
{
	if (record->type->role == RECORD_GENERATED) {
		struct level inside = level_below(level);

		record_generate(record, (struct expansion){ interpret, &inside, NULL },
				&level->attributes, &level->transforms.composite,
				level->walk->tables);
	} else if (record->type->role != RECORD_REMARK) {
		record->type->expand(record, &(struct expansion){ interpret, level, NULL });
	}
}

static void report(const struct level *level, struct mesh *mesh)
{
	struct traversed_mesh found = { mesh_keep(mesh), &level->transforms.composite,
					&level->attributes };

	level->walk->visit(level->walk->context, &found);
	mesh_unref(found.mesh);
}

static void interpret(void *context, const struct element *element)
{
	struct level *level = context;

	switch (element->type) {
	case ELEMENT_MESH:
		report(level, element->mesh);
		break;
	case ELEMENT_EXECUTE:
		execute(level, element->structure);
		break;
	case ELEMENT_RECORD:
		expand(level, &element->record);
		break;
	case ELEMENT_LOCAL_TRANSFORM:
	case ELEMENT_GLOBAL_TRANSFORM:
		transforms_apply(&level->transforms, element);
		break;
	default:
		attributes_apply(&level->attributes, element, &level->transforms.composite,
				 level->inherited);
	}
}

bool traverse(const struct network *network, const struct tables *tables,
	      void (*visit)(void *context, const struct traversed_mesh *found), void *context,
	      struct error *error)
{
	struct walk walk = { network->store, tables, visit, context };
	struct level top = { &walk, .transforms.composite = mat4_identity() };

	if (!network_check(network, error))
		return false;
	attributes_init(&top.attributes, &tables->attributes);
	for (size_t i = 0; i < network->root_count; i++)
		execute(&top, network->roots[i]);
	return true;
}

bool traverse_by_default(const struct network *network,
			 void (*visit)(void *context, const struct traversed_mesh *found),
			 void *context, struct error *error)
{
	struct tables *tables = alloc_array(1, sizeof(*tables));

	tables_init(tables);

	bool ok = traverse(network, tables, visit, context, error);

	free(tables);
	return ok;
}

static void measure_mesh(void *context, const struct traversed_mesh *found)
{
	struct measurements *sum = context;
	uint64_t *const counts[] = {
		[MESH_POINTS] = &sum->points,
		[MESH_LINES] = &sum->line_segments,
		[MESH_TRIANGLES] = &sum->triangles,
	};

	if (!found->attributes->aspects.hidden)
		*counts[found->mesh->kind] += found->mesh->primitive_count;
	box_add_placed(&sum->bounds, &found->mesh->bounds, found->matrix);
}

bool traverse_measure(const struct network *network, struct measurements *measurements,
		      struct error *error)
{
	*measurements = (struct measurements){ .bounds = box_empty() };
	return traverse_by_default(network, measure_mesh, measurements, error);
}
