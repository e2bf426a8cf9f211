/*
 * Text holds its position, then in three dimensions its two directions. Annotation text holds its
 * reference point, then its offset. Every precision is drawn as stroke precision.
 */
#include "phigs/primitives/text.h"

#include "geom/text.h"
#include "phigs/answer.h"
#include "phigs/fortran/fortran.h"
#include "phigs/primitives/primitives.h"

#define TEXT_MAX_LENGTH (1 << 16)
/* A reference point this near to a clipping limit counts as inside it. */
#define ON_THE_LIMIT 1e-6

static Pint check_text(const struct fields *fields, size_t real_count)
{
	if (fields->int_count > 0 || fields->real_count != real_count)
		return PE_BAD_CONTENT;
	return fields->char_count > TEXT_MAX_LENGTH ? PE_EL_TOO_LARGE : 0;
}

static Pint text_check(const struct element_kind *kind, const struct fields *fields)
{
	return check_text(fields, kind->dimensions == 3 ? 9 : 2);
}

static Pint annotation_check(const struct element_kind *kind, const struct fields *fields)
{
	return check_text(fields, 2 * kind->dimensions);
}

/* In each of C's four forms, the reals come first and in the same order. */
static char *unpack_reals(const struct fields *fields, Pstore store, Pelem_data *data)
{
	memcpy(data, fields->reals, fields->real_count * sizeof(Pfloat));
	return pstore_string(store, fields->chars, fields->char_count);
}

static void text_unpack(const struct element_kind *kind, const struct fields *fields, Pstore store,
			Pelem_data *data)
{
	*(kind->dimensions == 3 ? &data->text3.char_string : &data->text.char_string) =
		unpack_reals(fields, store, data);
}

static void annotation_unpack(const struct element_kind *kind, const struct fields *fields,
			      Pstore store, Pelem_data *data)
{
	*(kind->dimensions == 3 ? &data->anno_text_rel3.char_string
				: &data->anno_text_rel.char_string) =
		unpack_reals(fields, store, data);
}

static struct text text_of_fields(const struct fields *fields, const struct text_aspects *aspects,
				  const struct text_layout *layout)
{
	return (struct text){
		.characters = fields->chars,
		.length = fields->char_count,
		.font = aspects->font,
		.path = layout->path,
		.horizontal = layout->alignment.horizontal,
		.vertical = layout->alignment.vertical,
		.height = layout->height,
		.expansion = aspects->expansion,
		.spacing = aspects->spacing,
	};
}

static struct text_frame flat_frame(struct vec3 origin, struct pair up)
{
	return text_frame_at(origin, (struct vec3){ 1, 0, 0 }, (struct vec3){ 0, 1, 0 },
			     (struct vec2){ up.x, up.y });
}

static struct text_frame text_frame_of_fields(const struct fields *fields, struct pair up)
{
	if (fields->real_count == 2)
		return flat_frame(point_at(fields->reals, 0, 2), up);
	return text_frame_at(point_at(fields->reals, 0, 3), point_at(fields->reals, 1, 3),
			     point_at(fields->reals, 2, 3), (struct vec2){ up.x, up.y });
}

void text_record_corners(const struct record *record, const struct aspects *aspects,
			 struct vec3 corners[4])
{
	struct fields fields = record_fields(record);
	struct text text = text_of_fields(&fields, &aspects->text, &aspects->text_layout);
	struct text_frame frame = text_frame_of_fields(&fields, aspects->text_layout.up);
	struct text_extent extent = text_measure(&text);

	corners[0] = text_frame_point(&frame, extent.min);
	corners[1] = text_frame_point(&frame, (struct vec2){ extent.max.x, extent.min.y });
	corners[2] = text_frame_point(&frame, extent.max);
	corners[3] = text_frame_point(&frame, (struct vec2){ extent.min.x, extent.max.y });
}

