#include "show/programme.h"

static const struct viewpoint any_view = { NAN, NAN, NAN };

static char *copy_of(const char *text)
{
	return text ? alloc_string(text) : NULL;
}

void programme_init(struct programme *programme)
{
	*programme = (struct programme){
		.idle_seconds = SHOW_IDLE_SECONDS,
		.turn_speed = SHOW_TURN_SPEED,
		.has_buttons = true,
		.hint = alloc_string("Drag to turn, pinch to zoom"),
		.accent = { 232, 184, 104, 255 },
	};
}

void programme_finish(struct programme *programme)
{
	ARRAY_FOR_EACH (slide, &programme->slides)
		slide_finish(slide);
	ARRAY_FINISH(&programme->slides);
	free(programme->hint);
	free(programme->font);
}

struct programme programme_excerpt(const struct programme *programme, const struct slide *slide)
{
	struct programme excerpt = *programme;

	excerpt.hint = copy_of(programme->hint);
	excerpt.font = copy_of(programme->font);
	memset(&excerpt.slides, 0, sizeof(excerpt.slides));
	ARRAY_PUSH(&excerpt.slides, slide_copy(slide));
	return excerpt;
}

void slide_init(struct slide *slide)
{
	*slide = (struct slide){
		.seconds = SHOW_SLIDE_SECONDS,
		.home = any_view,
		.limits = { { NAN, NAN }, { NAN, NAN }, { NAN, NAN }, .pans = true },
	};
}

void slide_finish(struct slide *slide)
{
	ARRAY_FOR_EACH (hotspot, &slide->hotspots)
		hotspot_finish(hotspot);
	ARRAY_FINISH(&slide->hotspots);
	free(slide->model);
	free(slide->title);
	free(slide->caption);
	free(slide->backdrop.image);
}

struct hotspot hotspot_copy(const struct hotspot *hotspot)
{
	return (struct hotspot){ copy_of(hotspot->title), copy_of(hotspot->caption),
				 copy_of(hotspot->part), hotspot->at, hotspot->view };
}

struct slide slide_copy(const struct slide *slide)
{
	struct slide copy = *slide;

	copy.model = copy_of(slide->model);
	copy.title = copy_of(slide->title);
	copy.caption = copy_of(slide->caption);
	copy.backdrop.image = copy_of(slide->backdrop.image);
	memset(&copy.hotspots, 0, sizeof(copy.hotspots));
	ARRAY_FOR_EACH (hotspot, &slide->hotspots)
		ARRAY_PUSH(&copy.hotspots, hotspot_copy(hotspot));
	return copy;
}

void hotspot_init(struct hotspot *hotspot)
{
	*hotspot = (struct hotspot){ .at = { NAN, NAN, NAN }, .view = any_view };
}

void hotspot_finish(struct hotspot *hotspot)
{
	free(hotspot->title);
	free(hotspot->caption);
	free(hotspot->part);
}

static bool same_text(const char *a, const char *b)
{
	return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_number(double a, double b)
{
	return a == b || (isnan(a) && isnan(b));
}

static bool same_anchor(const struct hotspot *a, const struct hotspot *b)
{
	return same_text(a->part, b->part) && same_number(a->at.x, b->at.x) &&
	       same_number(a->at.y, b->at.y) && same_number(a->at.z, b->at.z);
}

bool slide_same_file(const struct slide *a, const struct slide *b)
{
	return same_text(a->model, b->model);
}

bool slide_same_model(const struct slide *a, const struct slide *b)
{
	bool same =
		slide_same_file(a, b) && a->up == b->up && a->hotspots.count == b->hotspots.count;

	for (size_t i = 0; same && i < a->hotspots.count; i++)
		same = same_anchor(&a->hotspots.items[i], &b->hotspots.items[i]);
	return same;
}
