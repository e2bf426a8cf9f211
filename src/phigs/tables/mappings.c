/* Tables of colour mappings, in both bindings. */
#include "phigs/fortran/fortran.h"
#include "phigs/tables/entries.h"

static Pint check_mapping(const struct entry *entry)
{
	const struct mapping *mapping = &entry->mapping;
	double weight = (double)mapping->weights[0] + mapping->weights[1] + mapping->weights[2];

	if (mapping->method != PCOLR_MAP_PSEUDO)
		return mapping->method == PCOLR_MAP_TRUE ? 0 : PE_BAD_COLRMAP_METHOD;
	if (!is_color_model(mapping->model))
		return PE_BAD_COLR_MODEL;
	if (entry->cell_count == 0 || !isfinite(weight) || weight <= 0)
		return PE_BAD_DATA;
	return entry->cell_count > COLOR_MAPPING_MAX_COLORS
		       ? PE_BAD_COLRMAP_RANGE
		       : entry_check_cells(entry, mapping->model);
}

static void publish_mapping(const struct station *station, const struct entry *entry, size_t place)
{
	struct color_mapping *mapping = &station->tables->color_mappings[place];
	const Pfloat *weights = entry->mapping.weights;

	mapping->color_count = (int32_t)entry->cell_count;
	mapping->weights = (struct vec3f){ weights[0], weights[1], weights[2] };
	for (size_t i = 0; i < entry->cell_count; i++)
		mapping->colors[i] = direct_color_bytes(entry->mapping.model, &entry->cells[i]);
}

static const struct entry mappings[] = { { 0, .mapping.method = PCOLR_MAP_TRUE } };

const struct table_info mapping_table = {
	.first_index = 0,
	.low_error = PE_COLRMAP_INDX_LT_0,
	.length = COLOR_MAPPING_COUNT,
	.substitute = 0,
	PREDEFINES(mappings),
	.check = check_mapping,
	.publish = publish_mapping,
};

/* The colours are `step` bytes apart. */
static Pint set_pseudo_mapping(struct station *station, Pint index, Pint model,
			       const Pfloat weights[3], const void *colors, Pint count, size_t step)
{
	Pcoval cells[COLOR_MAPPING_MAX_COLORS] = { 0 };
	struct entry entry = { index, .mapping = { PCOLR_MAP_PSEUDO, .model = model }, cells,
			       (size_t)MAX(count, 0) };

	if (ANY_NULL(weights, colors))
		return PE_NULL_POINTER;
	memcpy(entry.mapping.weights, weights, sizeof(entry.mapping.weights));
	for (size_t i = 0; i < MIN(entry.cell_count, ARRAY_LENGTH(cells)); i++)
		memcpy(&cells[i], (const char *)colors + i * step, sizeof(Prgb));
	return table_set(station, TABLE_MAPPING, &entry);
}

static Pint set_mapping(struct station *station, Pint index, Pint method,
			const Pcolr_map_data *data)
{
	if (method != PCOLR_MAP_PSEUDO)
		return table_set(station, TABLE_MAPPING,
				 &(struct entry){ index, .mapping.method = method });
	if (!data)
		return PE_NULL_POINTER;
	if (data->meth_r2.weights.num_floats != 3)
		return PE_BAD_DATA;
	return set_pseudo_mapping(station, index, data->meth_r2.colr_model,
				  data->meth_r2.weights.floats, data->meth_r2.colrs.colr_reps,
				  data->meth_r2.colrs.num_colr_reps, sizeof(Pcolr_rep));
}

void pset_colr_map_rep(Pint ws, Pint index, Pint method, const Pcolr_map_data *data)
{
	STATION_CALL(Pfn_set_colr_map_rep, ws, set_mapping(station, index, method, data));
}

