#include "render/painter.h"

#include "render/attributes.h"
#include "render/crumbs.h"
#include "render/dashes.h"
#include "render/sieve.h"
#include "render/spans.h"
#include "render/target.h"
#include "render/uniforms.h"

/* Enough to win against rounding, where a surface squarely faces the eye. */
#define SETBACK_UNITS 4
/* llvmpipe's threads rasterize nothing until a flush. Meanwhile we can set up the next lot. */
#define FLUSH_PRIMITIVES 16384
/* llvmpipe keeps 14 KB for each change of uniforms until a flush: as much as for these. */
#define LOOK_PRIMITIVES 128
/* What a GPU has been given cannot be taken back. A small one draws this many in a few ms. */
#define UNINTERRUPTED_PRIMITIVES ((size_t)16 * SPAN_PRIMITIVES)

static const GLenum modes[] = {
	[MESH_POINTS] = GL_POINTS,
	[MESH_LINES] = GL_LINES,
	[MESH_TRIANGLES] = GL_TRIANGLES,
};

void painter_finish(struct painter *painter)
{
	programs_finish(&painter->programs);
	stock_finish(&painter->stock);
	lookup_finish(&painter->lookup);
	swatches_finish(&painter->swatches);
	album_finish(&painter->album);
	lots_finish(&painter->lots);
	glDeleteBuffers(1, &painter->instance_buffer);
	ARRAY_FINISH(&painter->indices);
	ARRAY_FINISH(&painter->runs);
	ARRAY_FINISH(&painter->crumbs.vertices);
}

static void upload_instances(struct painter *painter, const struct draw_list *list)
{
	const size_t size = sizeof(struct instance);

	if (painter->instance_revision == list->revision)
		return;
	if (!painter->instance_buffer)
		glGenBuffers(1, &painter->instance_buffer);
	glBindBuffer(GL_ARRAY_BUFFER, painter->instance_buffer);
	if (painter->instance_grouping != list->grouping ||
	    painter->instance_revision + 1 != list->revision)
		glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->instances.count * size),
			     list->instances.items, GL_DYNAMIC_DRAW);
	else if (list->changed_begin < list->changed_end)
		glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(list->changed_begin * size),
				(GLsizeiptr)((list->changed_end - list->changed_begin) * size),
				list->instances.items + list->changed_begin);
	painter->instance_revision = list->revision;
	painter->instance_grouping = list->grouping;
}

/* A tiling GPU must finish all that reads a buffer before more is put in it, so this comes first.
 */
static void upload_passes(struct painter *painter, const struct shot *shot)
{
	ARRAY_FOR_EACH (pass, &shot->passes->all) {
		if (!pass->manner && pass->item->geometry.primitive_count > 0)
			attributes_upload(pass, &painter->stock);
	}
}

void painter_prepare(struct painter *painter, const struct shot *shot)
{
	lots_update(&painter->lots, shot);
	if (painter->sieve)
		sieve_run(painter->sieve, shot);
	else
		upload_passes(painter, shot);
}

static void set_enabled(GLenum capability, bool enabled)
{
	if (enabled)
		glEnable(capability);
	else
		glDisable(capability);
}

static void bind_textures(struct painter *painter, const struct tables *tables,
			  const struct pass *pass, struct variant variant)
{
	if (variant.method == METHOD_FLAT_PHONG || variant.method == METHOD_FAKE_PHONG)
		lookup_bind_terms(&painter->lookup, pass->paint->material.specular_power);
	if (variant.method == METHOD_FAKE_PHONG)
		lookup_bind_roots(&painter->lookup);
	if (variant.patterned)
		swatches_bind_pattern(&painter->swatches, tables, pass->paint->pattern);
	if (variant.pseudo_color)
		swatches_bind_mapping(&painter->swatches, tables, pass->batch->look->color_mapping);
	if (variant.method == METHOD_PBR)
		album_bind_environment(&painter->album, environment_or_studio(tables->environment));
	album_bind_coating(&painter->album, &pass->coating);
}

static void set_scissor(const struct shot *shot, const struct pass *pass)
{
	const struct rectangle *piled = shot->piled_area;

	if (shot_view(shot, pass)->has_clip_box)
		scissor_to(piled ? rectangle_meet(*piled, shot_scissor(shot, pass))
				 : shot_scissor(shot, pass));
	else if (piled)
		scissor_to(*piled);
	else
		glDisable(GL_SCISSOR_TEST);
}

static void set_tests(const struct shot *shot, const struct pass *pass)
{
	bool tests_depth = pass->batch->look->hides_surfaces;

	set_enabled(GL_CULL_FACE, pass->variant.shape == SHAPE_TRIANGLE && pass->side != SIDE_BOTH);
	glCullFace(pass->side == SIDE_BACK ? GL_FRONT : GL_BACK);
	glPolygonOffset(pass->setback, SETBACK_UNITS);
	set_enabled(GL_DEPTH_TEST, tests_depth);
	set_enabled(GL_BLEND, !tests_depth && pass_is_translucent(pass));
	glBlendColor(0, 0, 0, pass->color.a);
	if (pass->variant.blended)
		glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
	else
		glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
	set_scissor(shot, pass);
}

