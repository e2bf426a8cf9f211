#include "phigs/search/spatial.h"

#include "phigs/element.h"
#include "phigs/primitives/text.h"
#include "phigs/search/paths.h"
#include "phigs/search/reach.h"
#include "phigs/structures/family.h"
#include "scene/network.h"

/* A structure on the way to the element being looked at. */
struct search_level {
	const struct structure *structure;
	struct element_reader reader;
	size_t position; /* Of the element last read, counting from 1. */
	struct attributes attributes;
	struct transforms transforms;
};

/* Where elements, or the elements that a record stands for, take effect. */
struct probe {
	const struct spatial_criteria *criteria;
	const struct tables *tables;
	const struct attributes *inherited;
	struct attributes *attributes;
	struct transforms *transforms;
	bool touched;
};

static bool is_eligible(const struct probe *probe)
{
	const struct spatial_criteria *criteria = probe->criteria;
	bool eligible = criteria->radius >= 0 && !probe->touched;

	for (size_t i = 0; eligible && i < criteria->normal_count; i++)
		eligible = name_filter_passes(&criteria->normal[i], &probe->attributes->names);
	for (size_t i = 0; eligible && i < criteria->inverted_count; i++)
		eligible = !name_filter_passes(&criteria->inverted[i], &probe->attributes->names);
	return eligible;
}

static struct reach reach_of(const struct probe *probe)
{
	return (struct reach){ probe->criteria->center, probe->criteria->radius,
			       &probe->transforms->composite,
			       probe->criteria->clips ? &probe->attributes->clip : NULL };
}

/* The standard measures text alike on all workstations: in font 1, as that is designed. */
static bool touches_text(const struct probe *probe, const struct record *record)
{
	struct aspects aspects = probe->attributes->aspects;
	struct reach reach = reach_of(probe);
	struct vec3 corners[4];

	aspects.text =
		(struct text_aspects){ .font = 1, .precision = PPREC_STROKE, .expansion = 1 };
	text_record_corners(record, &aspects, corners);
	return reach_touches(&reach, corners, 4);
}

static bool touches_annotation(const struct probe *probe, const struct record *record)
{
	const Pfloat *at = record_fields(record).reals;
	bool has_z = record_kind(record)->dimensions == 3;
	struct reach reach = reach_of(probe);

	return reach_touches(&reach, &(struct vec3){ at[0], at[1], has_z ? at[2] : 0 }, 1);
}

static void interpret(void *context, const struct element *element);

static bool touches_generated(const struct probe *probe, const struct record *record)
{
	struct attributes attributes = *probe->attributes;
	struct transforms transforms;
	struct probe inside = { probe->criteria, probe->tables, probe->attributes,
				&attributes,	 &transforms,	false };

	transforms_init(&transforms, &probe->transforms->composite);
	record_generate(record, (struct expansion){ interpret, &inside, NULL }, probe->attributes,
			&probe->transforms->composite, probe->tables);
	return inside.touched;
}

static void interpret_record(struct probe *probe, const struct element *element)
{
	const struct record *record = &element->record;
	enum record_role role = record->type->role;
	Pelem_type type = element_phigs_type(element);

	if (role == RECORD_REMARK || (role != RECORD_STATE && !is_eligible(probe)))
		return;
	if (type == PELEM_TEXT || type == PELEM_TEXT3)
		probe->touched = touches_text(probe, record);
	else if (type == PELEM_ANNO_TEXT_REL || type == PELEM_ANNO_TEXT_REL3)
		probe->touched = touches_annotation(probe, record);
	else if (role == RECORD_GENERATED)
		probe->touched = touches_generated(probe, record);
	else
		record->type->expand(record, &(struct expansion){ interpret, probe, NULL });
}

static void interpret(void *context, const struct element *element)
{
	struct probe *probe = context;

	if (element->type == ELEMENT_RECORD) {
		interpret_record(probe, element);
	} else if (element->type == ELEMENT_LOCAL_TRANSFORM ||
		   element->type == ELEMENT_GLOBAL_TRANSFORM) {
		transforms_apply(probe->transforms, element);
	} else if (element->type != ELEMENT_MESH) {
		attributes_apply(probe->attributes, element, &probe->transforms->composite,
				 probe->inherited);
	} else if (is_eligible(probe)) {
		struct reach reach = reach_of(probe);

		probe->touched = reach_touches_mesh(&reach, element->mesh);
	}
}

/* The first level is no structure: it holds what the root inherits. */
static void enter(struct spatial_search *search, const struct structure *structure)
{
	struct search_level *level = ARRAY_EXTEND(&search->levels, 1), *parent = level - 1;

	level->structure = structure;
	level->reader = structure_read(structure, 0);
	level->position = 0;
	level->attributes = parent->attributes;
	transforms_init(&level->transforms, &parent->transforms.composite);
}

