#include "render/uniforms.h"

#include "base/srgb.h"
#include "render/dashes.h"
#include "scene/environment.h"

/* In clip coordinates. What lies on a view's front or back limit shows, despite rounding. */
#define DEPTH_LIMIT_SLACK 1e-5

struct vec4f {
	float x, y, z, w;
};

static struct vec4f narrow4(struct vec3 v, double w)
{
	return (struct vec4f){ (float)v.x, (float)v.y, (float)v.z, (float)w };
}

static struct vec3 rgb_of(struct rgba color)
{
	return (struct vec3){ color.r, color.g, color.b };
}

static void set_vec3(GLint location, struct vec3 v)
{
	glUniform3f(location, (float)v.x, (float)v.y, (float)v.z);
}

static void set_vec4(GLint location, struct vec4 v)
{
	glUniform4f(location, (float)v.x, (float)v.y, (float)v.z, (float)v.w);
}

static void set_matrix(GLint location, struct mat4 matrix)
{
	float columns[16];

	for (int i = 0; i < 16; i++)
		columns[i] = (float)matrix.m[i % 4][i / 4];
	glUniformMatrix4fv(location, 1, GL_FALSE, columns);
}

static const struct depth_cue *depth_cue_of(const struct shot *shot, const struct look *look)
{
	const struct depth_cue *cues = shot->frame->tables->depth_cues;

	return look->depth_cue >= 0 && cues[look->depth_cue].enabled ? &cues[look->depth_cue]
								     : NULL;
}

static const struct color_mapping *mapping_of(const struct shot *shot, const struct look *look)
{
	return &shot->frame->tables->color_mappings[look->color_mapping];
}

struct variant uniforms_variant(const struct shot *shot, const struct pass *pass)
{
	const struct light *lights = shot->frame->tables->lights;
	struct variant variant = pass->variant;

	for (size_t i = 0; i < LIGHT_COUNT && variant.method != METHOD_UNLIT; i++) {
		if (!light_is_seen(&lights[i], variant.linear))
			continue;
		if (lights[i].type == LIGHT_AMBIENT) {
			variant.ambient_lights = variant.linear;
		} else {
			variant.lights++;
			variant.local_lights |= lights[i].type != LIGHT_DIRECTIONAL;
		}
	}
	variant.depth_cue = depth_cue_of(shot, pass->batch->look) != NULL;
	variant.pseudo_color = mapping_of(shot, pass->batch->look)->color_count > 0;
	if (view_limits_depth(shot_view(shot, pass)))
		variant.clip_planes += DEPTH_LIMIT_PLANES;
	return variant;
}

struct light_slots {
	GLsizei count;
	struct vec4f position[LIGHT_COUNT], falloff[LIGHT_COUNT], cone[LIGHT_COUNT];
	struct vec3f color[LIGHT_COUNT], axis[LIGHT_COUNT];
};

/* Makes the falloff of either kind of light fit one formula. See beam_at() in the shader. */
static void fill_cone(struct light_slots *slots, GLsizei slot, const struct light *light)
{
	double outer = cos(light->spread), scale = 1 / MAX(cos(light->inner_spread) - outer, 0.001);

	slots->cone[slot] = (struct vec4f){ .x = 1 };
	if (!light->punctual || light->type == LIGHT_DIRECTIONAL)
		return;
	slots->falloff[slot] = (struct vec4f){ 0, 0, 2, -1 };
	slots->cone[slot] = narrow4((struct vec3){ scale, -outer * scale, 1 },
				    light->range > 0 ? 1 / light->range : 0);
}

static void fill_slot(struct light_slots *slots, const struct light *light, struct vec3 color,
		      const struct view *view)
{
	struct mat4 to_view = light->follows_view ? mat4_identity() : view->orientation;
	struct vec3 travel = vec3_normalize(mat4_direction(&to_view, light->direction));
	struct vec3 back = vec3_scale(travel, -1);
	GLsizei slot = slots->count++;

	slots->color[slot] = vec3_narrow(color);
	slots->axis[slot] = vec3_narrow(light->type == LIGHT_SPOT ? travel : (struct vec3){ 0 });
	if (light->type == LIGHT_DIRECTIONAL) {
		slots->position[slot] = narrow4(back, 0);
		slots->falloff[slot] = (struct vec4f){ .x = 1 };
	} else {
		slots->position[slot] = narrow4(mat4_point(&to_view, light->position), 1);
		slots->falloff[slot] =
			narrow4((struct vec3){ light->attenuation[0], light->attenuation[1],
					       light->concentration },
				cos(MIN(light->spread, M_PI)));
	}
	fill_cone(slots, slot, light);
}

/* Exposed, and scaled so that a classic light leaves a white, matt surface as bright as ever. */
static struct vec3 physical_color(const struct light *light, const struct tables *tables)
{
	struct vec3 color = rgb_of(light->color);

