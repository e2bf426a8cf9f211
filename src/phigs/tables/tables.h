/*
 * A workstation's tables of representations, kept as the program set them, in their PHIGS PLUS
 * forms. Each kind is one row, which every setter and inquiry goes through.
 */
#pragma once

#include "phigs/answer.h"
#include "phigs/station/station.h"

#define PREDEFINED_VIEW_COUNT 6

enum table_kind {
	TABLE_INTERIOR = BUNDLE_INTERIOR,
	TABLE_EDGE = BUNDLE_EDGE,
	TABLE_LINE = BUNDLE_LINE,
	TABLE_MARKER = BUNDLE_MARKER,
	TABLE_TEXT = BUNDLE_TEXT,
	TABLE_PATTERN = BUNDLE_KIND_COUNT,
	TABLE_COLOR,
	TABLE_LIGHT,
	TABLE_DEPTH_CUE,
	TABLE_MAPPING,
	TABLE_KIND_COUNT,
};

struct mapping {
	Pint method, model;
	Pfloat weights[3];
};

struct entry {
	Pint index;
	union {
		Pint_bundle_plus interior;
		Pedge_bundle_plus edge;
		Pline_bundle_plus line;
		Pmarker_bundle_plus marker;
		Ptext_bundle_plus text;
		struct {
			Pint_size size;
			Pint type;
		} pattern;
		Pgcolr color;
		Plight_src_bundle light;
		Pdcue_bundle depth_cue;
		struct mapping mapping;
	};
	/* A pattern's or a colour mapping's. A table has its own copy. */
	const Pcoval *cells;
	size_t cell_count;
};

struct table_info {
	Pint first_index;
	Pint low_error;	  /* For an index below the first. */
	Pint fixed_error; /* If this is not 0, the first entry cannot be set. */
	/* Bundles may have any indices; the others' must be consecutive with the first. */
	Pint length;
	Pint substitute; /* The index that is realized for one that is not defined. */
	const struct entry *predefined;
	Pint predefined_count;

	Pint (*check)(const struct entry *entry);
	/* Changes the values to those that are used. May be NULL. */
	void (*realize)(const struct station *station, struct entry *entry);
	/* Gives the entry to the core, as its number `place` of this kind. */
	void (*publish)(const struct station *station, const struct entry *entry, size_t place);
};

extern const struct table_info interior_table, edge_table, line_table, marker_table, text_table;
extern const struct table_info pattern_table, color_table, light_table, depth_cue_table,
	mapping_table;

/* Where an inquiry looks: in a workstation, or in a type's predefined entries. */
struct table_query {
	bool is_predefined;
	Pint id, index;
	Pinq_type type;
};

#define AS_SET(ws, index, type) ((struct table_query){ false, ws, index, type })
#define PREDEFINED(ws_type, index) ((struct table_query){ true, ws_type, index, PINQ_SET })

/* An inquiry whose work begins with table_get(), which checks the state that its query needs. */
#define TABLE_INQUIRY(indicator, work) PHIGS_INQUIRY(indicator, NEEDS_NOTHING, work)

/* With the lock held. */
void station_init_representations(struct station *station);
void station_finish_representations(struct station *station);
Pint table_set(struct station *station, enum table_kind kind, const struct entry *entry);
/* The cells last until the lock is let go, and are as set even if the rest is realized. */
Pint table_get(struct table_query query, enum table_kind kind, struct entry *entry);
/* `index` if the table defines it, or else its substitute. */
Pint table_realize_index(const struct station *station, enum table_kind kind, Pint index);

static inline Pgcolr indexed_color(Pint index)
{
	return (Pgcolr){ PINDIRECT, .val.ind = index };
}

/* With the default reflectance, and the same for back faces as for front ones. */
Pint_bundle_plus two_sided_interior(Pint_style style, Pint style_index, Pgcolr color, Pint shading);

/* A public call in all but name, for both bindings. */
void phigs_set_entry(Pint function, Pint ws, enum table_kind kind, const struct entry *entry);
