#include "output/search.h"

#include <errno.h>
#include <strings.h>

#include "output/choices.h"
#include "output/mode.h"

/* What one run has come across, from which its failure is worded. */
struct findings {
	struct choices cards, connected;
	size_t display_count;
	bool has_connector, has_mode;
	/* Each has an empty message unless it happened. */
	struct error refusal, other_master, missing_mode;
	/* Only a master can ask a monitor, so a card in use may have one that we cannot see. */
	struct error hidden;
};

static bool is_same_card(const struct card *card, drmDevice *known)
{
	drmDevice *device = known ? card_identify(card) : NULL;
	bool is_same = device && drmDevicesEqual(device, known);

	drmFreeDevice(&device);
	return is_same;
}

/* NULL if the card has no such connector. */
static const struct connector *find_named(struct search *search, const struct card *card,
					  const struct connectors *connectors)
{
	ARRAY_FOR_EACH (connector, &connectors->all) {
		if (strcasecmp(connector->name.text, search->options.connector) != 0)
			continue;
		drmFreeDevice(&search->connector_card);
		search->connector_card = card_identify(card);
		search->connector_index = (size_t)(connector - connectors->all.items);
		return connector;
	}
	if (search->connector_index < connectors->all.count &&
	    is_same_card(card, search->connector_card))
		return &connectors->all.items[search->connector_index];
	return NULL;
}

static const drmModeModeInfo *choose_mode(const struct search *search, struct findings *findings,
					  const struct connector *connector)
{
	const drmModeModeInfo *mode =
		mode_choose(connector->kernel, search->options.mode, &findings->missing_mode);

	findings->has_mode |= mode != NULL;
	if (mode)
		return mode;
	error_prefix(&findings->missing_mode, "%s: ", connector->name.text);
	return mode_choose(connector->kernel, NULL, NULL);
}

static void plan_routes(struct search *search, struct findings *findings, const struct card *card,
			struct routes *routes)
{
	struct connectors connectors = connectors_read(card);
	const struct connector *named =
		search->options.connector ? find_named(search, card, &connectors) : NULL;

	choices_add(&findings->cards, "%s", card->path);
	findings->has_connector |= named != NULL;
	if ((named || !search->options.connector) && !drmIsMaster(card->fd))
		card_take_master(card, &findings->hidden);
	routes->count = 0;
	ARRAY_FOR_EACH (connector, &connectors.all) {
		if (!connector->has_display)
			continue;
		choices_add(&findings->connected, "%s", connector->name.text);
		if (!search->options.connector || connector == named)
			routes_add(routes, card, connector,
				   choose_mode(search, findings, connector), search->options.turns);
	}
	connectors_finish(&connectors);
	routes_assign(routes, card);
}

static struct card *open_card(struct findings *findings, const char *path)
{
	struct error error;
	struct card *card = card_open(path, &error);

	if (!card && errno != ENOENT)
		findings->refusal = error;
	return card;
}

/* Keeps the card if it has a display for us, and otherwise closes it. Accepts NULL. */
static void consider(struct search *search, struct findings *findings, struct card *card)
{
	struct routes routes = { 0 };
	struct error error = { 0 };

	if (card && search->mirrors.count < MAX_CARDS)
		plan_routes(search, findings, card, &routes);
	if (routes.count == 0 || !card_take_master(card, &error)) {
		if (error.message[0] && !(search->is_lenient && findings->display_count > 0))
			findings->other_master = error;
		card_close(card);
		return;
	}

	struct mirror *mirror = mirror_create(card);

	mirror->wanted = routes;
	findings->display_count += routes.count;
	ARRAY_PUSH(&search->mirrors, mirror);
}

static struct card *open_named_card(struct search *search, struct findings *findings,
				    const struct card_paths *paths)
{
	for (size_t i = 0; search->named_card && i < paths->all.count; i++) {
		struct card *card = open_card(findings, paths->all.items[i]);

		if (card && is_same_card(card, search->named_card))
			return card;
		card_close(card);
	}

	struct card *card = open_card(findings, search->device);

	if (card && !search->named_card)
		search->named_card = card_identify(card);
	return card;
}

