/* A property as elements. */
#pragma once

#include "script/object.h"

/* The elements that one actor needs, but for those that execute its children. */
struct element_run {
	size_t count;
	struct element items[112];
};

static inline void run_add(struct element_run *run, const struct element *element)
{
	memcpy(&run->items[run->count++], element,
	       ELEMENT_VALUE_OFFSET + element_infos[element->type].size);
}

/* Adds an element for each thing that they have been told. Either may be NULL. */
void property_emit(struct element_run *run, const struct world *world, const struct object *front,
		   const struct object *back);
/* Whether it was made because an actor was sent a property's message. */
bool property_is_implicit(const struct object *property);
struct object *property_create_for(struct world *world, const struct object *owner,
				   struct error *error);
