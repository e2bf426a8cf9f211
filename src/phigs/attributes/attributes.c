#include "phigs/attributes/attributes.h"

Pint attribute_check_fixed(const struct element_kind *kind, const struct fields *fields)
{
	const struct attribute *attribute = kind->details;

	if (fields->int_count != attribute->ints || fields->real_count != attribute->reals)
		return PE_BAD_CONTENT;
	for (size_t i = 0; i < fields->int_count; i++) {
		const struct rule *rule = &attribute->rules[i];

		if (rule->error && (fields->ints[i] < rule->low || fields->ints[i] > rule->high))
			return rule->error;
	}
	return 0;
}

void attribute_unpack_fixed(const struct element_kind *kind, const struct fields *fields,
			    Pstore store, Pelem_data *data)
{
	(void)kind, (void)store;
	memcpy(mempcpy(data, fields->ints, fields->int_count * sizeof(Pint)), fields->reals,
	       fields->real_count * sizeof(Pfloat));
}

void attribute_put(Pelem_type type, const void *ints, int64_t int_count, const void *reals,
		   int64_t real_count)
{
	struct draft *draft = element_begin(type);

	draft_ints(draft, ints, int_count);
	draft_reals(draft, reals, real_count);
	element_end(draft);
}

void attribute_put_error(Pelem_type type, Pint error)
{
	struct draft *draft = element_begin(type);

	draft_fail(draft, error);
	element_end(draft);
}
