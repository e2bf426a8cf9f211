#include "output/route.h"

#include "output/property.h"

struct matching {
	const drmModeRes *resources;
	struct route *owners[MAX_ROUTES]; /* By the CRTC's index. */
	uint32_t tried;
};

void routes_add(struct routes *routes, const struct card *card, const struct connector *connector,
		const drmModeModeInfo *mode, int turns)
{
	if (routes->count == MAX_ROUTES)
		return;
	routes->items[routes->count++] = (struct route){
		.name = connector->name,
		.mode = *mode,
		.turns = (connector->turns + turns) % 4,
		.is_built_in = connector->is_built_in,
		.connector = connector->kernel->connector_id,
		.possible_crtcs = drmModeConnectorGetPossibleCrtcs(card->fd, connector->kernel),
	};
}

static int crtc_count(const struct matching *matching)
{
	return MIN(matching->resources->count_crtcs, MAX_ROUTES);
}

static bool take(struct matching *matching, struct route *route, int index)
{
	matching->owners[index] = route;
	route->crtc = matching->resources->crtcs[index];
	return true;
}

/* Takes a free CRTC, or else one whose owner can move to another. */
static bool find_crtc(struct matching *matching, struct route *route)
{
	for (int i = 0; i < crtc_count(matching); i++) {
		if ((route->possible_crtcs >> i & 1) && !matching->owners[i])
			return take(matching, route, i);
	}
	for (int i = 0; i < crtc_count(matching); i++) {
		if (!((route->possible_crtcs & ~matching->tried) >> i & 1))
			continue;
		matching->tried |= 1U << i;
		if (matching->owners[i] && find_crtc(matching, matching->owners[i]))
			return take(matching, route, i);
	}
	return false;
}

/* A display that keeps its CRTC does not blink. */
static void keep_crtc(struct matching *matching, struct route *route, uint32_t current)
{
	for (int i = 0; i < crtc_count(matching); i++) {
		if (matching->resources->crtcs[i] == current && !matching->owners[i])
			take(matching, route, i);
	}
}

static bool is_taken(const struct routes *routes, uint32_t plane)
{
	for (size_t i = 0; i < routes->count; i++) {
		if (routes->items[i].plane == plane)
			return true;
	}
	return false;
}

/* The CRTC's own primary plane, or else one that is free for it. */
static void find_plane(const struct routes *routes, struct route *route, int fd, int crtc_index)
{
	drmModePlaneRes *planes = drmModeGetPlaneResources(fd);

	for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
		drmModePlane *plane = drmModeGetPlane(fd, planes->planes[i]);

		if (plane && (plane->possible_crtcs >> crtc_index & 1) &&
		    (plane->crtc_id == route->crtc || (!plane->crtc_id && !route->plane)) &&
		    !is_taken(routes, plane->plane_id) &&
		    property_find(fd, plane->plane_id, "type").value == DRM_PLANE_TYPE_PRIMARY)
			route->plane = plane->plane_id;
		drmModeFreePlane(plane);
	}
	drmModeFreePlaneResources(planes);
	route->framebuffer_property = property_find(fd, route->plane, "FB_ID").id;
}

static void match(struct routes *routes, const struct card *card, const drmModeRes *resources)
{
	struct matching matching = { .resources = resources };

	for (size_t i = 0; i < routes->count; i++)
		keep_crtc(&matching, &routes->items[i],
			  card_current_crtc(card, routes->items[i].connector));
	for (size_t i = 0; i < routes->count; i++) {
		matching.tried = 0;
		if (!routes->items[i].crtc)
			find_crtc(&matching, &routes->items[i]);
	}
	for (int i = 0; card->has_atomic && i < crtc_count(&matching); i++) {
		if (matching.owners[i])
			find_plane(routes, matching.owners[i], card->fd, i);
	}
}

void routes_assign(struct routes *routes, const struct card *card)
{
	drmModeRes *resources = drmModeGetResources(card->fd);
	size_t kept = 0;

	if (resources)
		match(routes, card, resources);
	drmModeFreeResources(resources);
	for (size_t i = 0; i < routes->count; i++) {
		if (routes->items[i].crtc)
			routes->items[kept++] = routes->items[i];
	}
	routes->count = kept;
}

bool route_equals(const struct route *a, const struct route *b)
{
	return a->connector == b->connector && a->crtc == b->crtc &&
	       memcmp(&a->mode, &b->mode, sizeof(a->mode)) == 0;
}
