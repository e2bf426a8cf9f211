#include "import/gcode/program.h"

#include <inttypes.h>

#include "base/log.h"
#include "base/map.h"

#define MAX_DEPTH 32 /* Controllers stop at 4 to 15. */
#define MAX_SIZE ((uint64_t)512 << 20)
#define MAX_WARNINGS 10
/* Fanuc packs a count in front of the last four digits: P30100 calls O100 three times. */
#define PACKED_COUNT 10000
#define NOWHERE SIZE_MAX

struct program {
	struct import *import;
	const struct gcode_runner *runner;
	struct gcode_block block, whole;
	struct map places; /* Of marks, by flow and label. */
	struct map called; /* The marks that calls lead to. */
	struct map warned;
	int warnings;
	uint64_t steps;
};

enum outcome {
	OUTCOME_GOES_ON,
	OUTCOME_RETURNED,
	OUTCOME_STOPPED,
	OUTCOME_FAILED,
};

#define MARK_FAIL(program, mark, ...)                                                         \
	((void)FAIL_AT_LINE(&(program)->import->source, (mark)->at, (program)->import->error, \
			    __VA_ARGS__),                                                     \
	 OUTCOME_FAILED)

void gcode_warn(const struct source *source, uint64_t offset, const char *lack)
{
	struct error warning = { 0 };

	(void)FAIL_AT_LINE(source, offset, &warning, "%s", lack);
	log_message("warning: %s", warning.message);
}

static bool keep_block(void *context, struct text *text, int worker)
{
	struct program *program = context;
	struct gcode_block *block = &program->block, *whole = &program->whole;

	(void)worker;
	if (!gcode_block_parse(block, text))
		return false;
	ARRAY_FOR_EACH (mark, &block->marks) {
		mark->at += (uint32_t)text->offset;
		mark->words_before += whole->words.count;
		ARRAY_PUSH(&whole->marks, *mark);
	}
	ARRAY_FOR_EACH (word, &block->words) {
		word->at += (uint32_t)text->offset;
		ARRAY_PUSH(&whole->words, *word);
	}
	return true;
}

static uint64_t key_of(enum gcode_flow flow, double label)
{
	return hash_mix(hash_bytes(&label, sizeof(label)), flow == FLOW_SUB ? FLOW_PROGRAM : flow);
}

/* Each program numbers its own lines. */
static uint64_t place_key(enum gcode_flow flow, double label, const struct gcode_mark *near)
{
	return hash_mix(key_of(flow, label), flow == FLOW_LINE ? near->program : 0);
}

static size_t find(const struct program *program, const struct gcode_mark *call, double label)
{
	enum gcode_flow flow = call->flow == FLOW_CALL ? FLOW_PROGRAM : FLOW_LINE;

	return isnan(label) ? NOWHERE
			    : map_get_index(&program->places, place_key(flow, label, call));
}

static size_t find_callee(const struct program *program, const struct gcode_mark *call,
			  double *count)
{
	size_t found = find(program, call, call->label);

	*count = isnan(call->count) ? 1 : call->count;
	if (found != NOWHERE || call->flow != FLOW_CALL || !isnan(call->count) ||
	    !(call->label >= PACKED_COUNT))
		return found;
	*count = floor(call->label / PACKED_COUNT);
	return find(program, call, fmod(call->label, PACKED_COUNT));
}

/* Of two with one label the last counts, as local subprograms follow the main program's lines. */
static void index_marks(struct program *program)
{
	for (size_t i = 0, programs = 0; i < program->whole.marks.count; i++) {
		struct gcode_mark *mark = &program->whole.marks.items[i];

		programs += mark->flow == FLOW_PROGRAM;
		mark->program = programs;
		map_put_index(&program->places, place_key(mark->flow, mark->label, mark), i);
	}
	ARRAY_FOR_EACH (mark, &program->whole.marks) {
		size_t callee = mark->flow == FLOW_CALL ? find_callee(program, mark, &(double){ 0 })
							: NOWHERE;

		if (callee != NOWHERE)
			map_put(&program->called, callee, program);
	}
}

static void warn_once(struct program *program, const struct gcode_mark *mark, const char *lack)
{
	uint64_t key = key_of(mark->flow, mark->label);

	if (program->warnings == MAX_WARNINGS || map_get(&program->warned, key))
		return;
	program->warnings++;
	map_put(&program->warned, key, program);
	gcode_warn(&program->import->source, mark->at, lack);
}

/* The next mark of that flow, or else the file's end. */
static size_t skip_to(struct program *program, size_t place, enum gcode_flow flow)
{
	const struct gcode_mark *marks = program->whole.marks.items;
	double label = marks[place].label;

	for (; place + 1 < program->whole.marks.count; place++, program->steps++) {
		if (marks[place].flow == flow &&
		    (flow == FLOW_END_SUB || marks[place].label == label))
			break;
	}
	return place;
}

static enum outcome run_after(struct program *program, size_t place, int depth);

