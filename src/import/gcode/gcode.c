/* Runs G-code as a printer or a milling machine would, and draws what it prints or cuts. */
#include "base/parallel.h"
#include "import/gcode/program.h"
#include "import/gcode/toolpath.h"

#define MM_PER_INCH 25.4
#define MAX_TURNS 1000
/* Arcs let a small file ask for many vertices. It may have so many, and so many more a byte. */
#define FREE_VERTICES 2000000
#define VERTICES_PER_BYTE 8
#define WORDS_PER_VERTEX 8
#define MAX_LACKS 8

/* G codes are counted in tenths, because of those such as G90.1. */
#define G(number) ((int)(10 * (number) + 0.5))
#define NO_CODE (-1)

struct machine {
	struct toolpath path;
	/* Each sort of thing that the picture lacks, and where it first came. */
	struct {
		const char *what;
		uint64_t offset;
	} lacks[MAX_LACKS];
	size_t lack_count;

	double at[3], extruded; /* In mm. */
	double shift[3];	/* From the program's coordinates to the machine's. */
	double local_shift[3];	/* The part of that which G52 gave. */
	double unit, feed, tool;
	int motion, plane;
	bool relative, relative_extrusion, absolute_centers, power_is_off;
	struct {
		double top, bottom, start;
		bool returns_to_top;
	} drill;
};

/* One line. */
struct command {
	uint32_t letters; /* A bit for each that it has. */
	double values[26];
	int setting; /* A code that takes the axis words for something other than a move. */
	const struct source *source;
	uint64_t offset;
	struct error *error;
};

#define LETTER(letter) (1U << ((letter) - 'A'))
#define AXES (LETTER('X') | LETTER('Y') | LETTER('Z'))
#define CENTERS (LETTER('I') | LETTER('J') | LETTER('K'))
#define COMMAND_FAIL(command, ...) \
	FAIL_AT_LINE((command)->source, (command)->offset, (command)->error, __VA_ARGS__)

static bool has(const struct command *command, int letter)
{
	return command->letters & LETTER(letter) && !isnan(command->values[letter - 'A']);
}

static double value_of(const struct command *command, int letter)
{
	return has(command, letter) ? command->values[letter - 'A'] : 0;
}

static bool is_drilling(int code)
{
	return code == G(73) || (code >= G(81) && code <= G(89));
}

/* Compensation, work offsets, path blending, feed modes: they may share a line with a move. */
static bool has_no_effect(int code)
{
	return code == G(9) || code == G(15) ||
	       (code >= G(40) && code <= G(49) && code % 10 == 0) ||
	       (code >= G(54) && code <= G(64)) || code == G(69) ||
	       (code >= G(93) && code <= G(97));
}

static void note_lack(struct machine *machine, uint64_t offset, const char *what)
{
	for (size_t i = 0; i < machine->lack_count; i++) {
		if (machine->lacks[i].what == what)
			return;
	}
	if (machine->lack_count < MAX_LACKS) {
		machine->lacks[machine->lack_count].what = what;
		machine->lacks[machine->lack_count++].offset = offset;
	}
}

