#include "viewer/render/posed-model.h"

#include "viewer/playing/content.h"

static bool choose_slide(const struct programme *programme, const struct options *options,
			 const struct slide **slide, struct error *error)
{
	const char *name = options->file ? options->file : "the demo";
	size_t count = programme->slides.count;

	if (count == 0)
		return FAIL(error, "%s: it holds no models", name);
	if ((size_t)options->slide > count)
		return FAIL(error, "%s: there is no slide %d; the last is %zu", name,
			    options->slide, count);
	*slide = &programme->slides.items[options->slide - 1];
	return (size_t)options->hotspot <= (*slide)->hotspots.count ||
	       FAIL(error, "%s: there is no hotspot %d; slide %d has %zu", name, options->hotspot,
		    options->slide, (*slide)->hotspots.count);
}

static bool lay_out(struct posed_model *posed, const struct programme *programme,
		    const struct slide *slide, struct error *error)
{
	const struct options *options = &posed->options;
	struct slide_layout *layout = slide_layout_create(programme, slide, options);

	posed->loaded->layout = layout;
	slide_layout_paint(layout, &posed->loaded->exhibit.legend,
			   (struct chrome_key){ options->size.width, options->size.height,
						options->slide - 1, (int)programme->slides.count });
	if (layout->is_flawed)
		*error = layout->flaw;
	return !layout->is_flawed;
}

static bool load(struct posed_model *posed, struct error *error)
{
	struct options own = posed->options;
	char *files[] = { (char *)own.file };
	const struct slide *slide;
	struct progress progress;
	struct content content;

	own.files = files;
	own.file_count = own.file != NULL;
	progress_init(&progress);

	bool is_loaded = content_read(&content, &own, &progress, error) &&
			 choose_slide(&content.programme, &own, &slide, error);

	if (is_loaded) {
		posed->loaded = content.loaded ? content.loaded : loaded_slide_create(slide);
		is_loaded = (content.loaded ||
			     loaded_slide_read(posed->loaded, &own, &progress, error)) &&
			    lay_out(posed, &content.programme, slide, error);
		content.loaded = NULL;
	}
	content_finish(&content);
	return is_loaded;
}

static void begin(struct posed_model *posed)
{
	const struct options *options = &posed->options;
	struct player_slide wanted = loaded_slide_for_player(posed->loaded, posed->loaded->layout);

	loaded_slide_set_tables(posed->loaded, options, &posed->tables);
	player_resize(&posed->player, options->size.width, options->size.height);
	player_set_slide(&posed->player, &wanted, 0);
	if (options->hotspot == 0)
		return;
	loaded_slide_update_pins(posed->loaded, &posed->player, &posed->tables, false);
	player_open_hotspot(&posed->player, options->hotspot - 1, 0);
	camera_advance(&posed->player.camera, PLAYER_NEVER);
}

struct posed_model *posed_model_create(const struct options *options, struct error *error)
{
	struct posed_model *posed = alloc_zeroed(1, sizeof(*posed));

	posed->options = *options;
	if (load(posed, error)) {
		begin(posed);
		if (posed_model_pose(posed, 0, 0, error))
			return posed;
	}
	posed_model_destroy(posed);
	return NULL;
}

void posed_model_destroy(struct posed_model *posed)
{
	if (!posed)
		return;
	loaded_slide_destroy(posed->loaded);
	free(posed);
}

bool posed_model_pose(struct posed_model *posed, double turns, double seconds, struct error *error)
{
	struct loaded_slide *loaded = posed->loaded;
	struct tables *tables = &posed->tables;
	const struct network network = exhibit_network(&loaded->exhibit);

	exhibit_play(&loaded->exhibit, (uint64_t)llround(seconds * 1e6), &posed->player.camera,
		     tables);

	struct player player = posed->player;

	camera_turn(&player.camera, 2 * M_PI * turns);
	exhibit_set_view(tables, player_view(&player));
	slide_layout_set_tables(loaded->layout, tables);
	if (!scene_update(loaded->scene, &network, tables, error))
		return false;
	loaded_slide_update_pins(loaded, &player, tables, true);
	player_decorate(&player, &posed->decor);
	if (posed->options.render.transparent) {
		tables->background = (struct rgba){ 0 };
		posed->decor.backdrop = NULL;
	}
	return true;
}

double posed_model_clip_seconds(const struct posed_model *posed)
{
	const struct model_extras *extras = &posed->loaded->exhibit.extras;

	return extras->plays ? animation_clip_duration(extras->model.animation, extras->clip) : 0;
}

struct subject posed_model_subject(const struct posed_model *posed)
{
	const struct options *options = &posed->options;

	return (struct subject){ .network = exhibit_network(&posed->loaded->exhibit),
				 .tables = &posed->tables,
				 .scene = posed->loaded->scene,
				 .decor = &posed->decor,
				 .width = options->size.width,
				 .height = options->size.height,
				 .samples = options->samples };
}