static enum outcome run_times(struct program *program, const struct gcode_mark *cause, size_t place,
			      double count, int depth)
{
	enum outcome outcome = OUTCOME_GOES_ON;

	if (depth == MAX_DEPTH)
		return MARK_FAIL(program, cause,
				 "calls and repeats go more than %d deep, which is the limit",
				 MAX_DEPTH);
	for (int64_t left = (int64_t)count; left > 0 && outcome == OUTCOME_GOES_ON; left--) {
		outcome = run_after(program, place, depth + 1);
		if (outcome == OUTCOME_RETURNED && cause->flow != FLOW_REPEAT)
			outcome = OUTCOME_GOES_ON;
	}
	return outcome;
}

static enum outcome run_call(struct program *program, const struct gcode_mark *call, int depth)
{
	double count;
	size_t callee = find_callee(program, call, &count);

	if (callee != NOWHERE)
		return run_times(program, call, callee, count, depth);
	warn_once(program, call,
		  isnan(call->label)
			  ? GCODE_ODD_CALL
			  : "this subprogram is not in the file, so its moves are left out");
	return OUTCOME_GOES_ON;
}

/* Runs the lines between a mark and the next. */
static enum outcome run_lines(struct program *program, const struct gcode_mark *mark)
{
	const struct gcode_runner *runner = program->runner;
	size_t count = mark[1].words_before - mark->words_before;

	program->steps += count + 1;
	if (program->steps > runner->max_steps)
		return MARK_FAIL(program, mark,
				 "calls and repeats come to more than %" PRIu64
				 " words, the limit for this file",
				 runner->max_steps);
	return count == 0 || runner->run(runner->context,
					 program->whole.words.items + mark->words_before, count)
		       ? OUTCOME_GOES_ON
		       : OUTCOME_FAILED;
}

/* Runs from a mark to the end of its program, subprogram or repeat. */
static enum outcome run_after(struct program *program, size_t place, int depth)
{
	const struct gcode_mark *marks = program->whole.marks.items, *first = &marks[place];
	enum outcome outcome = OUTCOME_GOES_ON;

	while (outcome == OUTCOME_GOES_ON && run_lines(program, &marks[place]) == OUTCOME_GOES_ON) {
		const struct gcode_mark *mark = &marks[++place];

		if (place + 1 == program->whole.marks.count && depth > 0)
			return MARK_FAIL(program, first, "the file ends before this %s does",
					 first->flow == FLOW_REPEAT ? "repeat" : "subprogram");
		if (mark->flow == FLOW_END_SUB && depth > 0 && !isnan(mark->label))
			warn_once(program, mark,
				  "M99 is taken to return to its call, not to line P");
		if (mark->flow == FLOW_SUB || (mark->flow == FLOW_PROGRAM && depth == 0 &&
					       map_get(&program->called, place))) {
			place = skip_to(program, place, FLOW_END_SUB);
		} else if (mark->flow == FLOW_CALL || mark->flow == FLOW_CALL_LINE) {
			outcome = run_call(program, mark, depth);
		} else if (mark->flow == FLOW_REPEAT) {
			outcome = run_times(program, mark, place, mark->count, depth);
			place = skip_to(program, place, FLOW_END_REPEAT);
		} else if (mark->flow == FLOW_END_REPEAT && first->flow == FLOW_REPEAT) {
			return OUTCOME_GOES_ON;
		} else if (mark->flow == FLOW_RETURN || mark->flow == FLOW_END_SUB) {
			return OUTCOME_RETURNED;
		} else if (mark->flow == FLOW_STOP) {
			return OUTCOME_STOPPED;
		}
		if (place + 1 == program->whole.marks.count && outcome == OUTCOME_GOES_ON)
			return OUTCOME_STOPPED;
	}
	return outcome == OUTCOME_GOES_ON ? OUTCOME_FAILED : outcome;
}

/* Stops stand at both ends, so that every line lies between two marks. */
static void add_stop(struct gcode_block *whole)
{
	ARRAY_PUSH(&whole->marks,
		   (struct gcode_mark){ FLOW_STOP, 0, whole->words.count, NAN, NAN, 0 });
}

bool gcode_program_run(struct import *import, const struct gcode_runner *runner)
{
	struct program program = { import, runner, .block.marks_lines = true };

	if (import->source.size > MAX_SIZE)
		return FAIL(import->error,
			    "%s: it has subprograms and is over %" PRIu64
			    " MiB, which is the limit",
			    import->source.path, MAX_SIZE >> 20);
	add_stop(&program.whole);

	bool ok = text_read(import, &import->source, 0,
			    &(struct text_reader){ NULL, keep_block, &program });

	if (ok) {
		add_stop(&program.whole);
		index_marks(&program);
		ok = run_after(&program, 0, 0) != OUTCOME_FAILED;
	}
	gcode_block_finish(&program.block);
	gcode_block_finish(&program.whole);
	map_finish(&program.places, NULL);
	map_finish(&program.called, NULL);
	map_finish(&program.warned, NULL);
	return ok;
}