static void note_unknown_code(struct machine *machine, const struct command *command, int code)
{
	static const struct {
		int code;
		const char *lack;
	} codes[] = {
		{ G(16), "polar coordinates (G16) are drawn as if they were X and Y" },
		{ G(51), "the path is drawn without its scaling (G51)" },
		{ G(51.1), "the path is drawn without its mirroring (G51.1)" },
		{ G(65), "the moves of macros (G65) are left out" },
		{ G(66), "the moves of macros (G66) are left out" },
		{ G(68), "the path is drawn without its rotation (G68)" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(codes); i++) {
		if (code == codes[i].code)
			note_lack(machine, command->offset, codes[i].lack);
	}
}

static void apply_g(struct machine *machine, struct command *command, int code)
{
	if (code == G(0) || code == G(1) || code == G(2) || code == G(3) || code == G(5)) {
		machine->motion = code;
	} else if (is_drilling(code)) {
		if (!is_drilling(machine->motion))
			machine->drill.start = machine->at[2];
		machine->motion = code;
	} else if (code == G(80)) {
		machine->motion = is_drilling(machine->motion) ? G(0) : machine->motion;
	} else if (code == G(17) || code == G(18) || code == G(19)) {
		machine->plane = (code - G(17)) / 10;
	} else if (code == G(20) || code == G(70) || code == G(21) || code == G(71)) {
		machine->unit = code == G(20) || code == G(70) ? MM_PER_INCH : 1;
	} else if (code == G(90) || code == G(91)) {
		machine->relative = code == G(91);
	} else if (code == G(90.1) || code == G(91.1)) {
		machine->absolute_centers = code == G(90.1);
	} else if (code == G(98) || code == G(99)) {
		machine->drill.returns_to_top = code == G(99);
	} else if (!has_no_effect(code)) {
		command->setting = code;
		note_unknown_code(machine, command, code);
	}
}

static void apply_word(struct machine *machine, struct command *command,
		       const struct gcode_word *word)
{
	if (word->letter == 'G')
		apply_g(machine, command, fabs(word->value) < 1e4 ? G(word->value) : G(1e4));
	else if (word->letter == 'M' && word->value >= 82)
		machine->relative_extrusion = word->value == 83;
	command->letters |= LETTER(word->letter);
	command->values[word->letter - 'A'] = word->value;
}

/* G92 renames the place where the tool is. With no words, that place is 0. */
static void set_position(struct machine *machine, const struct command *command)
{
	bool all = !(command->letters & (AXES | LETTER('E') | LETTER('A') | LETTER('B')));

	for (int axis = 0; axis < 3; axis++) {
		if (all || has(command, 'X' + axis))
			machine->shift[axis] =
				machine->at[axis] - machine->unit * value_of(command, 'X' + axis);
	}
	if (all || has(command, 'E'))
		machine->extruded = machine->unit * value_of(command, 'E');
}

static void apply_setting(struct machine *machine, const struct command *command)
{
	if (command->setting == G(92))
		set_position(machine, command);
	for (int axis = 0; axis < 3; axis++) {
		bool homes = command->setting == G(28) &&
			     (command->letters & LETTER('X' + axis) || !(command->letters & AXES));

		if (homes)
			machine->at[axis] = 0;
		if (homes || command->setting == G(92.1))
			machine->shift[axis] = machine->local_shift[axis] = 0;
		if (command->setting == G(52) && has(command, 'X' + axis)) {
			double local = machine->unit * value_of(command, 'X' + axis);

			machine->shift[axis] += local - machine->local_shift[axis];
			machine->local_shift[axis] = local;
		}
	}
}

static double target(const struct machine *machine, const struct command *command, int letter,
		     int axis)
{
	if (!has(command, letter))
		return machine->at[axis];
	return machine->unit * value_of(command, letter) +
	       (machine->relative ? machine->at[axis] : machine->shift[axis]);
}

static enum move_sort extrude(struct machine *machine, const struct command *command)
{
	double before = machine->extruded;

	if (has(command, 'E'))
		machine->extruded = machine->unit * value_of(command, 'E') +
				    (machine->relative || machine->relative_extrusion ? before : 0);
	if (machine->extruded > before)
		return MOVE_PRINTING;
	return machine->motion == G(0) || machine->power_is_off ? MOVE_TRAVEL : MOVE_CUTTING;
}

/* A negative radius asks for the longer way round. One that is too short gives a half circle. */
static bool center_by_radius(const struct move *move, double radius, struct arc *arc)
{
	int u = arc->axes[0], v = arc->axes[1];
	struct vec2 half = { (move->to[u] - move->from[u]) / 2, (move->to[v] - move->from[v]) / 2 };
	double length = vec2_length(half);

	if (length < 1e-9)
		return false;

	double rise = sqrt(fmax(radius * radius - length * length, 0)) / length;
	double leftwards = arc->clockwise == (radius < 0) ? rise : -rise;

	arc->center[0] = move->from[u] + half.x - leftwards * half.y;
	arc->center[1] = move->from[v] + half.y + leftwards * half.x;
	return true;
}

static bool run_arc(struct machine *machine, const struct command *command, const struct move *move)
{
	static const int planes[3][3] = { { 0, 1, 2 }, { 2, 0, 1 }, { 1, 2, 0 } };
	struct arc arc = { .clockwise = machine->motion == G(2),
			   .extra_turns = floor(fmax(value_of(command, 'P') - 1, 0)) };

	memcpy(arc.axes, planes[machine->plane], sizeof(arc.axes));
	if (arc.extra_turns >= MAX_TURNS)
		return COMMAND_FAIL(command, "the arc has more than %d turns, which is the limit",
				    MAX_TURNS);
	if (command->letters & CENTERS) {
		const double *base = machine->absolute_centers ? machine->shift : move->from;

		for (int i = 0; i < 2; i++)
			arc.center[i] = base[arc.axes[i]] +
					machine->unit * value_of(command, 'I' + arc.axes[i]);
	} else if (!has(command, 'R')) {
		return COMMAND_FAIL(command, "the arc has neither a centre (I, J, K) nor a radius");
	} else if (!center_by_radius(move, machine->unit * value_of(command, 'R'), &arc)) {
		toolpath_add_line(&machine->path, move);
		return true;
	}
	toolpath_add_arc(&machine->path, move, &arc);
	return true;
}

/* A canned cycle cuts from the level R down to Z, and comes back up. */
static void run_drill(struct machine *machine, const struct command *command, struct move *move)
{
	if (machine->relative && value_of(command, 'L') + value_of(command, 'K') > 1)
		note_lack(machine, command->offset,
			  "a drilling cycle's repeats (L or K) are drawn as one hole");
	if (has(command, 'R'))
		machine->drill.top = machine->unit * value_of(command, 'R') +
				     (machine->relative ? machine->drill.start : machine->shift[2]);
	if (has(command, 'Z'))
		machine->drill.bottom =
			machine->unit * value_of(command, 'Z') +
			(machine->relative ? machine->drill.top : machine->shift[2]);
	memcpy(move->from, move->to, sizeof(move->from));
	move->from[2] = machine->drill.top;
	move->to[2] = machine->drill.bottom;
	toolpath_add_line(&machine->path, move);
	move->to[2] = machine->drill.returns_to_top
			      ? machine->drill.top
			      : fmax(machine->drill.top, machine->drill.start);
}

static bool run_move(struct machine *machine, const struct command *command)
{
	struct move move = { extrude(machine, command), .feed = machine->feed,
			     .tool = machine->tool };
	bool is_arc = machine->motion == G(2) || machine->motion == G(3);

	if (!(command->letters & (is_arc ? AXES | CENTERS : AXES)))
		return true;
	for (int axis = 0; axis < 3; axis++) {
		move.from[axis] = machine->at[axis];
		move.to[axis] = target(machine, command, 'X' + axis, axis);
	}
	if (is_drilling(machine->motion))
		run_drill(machine, command, &move);
	else if (!is_arc)
		toolpath_add_line(&machine->path, &move);
	else if (!run_arc(machine, command, &move))
		return false;
	memcpy(machine->at, move.to, sizeof(move.to));
	return true;
}

static uint64_t vertex_limit(const struct source *source)
{
	return MIN(FREE_VERTICES + VERTICES_PER_BYTE * source->size, MESH_MAX_COUNT);
}

static bool run_command(struct machine *machine, const struct command *command)
{
	if (command->setting != NO_CODE) {
		apply_setting(machine, command);
		return true;
	}
	if (has(command, 'F'))
		machine->feed = machine->unit * value_of(command, 'F');
	if (has(command, 'T'))
		machine->tool = value_of(command, 'T');
	/* A laser crosses gaps at its feed rate, with no power. */
	if (has(command, 'S'))
		machine->power_is_off = value_of(command, 'S') == 0;
	if (!run_move(machine, command))
		return false;
	if (machine->path.values.count > vertex_limit(command->source))
		return COMMAND_FAIL(command,
				    "the path has more than %zu points, the limit for this file",
				    (size_t)vertex_limit(command->source));
	return true;
}

static bool run_words(struct machine *machine, const struct gcode_word *words, size_t count,
		      uint64_t offset, struct error *error)
{
	struct command command = { .source = &machine->path.import->source, .error = error };

	for (size_t i = 0; i < count; i++) {
		if (command.letters == 0) {
			command.offset = offset + words[i].at;
			command.setting = NO_CODE;
		}
		apply_word(machine, &command, &words[i]);
		if (!words[i].ends_line)
			continue;
		if (!run_command(machine, &command))
			return false;
		command.letters = 0;
	}
	return true;
}

/* Most files run straight through, and need never be held whole. */
struct stream {
	struct gcode_block blocks[PARALLEL_MAX_WORKERS];
	struct machine machine;
	bool has_program_number, has_jumps;
};

static bool parse_block(void *context, struct text *text, int worker)
{
	return gcode_block_parse(&((struct stream *)context)->blocks[worker], text);
}

static bool run_block(void *context, struct text *text, int worker)
{
	struct stream *stream = context;
	const struct gcode_block *block = &stream->blocks[worker];

	ARRAY_FOR_EACH (mark, &block->marks) {
		bool calls = mark->flow == FLOW_CALL || mark->flow == FLOW_CALL_LINE;

		if (calls && isnan(mark->label))
			note_lack(&stream->machine, text->offset + mark->at, GCODE_ODD_CALL);
		else
			stream->has_jumps |= calls || mark->flow == FLOW_REPEAT;
		/* A subprogram that nothing calls has to be jumped over. Printers number none. */
		stream->has_program_number |= mark->flow == FLOW_PROGRAM || mark->flow == FLOW_SUB;
		stream->has_jumps |= stream->has_program_number && mark->flow == FLOW_END_SUB;
	}
	return stream->has_jumps || run_words(&stream->machine, block->words.items,
					      block->words.count, text->offset, text->error);
}

static bool check_closing(const struct stream *stream, struct import *import)
{
	bool opens = false, closes = false;

	for (size_t i = 0; i < ARRAY_LENGTH(stream->blocks); i++) {
		opens |= stream->blocks[i].opens;
		closes |= stream->blocks[i].closes;
	}
	return !opens || closes ||
	       FAIL_AT_LINE(&import->source, import->source.size, import->error,
			    "the file starts with \"%%\", but ends before another, M2 or M30");
}

static bool run_held_words(void *context, const struct gcode_word *words, size_t count)
{
	struct machine *machine = context;

	return run_words(machine, words, count, 0, machine->path.import->error);
}

static bool start_machine(struct machine *machine, struct import *import)
{
	*machine = (struct machine){ .unit = 1 };
	return toolpath_init(&machine->path, import);
}

static bool run_again_with_jumps(struct machine *machine, struct import *import)
{
	struct gcode_runner runner = { run_held_words, machine,
				       WORDS_PER_VERTEX * vertex_limit(&import->source) };

	toolpath_finish(&machine->path);
	return start_machine(machine, import) && gcode_program_run(import, &runner);
}

bool read_gcode(struct import *import)
{
	struct stream stream = { 0 };
	struct machine *machine = &stream.machine;
	struct text_reader reader = { parse_block, run_block, &stream };
	bool ok = start_machine(machine, import) &&
		  text_read(import, &import->source, 0, &reader) &&
		  check_closing(&stream, import) &&
		  (!stream.has_jumps || run_again_with_jumps(machine, import));

	/* A printer's macros home, wipe and probe, and its codes mean other things. */
	for (size_t i = 0; ok && machine->path.sort != MOVE_PRINTING && i < machine->lack_count;
	     i++)
		gcode_warn(&import->source, machine->lacks[i].offset, machine->lacks[i].what);
	ok = ok && toolpath_show(&machine->path);
	import->extras.up = UP_Z; /* Also when the name is that of a BYU file. */
	for (size_t i = 0; i < ARRAY_LENGTH(stream.blocks); i++)
		gcode_block_finish(&stream.blocks[i]);
	toolpath_finish(&machine->path);
	return ok;
}