	if (!light->punctual)
		color = vec3_scale((struct vec3){ srgb_decode(color.x), srgb_decode(color.y),
						  srgb_decode(color.z) },
				   light->type == LIGHT_AMBIENT ? 1 : M_PI);
	return vec3_scale(color, tables->exposure);
}

/* Returns the sum of the ambient lights. */
static struct vec3 set_lights(const struct program *program, const struct shot *shot,
			      const struct pass *pass)
{
	struct light_slots slots = { 0 };
	struct vec3 ambient = { 0 };

	for (size_t i = 0; i < LIGHT_COUNT; i++) {
		const struct light *light = &shot->frame->tables->lights[i];

		if (!light_is_seen(light, pass->variant.linear))
			continue;

		struct vec3 color = pass->variant.linear
					    ? physical_color(light, shot->frame->tables)
					    : rgb_of(light->color);

		color = vec3_scale(color, pass->batch->look->lights >> i & 1);
		if (light->type == LIGHT_AMBIENT)
			ambient = vec3_add(ambient, color);
		else
			fill_slot(&slots, light, color, shot_view(shot, pass));
	}
	glUniform4fv(program->light_position, slots.count, (const float *)slots.position);
	glUniform4fv(program->light_falloff, slots.count, (const float *)slots.falloff);
	glUniform4fv(program->light_cone, slots.count, (const float *)slots.cone);
	glUniform3fv(program->light_color, slots.count, (const float *)slots.color);
	glUniform3fv(program->light_axis, slots.count, (const float *)slots.axis);
	return ambient;
}

/* The shader multiplies by the intrinsic colour, where that is meant. */
static struct vec3 own_color(struct color color, double coefficient)
{
	return vec3_scale(color.index == COLOR_INTRINSIC ? (struct vec3){ 1, 1, 1 }
							 : rgb_of(color.direct),
			  coefficient);
}

static void set_material(const struct program *program, const struct material *material,
			 struct vec3 light)
{
	struct vec3 own = own_color(material->ambient_color, material->ambient);

	set_vec3(program->ambient,
		 (struct vec3){ light.x * own.x, light.y * own.y, light.z * own.z });
	glUniform1f(program->diffuse, material->diffuse);
	set_vec3(program->specular, own_color(material->specular_color, material->specular));
	glUniform1f(program->specular_power, material->specular_power);
	glUniform1f(program->diffuse_power, material->diffuse_power);
}

static void set_physical(const struct program *program, const struct coating *coating,
			 const struct tables *tables, struct vec3 ambient_light)
{
	glUniform4f(program->factors, coating->metallic, coating->roughness,
		    tables->environment_intensity * tables->exposure,
		    (float)environment_or_studio(tables->environment)->level_count - 1);
	set_vec3(program->emissive,
		 vec3_scale(vec3_widen(coating->finish->emissive), tables->exposure));
	set_vec3(program->specular_factor, vec3_widen(coating->finish->specular));
	set_vec3(program->ambient_light, ambient_light);
}

static void set_finish(const struct program *program, const struct finish *finish)
{
	float rows[TEXTURE_ROLE_COUNT][2][3];

	for (int role = 0; role < TEXTURE_ROLE_COUNT; role++)
		memcpy(rows[role], finish->textures[role].transform, sizeof(rows[role]));
	glUniformMatrix2x3fv(program->uv_rows, TEXTURE_ROLE_COUNT, GL_FALSE, rows[0][0]);
	glUniform4f(program->strengths, finish->normal_scale, finish->occlusion_strength,
		    finish->alpha, finish->alpha_cutoff);
}

/* Keeps what is behind `limit` for a sign of 1, and what is in front of it for -1. */
static struct vec4f depth_plane(const struct view *view, double limit, double sign)
{
	const double *z = view->projection.m[2], *w = view->projection.m[3];
	float row[4];

	for (int i = 0; i < 4; i++)
		row[i] = (float)(sign * (z[i] - limit * w[i]) + DEPTH_LIMIT_SLACK * w[i]);
	return (struct vec4f){ row[0], row[1], row[2], row[3] };
}

static void set_clip_planes(const struct program *program, const struct clip_planes *clip,
			    const struct view *view)
{
	struct vec4f planes[CLIP_MAX_PLANES + DEPTH_LIMIT_PLANES] = { 0 };
	int last = program->variant.clip_planes - 1;

	for (size_t i = 0; i < clip->count; i++) {
		struct vec4 plane = clip->planes[i];
		struct vec3 normal = { plane.x, plane.y, plane.z };
		struct vec3 point = mat4_point(&view->orientation, vec3_scale(normal, -plane.w));

		normal = mat4_direction(&view->orientation, normal);
		planes[i] = narrow4(normal, -vec3_dot(normal, point));
	}
	if (view_limits_depth(view)) {
		planes[last - 1] = depth_plane(view, view_limits(view).min.z, 1);
		planes[last] = depth_plane(view, view_limits(view).max.z, -1);
	}
	glUniform4fv(program->clip_planes, program->variant.clip_planes, (const float *)planes);
}