/* Strokes are thin, solid lines of the text's colour. */
static void emit_strokes(const struct expansion *expansion, struct builder *strokes)
{
	struct color color = expansion->surroundings->aspects->text.color;

	emit_aspect(expansion, (struct element){ ELEMENT_LINE_TYPE, .integer = LINE_SOLID });
	emit_aspect(expansion, (struct element){ ELEMENT_LINE_WIDTH, .real = 1 });
	emit_aspect(expansion, (struct element){ ELEMENT_LINE_COLOR, .color = color });
	emit_aspect(expansion,
		    (struct element){ ELEMENT_STROKE_REFLECTANCE, .integer = REFLECTANCE_NONE });
	emit_built(expansion, strokes, false);
}

static void text_expand(const struct record *record, const struct expansion *expansion)
{
	const struct aspects *aspects = expansion->surroundings->aspects;
	struct fields fields = record_fields(record);
	struct text text = text_of_fields(&fields, &aspects->text, &aspects->text_layout);
	struct text_frame frame = text_frame_of_fields(&fields, aspects->text_layout.up);
	struct builder strokes = { .kind = MESH_LINES };

	text_stroke(&text, &frame, &strokes);
	emit_strokes(expansion, &strokes);
}

static bool is_clipped(const struct surroundings *surroundings, struct vec3 world)
{
	const struct view *view = current_view(surroundings);
	struct vec4 point = { world.x, world.y, world.z, 1 };
	struct vec4 seen = mat4_apply(&view->projection, mat4_apply(&view->orientation, point));
	struct vec3 at = vec3_scale((struct vec3){ seen.x, seen.y, seen.z }, 1 / seen.w);
	struct box limits = view_limits(view);
	struct vec3 above = vec3_sub(at, limits.min), below = vec3_sub(limits.max, at);
	double margin =
		fmin(fmin(fmin(above.x, above.y), above.z), fmin(fmin(below.x, below.y), below.z));

	for (size_t i = 0; surroundings->aspects->clipping && i < surroundings->clip->count; i++) {
		struct vec4 plane = surroundings->clip->planes[i];

		margin = fmin(margin, plane.w + vec3_dot((struct vec3){ plane.x, plane.y, plane.z },
							 world));
	}
	return !(seen.w > 0 && margin >= -ON_THE_LIMIT);
}

/* It is laid out in normalized projection coordinates, and carried back to the world. */
static void annotation_expand(const struct record *record, const struct expansion *expansion)
{
	const struct surroundings *surroundings = expansion->surroundings;
	const struct aspects *aspects = surroundings->aspects;
	struct fields fields = record_fields(record);
	size_t dimensions = record_kind(record)->dimensions;
	struct vec3 world =
		mat4_point(surroundings->composite, point_at(fields.reals, 0, dimensions));
	struct mat4 to_npc = world_to_npc(surroundings), to_world = mat4_identity();
	struct vec3 reference = mat4_point(&to_npc, world);
	struct vec3 origin = vec3_add(reference, point_at(fields.reals, 1, dimensions));

	if (is_clipped(surroundings, world))
		return;
	emit(expansion, (struct element){ ELEMENT_GLOBAL_TRANSFORM, .matrix = to_world });
	/* A view that flattens cannot be undone, but view 0 changes nothing. */
	if (!mat4_invert(&to_npc, &to_world))
		emit(expansion, (struct element){ ELEMENT_VIEW_INDEX, .integer = 0 });

	struct text text = text_of_fields(&fields, &aspects->text, &aspects->annotation_layout);
	struct text_frame frame = flat_frame(origin, aspects->annotation_layout.up);
	struct builder lead = { .kind = MESH_LINES }, strokes = { .kind = MESH_LINES };

	if (aspects->annotation_style == PANNO_STYLE_LEAD_LINE) {
		builder_add_to_polyline(&lead, reference, true);
		builder_add_to_polyline(&lead, origin, false);
	}
	text_stroke(&text, &frame, &strokes);
	builder_transform(&lead, &to_world);
	builder_transform(&strokes, &to_world);
	emit_built(expansion, &lead, false);
	emit_strokes(expansion, &strokes);
}

const struct element_kind text_kinds[] = {
	BOTH_FORMS(TEXT, text, text, RECORD_GENERATED, .chars = CHARS_STRING),
	BOTH_FORMS(ANNO_TEXT_REL, anno_text_rel, annotation, RECORD_GENERATED,
		   .chars = CHARS_STRING, .record.follows_view = true),
	{ .check = NULL },
};