/* The record's one integer is the colour model. Its reals are three weights, then the colours. */
static Pint unpack_mapping(struct station *station, Pint index, const char *lines, Pint line_count)
{
	struct data_record record;
	Pint error = data_record_unpack(lines, line_count, &record);

	if (error)
		return error;
	if (record.int_count < 1 || record.real_count < 3 || record.real_count % 3 != 0)
		error = PE_BAD_DATA;
	else
		error = set_pseudo_mapping(station, index, record.ints[0], record.reals,
					   record.reals + 3, record.real_count / 3 - 1,
					   sizeof(Prgb));
	data_record_finish(&record);
	return error;
}

FORTRAN(pscmr, const Pint *ws, const Pint *index, const Pint *method, const Pint *line_count,
	const char *lines)
{
	STATION_CALL(Pfn_set_colr_map_rep, *ws,
		     *method == PCOLR_MAP_PSEUDO
			     ? unpack_mapping(station, *index, lines, *line_count)
			     : set_mapping(station, *index, *method, NULL));
}

static Pint store_mapping(struct table_query query, Pstore store, Pint *method,
			  Pcolr_map_data **data)
{
	struct entry entry;
	Pint error = table_get(query, TABLE_MAPPING, &entry);

	if (!error)
		error = ANY_NULL(method, data) ? PE_NULL_POINTER : pstore_begin(store);
	if (error)
		return error;
	*method = entry.mapping.method;
	*data = pstore_alloc(store, 1, sizeof(**data));
	if (*method == PCOLR_MAP_PSEUDO) {
		(*data)->meth_r2.colr_model = entry.mapping.model;
		(*data)->meth_r2.weights =
			(Pfloat_list){ 3, pstore_copy(store, entry.mapping.weights, 3,
						      sizeof(Pfloat)) };
		(*data)->meth_r2.colrs =
			(Pcolr_rep_list){ (Pint)entry.cell_count,
					  pstore_copy(store, entry.cells, entry.cell_count,
						      sizeof(Pcoval)) };
	}
	return 0;
}

void pinq_colr_map_rep(Pint ws, Pint index, Pinq_type type, Pstore store, Pint *error, Pint *method,
		       Pcolr_map_data **data)
{
	TABLE_INQUIRY(error, store_mapping(AS_SET(ws, index, type), store, method, data));
}

void pinq_pred_colr_map_rep(Pint ws_type, Pint index, Pstore store, Pint *error, Pint *method,
			    Pcolr_map_data **data)
{
	TABLE_INQUIRY(error, store_mapping(PREDEFINED(ws_type, index), store, method, data));
}

static Pint pack_mapping(struct table_query query, Pint room, Pint *method, Pint *line_count,
			 char *lines)
{
	Pfloat reals[3 + 3 * COLOR_MAPPING_MAX_COLORS];
	struct entry entry;
	Pint error = table_get(query, TABLE_MAPPING, &entry);

	if (error)
		return error;

	struct data_record record = { .ints = &entry.mapping.model, .reals = reals };

	*method = entry.mapping.method;
	if (*method == PCOLR_MAP_PSEUDO) {
		record.int_count = 1;
		record.real_count = 3 + 3 * (Pint)entry.cell_count;
	}
	memcpy(reals, entry.mapping.weights, sizeof(entry.mapping.weights));
	for (size_t i = 0; i < entry.cell_count; i++)
		memcpy(&reals[3 + 3 * i], &entry.cells[i], sizeof(Prgb));
	return data_record_pack(&record, room, line_count, lines);
}

FORTRAN(pqcmr, const Pint *ws, const Pint *index, const Pinq_type *type, const Pint *room,
	Pint *error, Pint *method, Pint *line_count, char *lines)
{
	TABLE_INQUIRY(error,
		      pack_mapping(AS_SET(*ws, *index, *type), *room, method, line_count, lines));
}

FORTRAN(pqpcmr, const Pint *ws_type, const Pint *index, const Pint *room, Pint *error, Pint *method,
	Pint *line_count, char *lines)
{
	TABLE_INQUIRY(error,
		      pack_mapping(PREDEFINED(*ws_type, *index), *room, method, line_count, lines));
}
