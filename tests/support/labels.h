/* Structures of labels and executions as text: "1 x7 2" is a label, an execution, a label. */
#pragma once

#include "phigs.h"

/* Each test has PHIGS open, and must leave no error untaken. */
#define LABELS_TEST(name) cmocka_unit_test_setup_teardown(name, labels_setup, labels_teardown)
int labels_setup(void **state);
int labels_teardown(void **state);
extern Pstore answers;

/* The last error that went to the handler, which is then forgotten. */
Pint take_error(void);

/* Replaces a structure's elements. No structure may be open. */
void build(Pint structure, const char *elements);
/* "none" if it does not exist. Other elements show as "?". The result lasts until the next. */
const char *elements_of(Pint structure);
/* As "1:2 5:0, 1:3 6:0". */
const char *text_of_paths(const Pelem_ref_list *paths, Pint count);
Pint structure_count(void);

#define INTS(...) \
	(&(Pint_list){ sizeof((Pint[]){ __VA_ARGS__ }) / sizeof(Pint), (Pint[]){ __VA_ARGS__ } })
#define assert_holds(structure, elements) assert_string_equal(elements_of(structure), elements)
