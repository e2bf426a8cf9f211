#include "output/card.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

struct card_paths cards_list(void)
{
	struct card_paths paths = { 0 };
	glob_t nodes = { 0 };

	glob("/dev/dri/card*", 0, NULL, &nodes);
	for (size_t i = 0; i < nodes.gl_pathc; i++)
		ARRAY_PUSH(&paths.all, alloc_string(nodes.gl_pathv[i]));
	globfree(&nodes);
	return paths;
}

void card_paths_finish(struct card_paths *paths)
{
	ARRAY_FOR_EACH (path, &paths->all)
		free(*path);
	ARRAY_FINISH(&paths->all);
}

static void explain_refusal(const char *path, int cause, struct error *error)
{
	if (cause == ENOENT)
		error_set(error, "\"%s\" is not a card that can drive a display", path);
	else
		error_set(error, "cannot open %s: %s", path, strerror(cause));
	if (cause == EACCES || cause == EPERM)
		error_set_remedy(error, "add the user to the \"video\" group and log in again");
	errno = cause;
}

struct card *card_open(const char *path, struct error *error)
{
	int fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);

	if (fd < 0) {
		explain_refusal(path, errno, error);
		return NULL;
	}
	if (!drmIsKMS(fd)) {
		close(fd);
		explain_refusal(path, ENOENT, error);
		return NULL;
	}

	struct card *card = alloc_zeroed(1, sizeof(*card));
	const char *legacy = getenv("VITRINE_LEGACY_KMS");

	card->fd = fd;
	card->path = alloc_string(path);
	card->has_atomic = !(legacy && strcmp(legacy, "1") == 0) &&
			   drmSetClientCap(fd, DRM_CLIENT_CAP_ATOMIC, 1) == 0;
	return card;
}

void card_close(struct card *card)
{
	if (!card)
		return;
	ARRAY_FOR_EACH (saved, &card->saved) {
		drmModeFreeCrtc(saved->crtc);
		ARRAY_FINISH(&saved->connectors);
	}
	ARRAY_FINISH(&card->saved);
	close(card->fd);
	free(card->path);
	free(card);
}

/* A driver may go on answering for a removed device, but its node is unlinked. */
bool card_is_present(const struct card *card)
{
	struct stat node;

	return drmIsKMS(card->fd) && fstat(card->fd, &node) == 0 && node.st_nlink > 0;
}

drmDevice *card_identify(const struct card *card)
{
	drmDevice *device = NULL;

	return drmGetDevice2(card->fd, 0, &device) == 0 ? device : NULL;
}

bool card_take_master(const struct card *card, struct error *error)
{
	if (drmIsMaster(card->fd) || drmSetMaster(card->fd) == 0)
		return true;
	/* Opening a free card makes us master, so EACCES means this as much as EBUSY does. */
	error_set(error, "%s: another program controls the display", card->path);
	error_set_remedy(error, "stop the desktop, boot splash or other vitrine that is using it, "
				"or switch to a text console");
	return false;
}

uint32_t card_current_crtc(const struct card *card, uint32_t connector_id)
{
	drmModeConnector *connector = drmModeGetConnectorCurrent(card->fd, connector_id);
	drmModeEncoder *encoder =
		connector ? drmModeGetEncoder(card->fd, connector->encoder_id) : NULL;
	uint32_t crtc = encoder ? encoder->crtc_id : 0;

	drmModeFreeEncoder(encoder);
	drmModeFreeConnector(connector);
	return crtc;
}

void card_save(struct card *card)
{
	drmModeRes *resources = drmModeGetResources(card->fd);

	for (int i = 0; resources && i < resources->count_crtcs; i++) {
		struct saved_crtc saved = { .crtc = drmModeGetCrtc(card->fd, resources->crtcs[i]) };

		if (saved.crtc)
			ARRAY_PUSH(&card->saved, saved);
	}
	for (int i = 0; resources && i < resources->count_connectors; i++) {
		uint32_t crtc = card_current_crtc(card, resources->connectors[i]);

		ARRAY_FOR_EACH (saved, &card->saved) {
			if (saved->crtc->crtc_id == crtc)
				ARRAY_PUSH(&saved->connectors, resources->connectors[i]);
		}
	}
	drmModeFreeResources(resources);
}

/* Atomic drivers take the legacy call too. If it fails, the kernel's console still comes back. */
void card_restore(const struct card *card)
{
	ARRAY_FOR_EACH (saved, &card->saved) {
		drmModeCrtc *crtc = saved->crtc;

		if (crtc->mode_valid && crtc->buffer_id)
			drmModeSetCrtc(card->fd, crtc->crtc_id, crtc->buffer_id, crtc->x, crtc->y,
				       saved->connectors.items, (int)saved->connectors.count,
				       &crtc->mode);
		else
			drmModeSetCrtc(card->fd, crtc->crtc_id, 0, 0, 0, NULL, 0, NULL);
	}
}
