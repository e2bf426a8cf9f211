/* Runs statements as it reads them. After a failure, world->run.offset says where. */
#pragma once

#include "script/object.h"

/* Runs the next statement or group, if there is one. The caller releases *answer. */
bool interpret_next(struct world *world, struct scanner *scanner, struct value *answer,
		    struct error *error);
/* Runs a text, whose last `;` may be left out. */
bool interpret_action(struct world *world, struct value action, struct error *error);
/* Runs each text in a list. */
bool interpret_actions(struct world *world, struct value actions, struct error *error);