static const struct program *apply_look(struct painter *painter, const struct shot *shot,
					const struct pass *pass, struct error *error)
{
	struct variant variant = uniforms_variant(shot, pass);

	variant.one_instance = painter->sieve && pass_is_sifted(pass);
	variant.piles = shot->piled_area != NULL;

	const struct program *program = programs_use(&painter->programs, &variant, error);

	if (!program)
		return NULL;
	painter->unflushed += LOOK_PRIMITIVES;
	uniforms_set_look(program, shot, pass);
	bind_textures(painter, shot->frame->tables, pass, variant);
	set_tests(shot, pass);
	return program;
}

static bool same_look(const struct pass *a, const struct pass *b)
{
	return a->batch->look == b->batch->look && a->paint == b->paint &&
	       a->coating.finish == b->coating.finish && a->color.a == b->color.a &&
	       memcmp(&a->variant, &b->variant, sizeof(a->variant)) == 0 && a->side == b->side &&
	       !a->manner == !b->manner;
}

static void note_issued(struct painter *painter, const struct shot *shot, size_t primitives)
{
	painter->unflushed += primitives;
	if (painter->sieve && painter->unflushed >= FLUSH_PRIMITIVES)
		glFlush();
	else if (shot->frame->interruption && painter->unflushed >= UNINTERRUPTED_PRIMITIVES)
		glFinish();
	else
		return;
	painter->unflushed = 0;
	shot_poll_interruption(shot);
}

static void draw_range(struct painter *painter, const struct pass *pass, size_t first, size_t count,
		       size_t instances)
{
	const struct geometry *geometry = &pass->item->geometry;
	GLsizei corners = (GLsizei)(count * geometry->kind);

	if (!geometry->arrays[ARRAY_INDICES]) {
		glDrawArraysInstanced(modes[geometry->kind], (GLint)(first * geometry->kind),
				      corners, (GLsizei)instances);
		return;
	}

	struct location indices = stock_locate(&painter->stock, pass->item, ARRAY_INDICES);

	indices.offset += first * geometry->kind * sizeof(uint32_t);
	glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.buffer);
	glDrawElementsInstanced(modes[geometry->kind], corners, GL_UNSIGNED_INT,
				location_pointer(indices), (GLsizei)instances);
}

/* What is in view of the instances that are being streamed, `limit` primitives at a time. */
static void draw_spans(struct painter *painter, const struct spans *spans, size_t instances,
		       size_t limit)
{
	size_t total = spans->pass->item->geometry.primitive_count;

	for (size_t first = 0, end; first < total && !shot_is_abandoned(spans->shot); first = end) {
		bool shows = span_is_in_view(spans, first);

		end = first + (spans->are_cut ? SPAN_PRIMITIVES : limit);
		while (end < MIN(total, first + limit) && span_is_in_view(spans, end) == shows)
			end += SPAN_PRIMITIVES;
		end = MIN(end, total);
		if (shows) {
			draw_range(painter, spans->pass, first, end - first, instances);
			note_issued(painter, spans->shot, (end - first) * instances);
		}
	}
}

/* One call or, for a close view or a frame that may be interrupted, several in the same order. */
static void draw_instanced(struct painter *painter, const struct shot *shot,
			   const struct pass *pass)
{
	size_t total = pass->item->geometry.primitive_count,
	       instances = pass->batch->instance_count;
	size_t limit = shot->frame->interruption ? UNINTERRUPTED_PRIMITIVES : total * instances;
	struct spans spans = instances == 1 ? spans_of(shot, pass, 0)
					    : (struct spans){ .shot = shot, .pass = pass };

	upload_instances(painter, shot->frame->list);
	for (size_t i = 0, together; i < instances; i += together) {
		size_t offset = (pass->batch->first_instance + i) * sizeof(struct instance);

		together = CLAMP(limit / total, 1, instances - i);
		attributes_stream_instances(pass,
					    (struct location){ painter->instance_buffer, offset });
		draw_spans(painter, &spans, together, limit);
	}
}

/* Instancing is spent on the segments or points here, so each occurrence is a call. */
static void draw_quadrilaterals(struct painter *painter, const struct shot *shot,
				const struct pass *pass)
{
	uint32_t count = pass->item->geometry.primitive_count;

	for (size_t i = 0; i < pass->batch->instance_count && !shot_is_abandoned(shot); i++) {
		const struct instance *instance = &shot_instances(shot, pass)[i];

		attributes_fix_instance(pass, instance);
		if (dash_carries_on(pass)) {
			ARRAY_RESIZE(&painter->runs, pass->batch->mesh->primitive_count);
			dash_measure(shot, pass, instance, painter->runs.items);
			attributes_stream_runs(painter->runs.items);
		}
		glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
		note_issued(painter, shot, count);
	}
}

static void draw_vertices(struct painter *painter, const struct shot *shot, const struct lot *lot)
{
	enum mesh_kind kind = lot->pass->item->geometry.kind;
	size_t vertices = lot->vertices.count / lot->stride;

	attributes_stream_lot(lot);
	if (pass_is_quadrilaterals(lot->pass))
		glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)(vertices / kind));
	else
		glDrawArrays(modes[kind], 0, (GLsizei)vertices);
	note_issued(painter, shot, vertices / kind);
}

