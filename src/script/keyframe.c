/* Values given at a few times, and sent as messages at every time between. */
#include "script/classes.h"
#include "script/dispatch.h"
#include "script/orientation.h"

enum spline {
	SPLINE_SMOOTH,
	SPLINE_ORIENTATION,
	SPLINE_LINEAR,
	SPLINE_STEP,
};

/* A key is a list of these, so that keys are shared and undone like any other value. */
enum {
	KEY_OBJECT,
	KEY_MESSAGE,
	KEY_TIME,
	KEY_SPLINE,
	KEY_SERIAL,
	KEY_NUMBERS, /* From one to three. */
};

struct keyframe {
	struct value object, message, value;
	double time, serial;
	int32_t spline;
	struct value keys;
	struct value tracks; /* For each object and message, a list of its keys in order of time. */
};

static double key_number(const struct value *key, size_t field)
{
	return list_items(*key)[field].number;
}

static struct vec3 key_vector(const struct value *key)
{
	size_t last = key->count - 1;

	return (struct vec3){ key_number(key, KEY_NUMBERS),
			      key_number(key, MIN(KEY_NUMBERS + 1, last)), key_number(key, last) };
}

static int compare_tracks(const struct value *a, const struct value *b)
{
	const struct value *left = list_items(*a), *right = list_items(*b);
	int order = strcmp(left[KEY_OBJECT].object->name, right[KEY_OBJECT].object->name);

	return order ? order
		     : strcmp(value_chars(left[KEY_MESSAGE]), value_chars(right[KEY_MESSAGE]));
}

static int compare_keys(const void *a, const void *b)
{
	int order = compare_tracks(a, b);
	size_t field = key_number(a, KEY_TIME) != key_number(b, KEY_TIME) ? KEY_TIME : KEY_SERIAL;

	return order ? order : key_number(a, field) < key_number(b, field) ? -1 : 1;
}

static bool settle(struct call *call)
{
	struct keyframe *keyframe = call->self->state;
	ARRAY(struct value) sorted = { 0 };
	struct value kept = { 0 }, track = { 0 };

	LIST_FOR_EACH (key, keyframe->keys) {
		if (value_target(list_items(*key)[KEY_OBJECT]))
			ARRAY_PUSH(&sorted, *key);
	}
	if (sorted.count > 0)
		qsort(sorted.items, sorted.count, sizeof(*sorted.items), compare_keys);
	value_release(&keyframe->tracks);
	ARRAY_FOR_EACH (key, &sorted) {
		bool ends =
			key + 1 == sorted.items + sorted.count || compare_tracks(key, key + 1) != 0;

		/* A later key replaces one at the same time. */
		if (!ends && key_number(key, KEY_TIME) == key_number(key + 1, KEY_TIME))
			continue;
		list_append(&kept, value_share(*key));
		list_append(&track, value_share(*key));
		if (ends) {
			list_append(&keyframe->tracks, track);
			track = (struct value){ 0 };
		}
	}
	ARRAY_FINISH(&sorted);
	value_assign(&keyframe->keys, kept);
	return run_charge(call->world, kept.count, call->error);
}

double keyframe_end(const struct object *keyframe)
{
	double end = 0;

	LIST_FOR_EACH (track, ((const struct keyframe *)keyframe->state)->tracks)
		end = fmax(end, key_number(list_items(*track) + track->count - 1, KEY_TIME));
	return end;
}

/* From the keys on either side. At the ends there is only one. */
static struct vec3 slope_at(struct value track, size_t index)
{
	const struct value *before = list_items(track) + index - (index > 0);
	const struct value *after = list_items(track) + MIN(index + 1, track.count - 1U);

	return vec3_scale(vec3_sub(key_vector(after), key_vector(before)),
			  1 / (key_number(after, KEY_TIME) - key_number(before, KEY_TIME)));
}

static struct vec3 interpolate(struct value track, size_t index, double time)
{
	const struct value *key = list_items(track) + index;
	double start = key_number(key, KEY_TIME), length = key_number(key + 1, KEY_TIME) - start;
	double t = (time - start) / length, spline = key_number(key + 1, KEY_SPLINE);
	struct vec3 from = key_vector(key), to = key_vector(key + 1);

	if (spline == SPLINE_ORIENTATION && key->count > KEY_NUMBERS + 1)
		return orientation_between(from, to, t);
	if (spline == SPLINE_ORIENTATION)
		to.x = from.x + remainder(to.x - from.x, 360);
	if (spline != SPLINE_SMOOTH)
		return vec3_add(from,
				vec3_scale(vec3_sub(to, from), spline == SPLINE_STEP ? 0 : t));

	struct vec3 leaving = vec3_scale(slope_at(track, index), length * t * (1 - t) * (1 - t));
	struct vec3 arriving = vec3_scale(slope_at(track, index + 1), length * t * t * (t - 1));

	return vec3_add(vec3_add(from, vec3_scale(vec3_sub(to, from), t * t * (3 - 2 * t))),
			vec3_add(leaving, arriving));
}

static struct value sample(struct value track, double time, const struct value **key)
{
	size_t low = 0, high = track.count;

	while (high - low > 1) {
		size_t middle = (low + high) / 2;

		*(key_number(list_items(track) + middle, KEY_TIME) <= time ? &low : &high) = middle;
	}
	*key = list_items(track) + low;

	struct vec3 v = high == track.count ? key_vector(*key) : interpolate(track, low, time);
	/* A scale of one number may be on its way to three. */
	size_t count = MAX((*key)->count, (*key)[high < track.count].count) - KEY_NUMBERS;

