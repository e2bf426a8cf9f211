/* What all tables of representations have in common. */
#include "phigs/tables/tables.h"

#include "phigs/aspects.h"

static const struct table_info *const table_infos[TABLE_KIND_COUNT] = {
	[TABLE_INTERIOR] = &interior_table,   [TABLE_EDGE] = &edge_table,
	[TABLE_LINE] = &line_table,	      [TABLE_MARKER] = &marker_table,
	[TABLE_TEXT] = &text_table,	      [TABLE_PATTERN] = &pattern_table,
	[TABLE_COLOR] = &color_table,	      [TABLE_LIGHT] = &light_table,
	[TABLE_DEPTH_CUE] = &depth_cue_table, [TABLE_MAPPING] = &mapping_table,
};

/* In order of index. */
typedef ARRAY(struct entry) entry_array;

struct representations {
	entry_array tables[TABLE_KIND_COUNT];
};

static entry_array *table_of(const struct station *station, enum table_kind kind)
{
	return &station->representations->tables[kind];
}

/* Where the entry is, or would go. */
static size_t place_of(const struct station *station, enum table_kind kind, Pint index)
{
	const struct entry *entries = table_of(station, kind)->items;
	size_t low = 0, high = table_of(station, kind)->count;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (entries[middle].index < index)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static struct entry *find(const struct station *station, enum table_kind kind, Pint index)
{
	struct entry *entries = table_of(station, kind)->items;
	size_t place = place_of(station, kind, index);

	return place < table_of(station, kind)->count && entries[place].index == index
		       ? &entries[place]
		       : NULL;
}

Pint table_realize_index(const struct station *station, enum table_kind kind, Pint index)
{
	return find(station, kind, index) ? index : table_infos[kind]->substitute;
}

static bool is_bundle(enum table_kind kind)
{
	return kind < TABLE_PATTERN;
}

static void publish_table(const struct station *station, enum table_kind kind)
{
	for (size_t i = 0; i < table_of(station, kind)->count; i++) {
		const struct entry *entry = &table_of(station, kind)->items[i];

		if (is_bundle(kind))
			station->tables->attributes.bundle_indices[kind][i + 1] = entry->index;
		table_infos[kind]->publish(station, entry,
					   is_bundle(kind) ? i + 1 : (size_t)entry->index);
	}
}

static void put(const struct station *station, enum table_kind kind, const struct entry *given)
{
	entry_array *table = table_of(station, kind);
	struct entry *entry = find(station, kind, given->index);

	if (entry) {
		free((void *)entry->cells);
	} else {
		size_t place = place_of(station, kind, given->index);

		ARRAY_RESERVE(table, 1);
		entry = &table->items[place];
		memmove(entry + 1, entry, (table->count++ - place) * sizeof(*entry));
	}
	*entry = *given;
	entry->cells = given->cell_count
			       ? alloc_copy(given->cells, given->cell_count, sizeof(Pcoval))
			       : NULL;
}

static bool has_room(const struct station *station, enum table_kind kind, Pint index)
{
	const struct table_info *info = table_infos[kind];

	if (!is_bundle(kind))
		return index - info->first_index < info->length;
	return table_of(station, kind)->count < (size_t)info->length || find(station, kind, index);
}

Pint table_set(struct station *station, enum table_kind kind, const struct entry *entry)
{
	const struct table_info *info = table_infos[kind];

	if (!entry)
		return PE_NULL_POINTER;
	if (info->fixed_error && entry->index <= info->first_index)
		return info->fixed_error;
	if (entry->index < info->first_index)
		return info->low_error;

	Pint error = info->check(entry);

	if (error)
		return error;
	if (!has_room(station, kind, entry->index))
		return PE_MAX_BUN;
	put(station, kind, entry);
	publish_table(station, kind);
	/* The core holds these with their colours looked up. */
	if (kind == TABLE_COLOR) {
		publish_table(station, TABLE_LIGHT);
		publish_table(station, TABLE_DEPTH_CUE);
	}
	station_note_change(station);
	return 0;
}

static Pint get_predefined(struct table_query query, const struct table_info *info,
			   struct entry *entry)
{
	const struct station_type *type = NULL;
	Pint error = station_type_lookup(query.id, &type);

	if (error)
		return error;
	if (query.index < info->first_index)
		return info->low_error;
	if (query.index - info->first_index >= info->predefined_count)
		return PE_REP_NOT_PREDEF;
	*entry = info->predefined[query.index - info->first_index];
	return 0;
}

Pint table_get(struct table_query query, enum table_kind kind, struct entry *entry)
{
	const struct table_info *info = table_infos[kind];
	struct station *station = NULL;

	if (query.is_predefined)
		return get_predefined(query, info, entry);

	Pint error = station_lookup(query.id, &station);
	bool realized = query.type == PINQ_REALIZED;

	if (error)
		return error;
	if (query.index < info->first_index)
		return info->low_error;
	if (!realized && query.type != PINQ_SET)
		return PE_ENUM_TYPE_INVAL;

	const struct entry *found =
		find(station, kind,
		     realized ? table_realize_index(station, kind, query.index) : query.index);

	if (!found)
		return PE_REP_UNDEF;
	*entry = *found;
	if (realized && info->realize)
		info->realize(station, entry);
	return 0;
}

static Pint answer_indices(const struct station *station, enum table_kind kind,
			   struct list_window window, Pint_list *list)
{
	size_t count = table_of(station, kind)->count;
	Pint *indices = alloc_array(count, sizeof(*indices));

	for (size_t i = 0; i < count; i++)
		indices[i] = table_of(station, kind)->items[i].index;

	Pint error = answer_ints(window, indices, count, list);

	free(indices);
	return error;
}

void phigs_set_entry(Pint function, Pint ws, enum table_kind kind, const struct entry *entry)
{
	STATION_CALL(function, ws, table_set(station, kind, entry));
}

/* Where the defaults of PHIGS differ from the core's. */
static void set_initial_aspects(struct aspects *aspects)
{
	aspects->front.style = aspects->back.style = aspect_style(PSTYLE_HOLLOW);
	aspects->marker.type = aspect_marker_type(PMARKER_ASTERISK);
	aspects->marker.size = aspect_marker_size(1);
	aspects->line.size = aspects->edge.size = aspect_line_width(1);
	aspects->line_shading = aspect_line_shading(PSD_NONE);
}

void station_init_representations(struct station *station)
{
	station->representations = alloc_zeroed(1, sizeof(*station->representations));
	station->color_model = PMODEL_RGB;
	set_initial_aspects(&station->tables->attributes.initial);
	memset(station->tables->attributes.bundle_indices, 0,
	       sizeof(station->tables->attributes.bundle_indices));
	for (enum table_kind kind = 0; kind < TABLE_KIND_COUNT; kind++) {
		for (Pint i = 0; i < table_infos[kind]->predefined_count; i++)
			put(station, kind, &table_infos[kind]->predefined[i]);
		publish_table(station, kind);
	}
}

void station_finish_representations(struct station *station)
{
	for (enum table_kind kind = 0; kind < TABLE_KIND_COUNT; kind++) {
		ARRAY_FOR_EACH (entry, table_of(station, kind))
			free((void *)entry->cells);
		ARRAY_FINISH(table_of(station, kind));
	}
	free(station->representations);
}

#define INDEX_LIST(name, kind)                                                                     \
	void pinq_list_##name##_inds(Pint ws, Pint room, Pint start, Pint *error, Pint_list *list, \
				     Pint *total)                                                  \
	{                                                                                          \
		STATION_INQUIRY(error, ws,                                                         \
				answer_indices(station, kind,                                      \
					       (struct list_window){ room, start, total }, list)); \
	}

INDEX_LIST(line, TABLE_LINE)
INDEX_LIST(marker, TABLE_MARKER)
INDEX_LIST(text, TABLE_TEXT)
INDEX_LIST(int, TABLE_INTERIOR)
INDEX_LIST(edge, TABLE_EDGE)
INDEX_LIST(pat, TABLE_PATTERN)
INDEX_LIST(colr, TABLE_COLOR)
INDEX_LIST(light_src, TABLE_LIGHT)
INDEX_LIST(dcue, TABLE_DEPTH_CUE)
INDEX_LIST(colr_map, TABLE_MAPPING)
