/* How a call of vitrine.h fails, and how it enters and leaves the PHIGS state list. */
#pragma once

#include "base/error.h"
#include "phigs/station/station.h"

/* What vitrine_error() gives on this thread. Write to it only on failure. */
struct error *api_error(void);

#define API_FAIL(...) FAIL(api_error(), __VA_ARGS__)

/* With the lock held. True for 0; any other PHIGS error becomes the cause. */
bool api_accept(Pint error);
/* Both take the lock, whatever they return. */
bool api_enter(enum needs needs);
bool api_enter_station(int id, struct station **station);
/* Lets go of the lock, and returns its argument. */
bool api_leave(bool succeeded);
