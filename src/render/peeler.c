#include "render/peeler.h"

void peeler_finish(struct peeler *peeler)
{
	target_finish(&peeler->opaque);
	target_finish(&peeler->layers[0]);
	target_finish(&peeler->layers[1]);
	glDeleteQueries(1, &peeler->query);
	*peeler = (struct peeler){ 0 };
}

static bool prepare(struct peeler *peeler, int width, int height, struct error *error)
{
	struct target_format opaque = { width, height, .color = GL_RGBA8 };
	/* Integers, because GLES 3.0 cannot draw to floats and eight bits would add up errors. */
	struct target_format layers = { width, height, GL_RGBA32UI, .has_depth = true };

	if (!peeler->query)
		glGenQueries(1, &peeler->query);
	return target_prepare(&peeler->opaque, opaque, error) &&
	       target_prepare(&peeler->layers[0], layers, error) &&
	       target_prepare(&peeler->layers[1], layers, error);
}

/* Returns the target that holds all the layers, or NULL on failure. */
static const struct target *peel(struct peeler *peeler, struct painter *painter,
				 const struct shot *shot, const struct target *opaque,
				 struct rectangle area, struct error *error)
{
	const struct target *peeled = &peeler->layers[1];
	GLuint found = GL_TRUE;

	target_bind(peeled, 0);
	scissor_to(area);
	glClearBufferuiv(GL_COLOR, 0, (GLuint[4]){ 0 });
	for (int layer = 0; found && layer < PEEL_MAX_LAYERS; layer++) {
		const struct target *next = &peeler->layers[layer % 2];

		target_bind(next, 0);
		scissor_to(area);
		target_copy(peeled, area, GL_COLOR_BUFFER_BIT);
		target_copy(opaque, area, GL_DEPTH_BUFFER_BIT);
		texture_bind(UNIT_LAYERS, GL_TEXTURE_2D, peeled->texture);
		glBeginQuery(GL_ANY_SAMPLES_PASSED, peeler->query);

		bool drawn = painter_draw(painter, shot, PHASE_PEELED, error);

		glEndQuery(GL_ANY_SAMPLES_PASSED);
		if (!drawn)
			return NULL;
		glGetQueryObjectuiv(peeler->query, GL_QUERY_RESULT, &found);
		peeled = next;
	}
	return peeled;
}

bool peeler_draw(struct peeler *peeler, struct painter *painter, const struct shot *shot,
		 const struct target *target, int layer, struct rectangle area, struct error *error)
{
	if (!prepare(peeler, shot->frame->width, shot->frame->height, error))
		return false;
	target_bind(&peeler->opaque, 0);
	target_copy(target, area, GL_COLOR_BUFFER_BIT);

	const struct target *peeled = peel(peeler, painter, shot, target, area, error);

	if (!peeled ||
	    !programs_use(&painter->programs, &(struct variant){ .kind = PROGRAM_COMPOSE }, error))
		return false;
	target_bind(target, layer);
	scissor_to(area);
	texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, peeler->opaque.texture);
	texture_bind(UNIT_LAYERS, GL_TEXTURE_2D, peeled->texture);
	fill_screen();
	return true;
}
