/*
 * A truncated path is found by walking from the end that is kept, and no further than the depth.
 * So each is found once, and the work follows the answer, not the number of whole paths.
 */
#include "phigs/search/paths.h"

#include "phigs/structures/family.h"

/* An execution, as seen from the end where the walk stands. */
struct link {
	size_t to;
	Pelem_ref step;
};

struct node {
	ARRAY(struct link) links;
	size_t arrivals; /* How many links lead here. */
	Pint id;
};

struct graph {
	ARRAY(struct node) nodes;
	bool upward;
	size_t depth;
};

struct stop {
	const struct node *node;
	size_t links_taken;
};

/* The nodes are in the order of the family. */
static size_t find_node(struct graph *graph, struct family *family, struct structure *structure)
{
	family_add(family, structure);
	if (graph->nodes.count < family->members.count)
		ARRAY_PUSH(&graph->nodes, (struct node){ .id = (Pint)structure_id(structure) });
	return family_place(family, structure_id(structure));
}

/* No path leads through a loaded model's part, since a program could not name it. */
static void add_link(struct graph *graph, struct family *family, const struct execution *execution)
{
	if (!structure_is_numbered(execution->parent) || !structure_is_numbered(execution->child))
		return;

	size_t parent = find_node(graph, family, execution->parent);
	size_t child = find_node(graph, family, execution->child);
	struct link link = { graph->upward ? parent : child,
			     { graph->nodes.items[parent].id,
			       (Pint)execution_index(execution) + 1 } };

	ARRAY_PUSH(&graph->nodes.items[graph->upward ? child : parent].links, link);
	graph->nodes.items[link.to].arrivals++;
}

static void build_graph(struct graph *graph, struct structure *structure, bool ancestors)
{
	struct family family = { 0 };

	find_node(graph, &family, structure);
	for (size_t i = 0; i < family.members.count; i++) {
		const struct structure *member = family.members.items[i];

		if (ancestors) {
			FOR_EACH_CALLER (caller, member)
				add_link(graph, &family, caller);
		} else {
			FOR_EACH_EXECUTION (execution, member)
				add_link(graph, &family, execution);
		}
	}
	family_finish(&family);
}

static void finish_graph(struct graph *graph)
{
	ARRAY_FOR_EACH (node, &graph->nodes)
		ARRAY_FINISH(&node->links);
	ARRAY_FINISH(&graph->nodes);
}

/* Peels off the nodes that nothing leads to. Only a cycle can keep some back. */
static bool has_cycle(const struct graph *graph)
{
	size_t *arrived = alloc_zeroed(graph->nodes.count, sizeof(*arrived));
	size_t *peeled = alloc_array(graph->nodes.count, sizeof(*peeled)), count = 0;

	for (size_t i = 0; i < graph->nodes.count; i++) {
		if (graph->nodes.items[i].arrivals == 0)
			peeled[count++] = i;
	}
	for (size_t i = 0; i < count; i++) {
		ARRAY_FOR_EACH (link, &graph->nodes.items[peeled[i]].links) {
			if (++arrived[link->to] == graph->nodes.items[link->to].arrivals)
				peeled[count++] = link->to;
		}
	}
	free(arrived);
	free(peeled);
	return count < graph->nodes.count;
}

/* `stops` runs from where the walk began to where it stands. */
static void add_path(struct paths *paths, const struct graph *graph, const struct stop *stops,
		     size_t count)
{
	size_t length = MIN(count, graph->depth);

	for (size_t i = 0; i < length; i++) {
		if (i + 1 == count) {
			ARRAY_PUSH(&paths->steps,
				   (Pelem_ref){ stops[graph->upward ? 0 : i].node->id, 0 });
		} else {
			const struct stop *stop = &stops[graph->upward ? count - 2 - i : i];

			ARRAY_PUSH(&paths->steps,
				   stop->node->links.items[stop->links_taken - 1].step);
		}
	}
	ARRAY_PUSH(&paths->lists, (Pelem_ref_list){ (Pint)length, NULL });
}

static void walk_from(const struct graph *graph, const struct node *start, struct paths *paths)
{
	/* Upward, the bottom structure is itself the first step. */
	size_t most_stops = graph->depth + !graph->upward;
	ARRAY(struct stop) stops = { 0 };

	ARRAY_PUSH(&stops, (struct stop){ start, 0 });
	while (stops.count > 0 && paths->steps.count <= PATHS_MAX_STEPS) {
		struct stop *stop = &stops.items[stops.count - 1];

		if (stops.count == most_stops || stop->node->links.count == 0) {
			add_path(paths, graph, stops.items, stops.count--);
		} else if (stop->links_taken == stop->node->links.count) {
			stops.count--;
		} else {
			size_t next = stop->node->links.items[stop->links_taken++].to;

			ARRAY_PUSH(&stops, (struct stop){ &graph->nodes.items[next], 0 });
		}
	}
	ARRAY_FINISH(&stops);
}

static int compare_paths(const void *first, const void *second)
{
	const Pelem_ref_list *a = first, *b = second;

	for (Pint i = 0; i < a->num_elem_refs && i < b->num_elem_refs; i++) {
		Pelem_ref p = a->elem_refs[i], q = b->elem_refs[i];

		if (p.struct_id != q.struct_id)
			return p.struct_id < q.struct_id ? -1 : 1;
		if (p.elem_pos != q.elem_pos)
			return p.elem_pos - q.elem_pos;
	}
	return a->num_elem_refs - b->num_elem_refs;
}

static void sort_paths(struct paths *paths)
{
	Pelem_ref *steps = paths->steps.items;

	ARRAY_FOR_EACH (list, &paths->lists) {
		list->elem_refs = steps;
		steps += list->num_elem_refs;
	}
	if (paths->lists.count > 0)
		qsort(paths->lists.items, paths->lists.count, sizeof(Pelem_ref_list),
		      compare_paths);
}

Pint paths_find(const struct store *store, struct path_request request, struct paths *paths)
{
	struct structure *structure = store_find(store, request.structure);
	struct graph graph = { .upward = request.order == PORDER_BOTTOM_FIRST,
			       .depth = request.depth > 0 ? (size_t)request.depth : INT32_MAX };

	*paths = (struct paths){ 0 };
	if (!structure)
		return PE_BAD_STRUCT;
	if (request.depth < 0)
		return PE_BAD_PATH_DEPTH;
	if (request.order != PORDER_TOP_FIRST && request.order != PORDER_BOTTOM_FIRST)
		return PE_ENUM_TYPE_INVAL;
	build_graph(&graph, structure, request.ancestors);

	bool recursive = has_cycle(&graph);

	ARRAY_FOR_EACH (node, &graph.nodes) {
		if (!recursive && node->arrivals == 0 && node->links.count > 0)
			walk_from(&graph, node, paths);
	}
	finish_graph(&graph);
	if (paths->steps.count > PATHS_MAX_STEPS) {
		paths_finish(paths);
		return PE_OFLOW_PHIGS;
	}
	sort_paths(paths);
	return recursive ? PE_RECURSIVE_NET : 0;
}

void paths_finish(struct paths *paths)
{
	ARRAY_FINISH(&paths->steps);
	ARRAY_FINISH(&paths->lists);
}

bool paths_recur_below(struct structure *root)
{
	struct graph graph = { 0 };

	build_graph(&graph, root, false);

	bool recursive = has_cycle(&graph);

	finish_graph(&graph);
	return recursive;
}