static bool is_taken(const struct search *search, const char *path)
{
	ARRAY_FOR_EACH (mirror, &search->mirrors) {
		if (strcmp((*mirror)->card->path, path) == 0)
			return true;
	}
	return false;
}

static void look(struct search *search, struct findings *findings, const struct card_paths *paths)
{
	ARRAY_FOR_EACH (mirror, &search->mirrors) {
		if (!card_take_master((*mirror)->card, &findings->other_master))
			return;
		plan_routes(search, findings, (*mirror)->card, &(*mirror)->wanted);
		findings->display_count += (*mirror)->wanted.count;
	}
	if (search->device && search->mirrors.count == 0)
		consider(search, findings, open_named_card(search, findings, paths));
	for (size_t i = 0; !search->device && i < paths->all.count; i++) {
		if (!is_taken(search, paths->all.items[i]))
			consider(search, findings, open_card(findings, paths->all.items[i]));
	}
}

static void explain_wrong_device(const char *device, const struct card_paths *paths,
				 struct error *error)
{
	struct findings others = { 0 };

	ARRAY_FOR_EACH (path, &paths->all) {
		struct card *card = open_card(&others, *path);

		if (card)
			choices_add(&others.cards, "%s", *path);
		card_close(card);
	}
	error_set(error, "\"%s\" is not a card that can drive a display", device);
	if (others.cards.text[0])
		error_set_remedy(error, "choose from %s", others.cards.text);
	else
		error_set_remedy(error, "%s",
				 others.refusal.message[0] ? others.refusal.message
							   : "this machine has none");
}

static enum obstacle explain(const struct search *search, const struct findings *findings,
			     const struct card_paths *paths, struct error *error)
{
	if (search->options.connector && findings->connected.text[0]) {
		error_set(error, "there is no display on a connector \"%s\"",
			  search->options.connector);
		error_set_remedy(error, "choose from %s", findings->connected.text);
		return findings->has_connector ? OBSTACLE_NO_DISPLAY : OBSTACLE_FAULT;
	}
	if (findings->refusal.message[0]) {
		*error = findings->refusal;
	} else if (findings->cards.text[0]) {
		error_set(error, "no display is connected to %s", findings->cards.text);
		error_set_remedy(error, "connect one and switch it on");
		return OBSTACLE_NO_DISPLAY;
	} else if (search->device) {
		explain_wrong_device(search->device, paths, error);
	} else {
		error_set(error, "there is no card in /dev/dri that can drive a display");
		error_set_remedy(error, "load the kernel's graphics driver, or draw to a file with "
					"\"vitrine render\"");
	}
	return OBSTACLE_FAULT;
}

static enum obstacle judge(struct search *search, const struct findings *findings,
			   const struct card_paths *paths, struct error *error)
{
	if (findings->missing_mode.message[0] && !findings->has_mode && !search->is_lenient) {
		*error = findings->missing_mode;
		return OBSTACLE_FAULT;
	}
	if (findings->other_master.message[0]) {
		*error = findings->other_master;
		return OBSTACLE_OTHER_MASTER;
	}
	if (findings->display_count == 0 && findings->hidden.message[0]) {
		*error = findings->hidden;
		return OBSTACLE_OTHER_MASTER;
	}
	if (findings->display_count == 0)
		return explain(search, findings, paths, error);
	if (findings->missing_mode.message[0] && !search->has_reported_mode)
		error_report(&findings->missing_mode);
	search->has_reported_mode |= findings->missing_mode.message[0] != '\0';
	return OBSTACLE_NONE;
}

enum obstacle search_run(struct search *search, struct error *error)
{
	struct card_paths paths = cards_list();
	struct findings findings = { 0 };

	look(search, &findings, &paths);

	enum obstacle obstacle = judge(search, &findings, &paths, error);

	card_paths_finish(&paths);
	return obstacle;
}

void search_finish(struct search *search)
{
	ARRAY_FINISH(&search->mirrors);
	drmFreeDevice(&search->named_card);
	drmFreeDevice(&search->connector_card);
}