static struct search_level *deepest(const struct spatial_search *search)
{
	return &search->levels.items[search->levels.count - 1];
}

/* Reads one element and, unless it is an execution, acts on it. False at the structure's end. */
static bool step(struct spatial_search *search, const struct spatial_criteria *criteria,
		 struct element *element, bool *touched)
{
	struct search_level *level = deepest(search);
	struct probe probe = { criteria,	   search->tables,     &level[-1].attributes,
			       &level->attributes, &level->transforms, false };

	if (!element_next(&level->reader, element))
		return false;
	level->position++;
	if (element->type != ELEMENT_EXECUTE)
		interpret(&probe, element);
	*touched = probe.touched;
	return true;
}

static bool path_exists(const struct store *store, const Pelem_ref_list *path)
{
	for (Pint i = 0; i < path->num_elem_refs; i++) {
		Pelem_ref ref = path->elem_refs[i];
		const struct structure *structure = store_find(store, ref.struct_id);

		if (!structure || ref.elem_pos < 0 ||
		    (size_t)ref.elem_pos > structure_length(structure))
			return false;
		if (i + 1 == path->num_elem_refs)
			break;

		const struct execution *next =
			structure_execution(structure, (size_t)MAX(ref.elem_pos - 1, 0));

		if (!next || execution_index(next) + 1 != (size_t)ref.elem_pos ||
		    structure_id(next->child) != path->elem_refs[i + 1].struct_id)
			return false;
	}
	return true;
}

static bool stands_at(const struct spatial_search *search, const struct store *store,
		      const Pelem_ref_list *path)
{
	return search->revision == store_revision(store) &&
	       search->found.count == (size_t)path->num_elem_refs &&
	       memcmp(search->found.items, path->elem_refs,
		      search->found.count * sizeof(Pelem_ref)) == 0;
}

static Pint go_to(struct spatial_search *search, const struct store *store,
		  const Pelem_ref_list *path)
{
	static const struct spatial_criteria passing_by = { .radius = -1 };
	int64_t root = path->elem_refs[0].struct_id;
	struct element element;
	struct error error;
	bool touched;

	if (!network_check(&(struct network){ store, &root, 1 }, &error))
		return paths_recur_below(store_find(store, root)) ? PE_RECURSIVE_NET
								  : PE_OFLOW_PHIGS;
	if (!search->tables) {
		search->tables = alloc_array(1, sizeof(*search->tables));
		tables_init(search->tables);
	}
	ARRAY_RESIZE(&search->levels, 1);
	attributes_init(&deepest(search)->attributes, &search->tables->attributes);
	deepest(search)->transforms.composite = mat4_identity();
	for (Pint i = 0; i < path->num_elem_refs; i++) {
		enter(search, store_find(store, path->elem_refs[i].struct_id));
		for (Pint k = 0; k < path->elem_refs[i].elem_pos; k++)
			step(search, &passing_by, &element, &touched);
	}
	return 0;
}

/* To a program, a loaded model is one primitive: the element that executes it. */
static void note_path(struct spatial_search *search)
{
	for (size_t i = 1; i < search->levels.count; i++) {
		const struct search_level *level = &search->levels.items[i];

		if (structure_is_numbered(level->structure))
			ARRAY_PUSH(&search->found,
				   (Pelem_ref){ (Pint)structure_id(level->structure),
						(Pint)level->position });
		else
			search->levels.count = i;
	}
}

Pint spatial_search_run(struct spatial_search *search, const struct store *store,
			const Pelem_ref_list *start, size_t ceiling,
			const struct spatial_criteria *criteria)
{
	struct element element;
	bool touched = false;

	if (!path_exists(store, start))
		return PE_BAD_PATH;
	if (ceiling < 1 || ceiling > (size_t)start->num_elem_refs)
		return PE_BAD_CEILING_IND;

	Pint error = stands_at(search, store, start) ? 0 : go_to(search, store, start);

	search->found.count = 0;
	search->revision = store_revision(store);
	while (!error && !touched && search->levels.count > ceiling) {
		if (!step(search, criteria, &element, &touched))
			search->levels.count--;
		else if (element.type == ELEMENT_EXECUTE)
			enter(search, store_find(store, element.structure));
	}
	if (touched)
		note_path(search);
	return error;
}

void spatial_search_finish(struct spatial_search *search)
{
	ARRAY_FINISH(&search->levels);
	ARRAY_FINISH(&search->found);
	free(search->tables);
	search->tables = NULL;
}