	if (!isfinite(vec3_length(v)))
		v = key_vector(*key);
	return count == 1 ? value_number(v.x) : value_numbers((double[]){ v.x, v.y, v.z }, count);
}

/* The message may be named with its sign, or without for `=`. */
static bool find_message(struct call *call, struct value message, char *sign)
{
	struct selector selector = { { value_chars(message), strcspn(value_chars(message), "=+:") },
				     '=' };

	if (selector.name.length < message.count)
		selector.sign = selector.name.start[selector.name.length];
	*sign = selector.sign;
	return message_find(call, selector);
}

static bool play_track(struct world *world, struct value track, double time, struct error *error)
{
	const struct value *key = NULL;
	struct value value = sample(track, time, &key);
	struct call call = { world, value_target(list_items(*key)[KEY_OBJECT]), .error = error };
	char sign = 0;
	bool sent = !call.self || (find_message(&call, list_items(*key)[KEY_MESSAGE], &sign) &&
				   message_send(&call, sign, value, true));

	value_release(&call.answer);
	value_release(&value);
	return sent;
}

bool keyframe_play(struct world *world, struct object *keyframe, double from, double to,
		   struct error *error)
{
	struct value tracks = value_share(((struct keyframe *)keyframe->state)->tracks);
	bool running = run_descend(world, error) && run_charge(world, tracks.count / 4, error);

	LIST_FOR_EACH (track, tracks) {
		const struct value *keys = list_items(*track);

		if (running && to >= key_number(keys, KEY_TIME) &&
		    from < key_number(keys + track->count - 1, KEY_TIME))
			running = play_track(world, *track, to, error);
	}
	world->run.depth--;
	value_release(&tracks);
	return running;
}

/* Finds the message that the key will send. */
static bool check_key(struct call *trial, const struct keyframe *keyframe)
{
	struct value value = keyframe->value;
	char sign = 0;

	if (!trial->self || !value_chars(keyframe->message))
		return FAIL(trial->error, "give object= and message= before value=");
	if (value.count < 1 || value.count > 3)
		return FAIL(trial->error, "value takes from one to three numbers");
	if (!find_message(trial, keyframe->message, &sign))
		return false;
	if (trial->message->kind >= KIND_TEXT)
		return FAIL(trial->error, "%s does not take numbers", trial->message->name);

	bool fits =
		convert_argument(trial, value.count == 1 ? *list_items(value) : value, sign != '+');

	value_release(&trial->argument);
	return fits;
}

static bool add_key(struct call *call)
{
	struct keyframe *keyframe = call->self->state;
	struct call trial = { call->world, value_target(keyframe->object), .error = call->error };
	struct value key = { 0 };

	if (!check_key(&trial, keyframe))
		return false;

	/* There is nothing between on and off. */
	bool jumps = trial.message->kind == KIND_FLAG || trial.message->kind == KIND_CHOICE;

	list_append(&key, value_share(keyframe->object));
	/* With or without its `=`, a message has one track. */
	list_append(&key, value_text(value_chars(keyframe->message),
				     strcspn(value_chars(keyframe->message), "=")));
	list_append(&key, value_number(keyframe->time));
	list_append(&key, value_number(jumps ? SPLINE_STEP : keyframe->spline));
	list_append(&key, value_number(keyframe->serial++));
	LIST_FOR_EACH (number, keyframe->value)
		list_append(&key, *number);
	list_append(&keyframe->keys, key);
	return true;
}

static bool remove_time(struct call *call)
{
	struct keyframe *keyframe = object_edit(call->world, call->self);
	struct value kept = { 0 };

	LIST_FOR_EACH (key, keyframe->keys) {
		if (key_number(key, KEY_TIME) != call->argument.number)
			list_append(&kept, value_share(*key));
	}
	value_assign(&keyframe->keys, kept);
	return run_charge(call->world, kept.count / 8, call->error);
}

static bool generate(struct call *call)
{
	return object_settle(call->world, call->self, call->error);
}

static bool give_cues(struct call *call)
{
	list_append(&call->answer, value_object(call->self));
	return true;
}

static const char *const splines[] = {
	[SPLINE_SMOOTH] = "k_spline",
	[SPLINE_ORIENTATION] = "o_spline",
	[SPLINE_LINEAR] = "linear",
	[SPLINE_STEP] = "step",
	NULL,
};

#define OF(kind, member) MEMBER(kind, struct keyframe, member)

static const struct message messages[] = {
	{ "object", "What the next keys move.", OF(OBJECT, object) },
	{ "message", "What they send it, such as `position`.", OF(TEXT, message) },
	{ "spline",
	  "How they are reached: by a curve, the shortest turn, a line or a jump. Flags and "
	  "choices always jump.",
	  OF(CHOICE, spline), .choices = splines },
	{ "t", "The time of the next key, in seconds.", OF(NUMBER, time), .high = 1e9 },
	{ "value", "Makes a key, of one to three numbers.", OF(NUMBERS, value), .run = add_key },
	{ "t-", "Deletes the keys at that time.", KIND_NUMBER, .run = remove_time },
	{ "generate!", "Puts the keys in order, which also happens by itself.", .run = generate },
	{ "cues?", "Itself, since a scene plays it as one cue.", .run = give_cues },
	{ "keys", "", OF(ANY, keys), .hidden = true },
	{ "tracks", "", OF(ANY, tracks), .hidden = true },
	{ 0 },
};

const struct class keyframe_class = {
	.name = "keyframe",
	.help = "Values at given times, for any objects and messages. A scene plays it like a cue.",
	.role = "cue",
	.messages = messages,
	.state_size = sizeof(struct keyframe),
	.settle = settle,
};