static void draw_survivors(struct painter *painter, const struct geometry *geometry,
			   const struct sifted *sifted)
{
	uint32_t *next = ARRAY_RESERVE(&painter->indices, (size_t)sifted->count * geometry->kind);

	for (size_t i = 0; i < sifted->count; i++) {
		size_t first = (size_t)sifted->primitives[i] * geometry->kind;

		for (size_t corner = 0; corner < geometry->kind; corner++)
			*next++ = geometry_index(geometry, first + corner);
	}
	glDrawRangeElements(modes[geometry->kind], 0, geometry->vertex_count - 1,
			    (GLsizei)(next - painter->indices.items), GL_UNSIGNED_INT,
			    painter->indices.items);
}

static void draw_sifted(struct painter *painter, const struct shot *shot, const struct pass *pass,
			const struct program *program)
{
	size_t count;
	const struct sifted *sifted = sieve_result(painter->sieve, pass, &count);

	glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
	crumbs_begin(&painter->crumbs, pass);
	for (; count > 0 && !shot_is_abandoned(shot); count--, sifted++) {
		if (sifted->count == 0 || crumbs_take(&painter->crumbs, shot, sifted))
			continue;
		uniforms_set_instance(program, &shot_instances(shot, pass)[sifted->instance]);
		attributes_fix_color(pass, &shot_instances(shot, pass)[sifted->instance]);
		draw_survivors(painter, &pass->item->geometry, sifted);
		note_issued(painter, shot, sifted->count);
	}
	if (painter->crumbs.vertices.count > 0) {
		uniforms_set_instance(program, &unmoved_instance);
		draw_vertices(painter, shot, &painter->crumbs);
	}
}

static bool needs_setback(const struct shot *shot, const struct pass *pass)
{
	for (size_t i = 0; pass->setback > 0 && i < pass->batch->instance_count; i++) {
		if (!shot_is_level(shot, pass, &shot_instances(shot, pass)[i]))
			return true;
	}
	return false;
}

static void draw_pass(struct painter *painter, const struct shot *shot, const struct pass *pass,
		      const struct program *program)
{
	set_enabled(GL_POLYGON_OFFSET_FILL, needs_setback(shot, pass));
	attributes_stream_geometry(pass, &painter->stock);
	if (pass_is_quadrilaterals(pass))
		draw_quadrilaterals(painter, shot, pass);
	else if (program->variant.one_instance)
		draw_sifted(painter, shot, pass, program);
	else
		draw_instanced(painter, shot, pass);
}

static void draw_lot(struct painter *painter, const struct shot *shot, const struct lot *lot)
{
	set_enabled(GL_POLYGON_OFFSET_FILL, lot->pass->setback > 0 && !lot->is_level);
	draw_vertices(painter, shot, lot);
}

struct sitting {
	struct painter *painter;
	const struct shot *shot;
	enum phase phase;
	const struct program *program;
	const struct pass *previous;
	struct error *error;
};

/* Draws the lot that the pass stands for or, with no lot, the pass, if it is of this phase. */
static bool paint(struct sitting *sitting, const struct pass *pass, const struct lot *lot)
{
	if (pass->phase != sitting->phase || pass->item->geometry.primitive_count == 0 ||
	    shot_is_abandoned(sitting->shot))
		return true;
	if (!sitting->previous || !same_look(sitting->previous, pass))
		sitting->program =
			apply_look(sitting->painter, sitting->shot, pass, sitting->error);
	if (!sitting->program)
		return false;
	sitting->previous = pass;
	uniforms_set_orientation(sitting->program,
				 lot ? mat4_identity() : shot_orientation(sitting->shot, pass));
	if (pass->variant.tangents)
		glUniform1f(sitting->program->handedness, pass->batch->mirrored ? -1 : 1);
	glFrontFace(pass->batch->mirrored ? GL_CW : GL_CCW);
	if (lot)
		draw_lot(sitting->painter, sitting->shot, lot);
	else
		draw_pass(sitting->painter, sitting->shot, pass, sitting->program);
	return true;
}

bool painter_draw(struct painter *painter, const struct shot *shot, enum phase phase,
		  struct error *error)
{
	struct sitting sitting = { painter, shot, phase, .error = error };
	struct lot *const *lots = painter->lots.all.items;
	bool ok = true;

	glDepthFunc(GL_LEQUAL);
	for (size_t turn = 0, lot = 0; ok && turn < shot->passes->all.count; turn++) {
		for (; ok && lot < painter->lots.all.count && lots[lot]->turn == turn; lot++)
			ok = paint(&sitting, lots[lot]->pass, lots[lot]);
		if (ok && !shot->passes->all.items[turn].manner)
			ok = paint(&sitting, &shot->passes->all.items[turn], NULL);
	}
	attributes_clear();
	glDisable(GL_BLEND);
	glDisable(GL_SCISSOR_TEST);
	return ok;
}