static void set_depth_cue(const struct program *program, const struct depth_cue *cue,
			  const struct view *view)
{
	const double *z = view->projection.m[2], *w = view->projection.m[3];
	double span = MAX(cue->front_z - cue->back_z, 1e-9), row[4];

	/* In normalized projection coordinates z is (w - z) / 2w. */
	for (int i = 0; i < 4; i++)
		row[i] = ((w[i] - z[i]) / 2 - cue->back_z * w[i]) / span;
	set_vec4(program->cue_z, (struct vec4){ row[0], row[1], row[2], row[3] });
	set_vec4(program->cue_w, (struct vec4){ w[0], w[1], w[2], w[3] });
	glUniform2f(program->cue_scales, (float)cue->back_scale, (float)cue->front_scale);
	set_vec3(program->cue_color, rgb_of(cue->color));
}

static void set_pen(const struct program *program, struct pen pen)
{
	glUniform1f(program->pen_size, pen.size);
	glUniform1f(program->dash_unit, dash_unit(pen));
	if (program->variant.shape == SHAPE_RIBBON)
		glUniform4fv(program->pattern, 1, dash_pattern((enum line_type)pen.type));
	else
		glUniform4i(program->marker, pen.type == MARKER_DOT,
			    pen.type == MARKER_PLUS || pen.type == MARKER_ASTERISK,
			    pen.type == MARKER_CROSS || pen.type == MARKER_ASTERISK,
			    pen.type == MARKER_CIRCLE);
}

static void set_hatch(const struct program *program, enum hatch hatch)
{
	glUniform4i(program->hatch, hatch == HATCH_HORIZONTAL || hatch == HATCH_GRID,
		    hatch == HATCH_VERTICAL || hatch == HATCH_GRID,
		    hatch == HATCH_RISING || hatch == HATCH_DIAGONAL_GRID,
		    hatch == HATCH_FALLING || hatch == HATCH_DIAGONAL_GRID);
}

static void set_pattern(const struct program *program, const struct look *look,
			const struct pattern *pattern)
{
	set_vec3(program->box_origin, vec3_widen(look->pattern_frame.origin));
	set_vec3(program->box_across, vec3_widen(look->pattern_frame.across));
	set_vec3(program->box_up, vec3_widen(look->pattern_frame.up));
	glUniform2f(program->box_size, look->pattern_size.x, look->pattern_size.y);
	glUniform2i(program->cell_counts, pattern->width, pattern->height);
}

static void set_mapping(const struct program *program, const struct color_mapping *mapping)
{
	struct vec3 weights = color_mapping_weights(mapping);

	set_vec4(program->pseudo,
		 (struct vec4){ weights.x, weights.y, weights.z, mapping->color_count - 1 });
}

static void set_paint(const struct program *program, const struct shot *shot,
		      const struct pass *pass)
{
	if (pass->batch->mesh->finish)
		set_finish(program, pass->coating.finish);
	if (program->variant.method == METHOD_PBR)
		set_physical(program, &pass->coating, shot->frame->tables,
			     set_lights(program, shot, pass));
	else if (program->variant.method != METHOD_UNLIT)
		set_material(program, &pass->paint->material, set_lights(program, shot, pass));
	if (program->variant.hatched)
		set_hatch(program, (enum hatch)pass->paint->hatch);
	if (program->variant.patterned)
		set_pattern(program, pass->batch->look,
			    tables_pattern(shot->frame->tables, pass->paint->pattern));
}

void uniforms_set_look(const struct program *program, const struct shot *shot,
		       const struct pass *pass)
{
	const struct look *look = pass->batch->look;
	const struct view *view = shot_view(shot, pass);
	const struct depth_cue *cue = depth_cue_of(shot, look);

	set_matrix(program->projection, shot_projection(shot, pass));
	set_vec4(program->eye, view_eye(view));
	glUniform2f(program->half_screen, (float)shot->frame->width / 2,
		    (float)shot->frame->height / 2);
	glUniform1f(program->side, (float)pass->side);
	glUniform1f(program->opacity, pass->color.a);
	set_pen(program, pass->pen);
	if (pass->paint)
		set_paint(program, shot, pass);
	if (program->variant.pseudo_color)
		set_mapping(program, mapping_of(shot, look));
	if (program->variant.clip_planes > 0)
		set_clip_planes(program, &look->clip, view);
	if (cue)
		set_depth_cue(program, cue, view);
}

void uniforms_set_orientation(const struct program *program, struct mat4 orientation)
{
	set_matrix(program->orientation, orientation);
}

void uniforms_set_instance(const struct program *program, const struct instance *instance)
{
	glUniformMatrix4fv(program->matrix, 1, GL_FALSE, instance->matrix[0]);
	glUniformMatrix3fv(program->for_normals, 1, GL_FALSE, instance->for_normals[0]);
}