/* C. */

static void put_text(Pelem_type type, const void *point, int64_t point_reals, const void *vectors,
		     int64_t vector_reals, const char *text)
{
	struct draft *draft = element_begin(type);

	draft_reals(draft, point, point_reals);
	draft_reals(draft, vectors, vector_reals);
	if (DRAFT_HAS(draft, text))
		draft_chars(draft, text, (int64_t)strlen(text));
	element_end(draft);
}

void ptext3(const Ppoint3 *text_pos, const Pvec3 text_dir[2], const char *text)
{
	put_text(PELEM_TEXT3, text_pos, 3, text_dir, 6, text);
}

void ptext(const Ppoint *text_pos, const char *text)
{
	put_text(PELEM_TEXT, text_pos, 2, NULL, 0, text);
}

void panno_text_rel3(const Ppoint3 *ref_point, const Pvec3 *offset, const char *text)
{
	put_text(PELEM_ANNO_TEXT_REL3, ref_point, 3, offset, 3, text);
}

void panno_text_rel(const Ppoint *ref_point, const Pvec *offset, const char *text)
{
	put_text(PELEM_ANNO_TEXT_REL, ref_point, 2, offset, 2, text);
}

/* FORTRAN. */

static void put_fortran_text(Pelem_type type, const Pfloat *reals, int64_t real_count,
			     const char *text, size_t length)
{
	struct draft *draft = element_begin(type);

	draft_reals(draft, reals, real_count);
	draft_chars(draft, text, (int64_t)length);
	element_end(draft);
}

FORTRAN(ptx3, const Pfloat *x, const Pfloat *y, const Pfloat *z, const Pfloat dx[2],
	const Pfloat dy[2], const Pfloat dz[2], const char *text, size_t length)
{
	Pfloat reals[] = { *x, *y, *z, dx[0], dy[0], dz[0], dx[1], dy[1], dz[1] };

	put_fortran_text(PELEM_TEXT3, reals, 9, text, length);
}

FORTRAN(ptx, const Pfloat *x, const Pfloat *y, const char *text, size_t length)
{
	put_fortran_text(PELEM_TEXT, (Pfloat[]){ *x, *y }, 2, text, length);
}

FORTRAN(patr3, const Pfloat *x, const Pfloat *y, const Pfloat *z, const Pfloat *dx,
	const Pfloat *dy, const Pfloat *dz, const char *text, size_t length)
{
	put_fortran_text(PELEM_ANNO_TEXT_REL3, (Pfloat[]){ *x, *y, *z, *dx, *dy, *dz }, 6, text,
			 length);
}

FORTRAN(patr, const Pfloat *x, const Pfloat *y, const Pfloat *dx, const Pfloat *dy,
	const char *text, size_t length)
{
	put_fortran_text(PELEM_ANNO_TEXT_REL, (Pfloat[]){ *x, *y, *dx, *dy }, 4, text, length);
}

FORTRAN(ptx3s, const Pfloat *x, const Pfloat *y, const Pfloat *z, const Pfloat dx[2],
	const Pfloat dy[2], const Pfloat dz[2], const Pint *used, const char *text, size_t length)
{
	ptx3_(x, y, z, dx, dy, dz, text, fortran_used(*used, length));
}

FORTRAN(ptxs, const Pfloat *x, const Pfloat *y, const Pint *used, const char *text, size_t length)
{
	ptx_(x, y, text, fortran_used(*used, length));
}

FORTRAN(patr3s, const Pfloat *x, const Pfloat *y, const Pfloat *z, const Pfloat *dx,
	const Pfloat *dy, const Pfloat *dz, const Pint *used, const char *text, size_t length)
{
	patr3_(x, y, z, dx, dy, dz, text, fortran_used(*used, length));
}

FORTRAN(patrs, const Pfloat *x, const Pfloat *y, const Pfloat *dx, const Pfloat *dy,
	const Pint *used, const char *text, size_t length)
{
	patr_(x, y, dx, dy, text, fortran_used(*used, length));
}
