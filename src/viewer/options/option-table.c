#include "viewer/options/option-table.h"

#include "scene/look.h"
#include "show/programme.h"
#include "viewer/options/display-options.h"
#include "viewer/options/scene-options.h"
#include "viewer/options/value-types.h"

#define FRACTION NUMBERS(FLOAT, "K", 1, 0, 1)
#define POWER NUMBERS(FLOAT, "N", 1, 0, 1000)
#define PIXELS NUMBERS(FLOAT, "PIXELS", 1, 1, PEN_MAX_SIZE)
#define SECONDS NUMBERS(DOUBLES, "SECONDS", 1, 0, SHOW_MAX_SECONDS)
#define LINE_TYPE                                                           \
	CHOICES("TYPE", { "solid", LINE_SOLID }, { "dashed", LINE_DASHED }, \
		{ "dotted", LINE_DOTTED }, { "dash-dot", LINE_DASH_DOT })

#define OPTION(name, type, member, help)                                 \
	{                                                                \
		name, type, offsetof(struct options, member), help, NULL \
	}
#define FACE(name, type, member, help) OPTION(name, type, aspects.front.member, help)

const struct command_info command_infos[COMMAND_COUNT] = {
	[COMMAND_SHOW] = { "", "[FILE|DIR...]", "Show models on the display; with none, the demo" },
	[COMMAND_RENDER] = { "render", "FILE... -o OUT.png",
			     "Draw pictures or frames, with no display" },
	[COMMAND_INFO] = { "info", "FILE", "Print a model's counts, bounds and part names" },
	[COMMAND_BENCH] = { "bench", "FILE", "Time the first frame and one turn; print JSON" },
	[COMMAND_CHECK] = { "check", "[SUITE]",
			    "Test a GPU against the ray caster or golden images" },
	[COMMAND_SEND] = { "send", "[STATEMENTS...]",
			   "Talk to a running viewer; with none, read standard input" },
	[COMMAND_PROBE] = { "probe", "", "List displays and input devices, and say what is wrong" },
};

static const struct option_info general_options[] = {
	OPTION("help", SWITCH, help, "Print this help (also -h)"),
	OPTION("version", SWITCH, version, "Print the version"),
	{ 0 },
};

static const struct option_info input_options[] = {
	OPTION("demo", SWITCH, demo, "Use the built-in demo in place of a file; in check, to soak"),
	{ 0 },
};

static const struct option_info socket_options[] = {
	OPTION("socket", TEXT("PATH"), socket,
	       "The control socket, or none; vitrine.sock in the runtime folder unless set"),
	{ 0 },
};

static const struct option_info device_options[] = {
	OPTION("device", TEXT("DEVICE"), device,
	       "The card, such as /dev/dri/card1; with no display, also a render node, "
	       "an index or a name"),
	{ 0 },
};

static const struct option_info screen_options[] = {
	OPTION("connector", TEXT("NAME"), display.connector,
	       "Use only this output, such as HDMI-A-1"),
	OPTION("mode", TEXT("WxH[@HZ]"), display.mode, "A mode that the display lists"),
	OPTION("rotate", CHOICES("DEGREES", { "0", 0 }, { "90", 1 }, { "180", 2 }, { "270", 3 }),
	       display.turns, "Turn picture and touch clockwise"),
	OPTION("calibration", NUMBERS(DOUBLES, "A,B,C,D,E,F", 6, -100, 100), seat.calibration,
	       "Move a touch from x,y to Ax+By+C,Dx+Ey+F; each runs from 0 to 1 across the panel"),
	OPTION("sleep-after", NUMBERS(DOUBLES, "SECONDS", 1, 0, 604800), seat.sleep_after_s,
	       "Switch the display off after this long without input; 0 is never"),
	{ "sleep-between", TEXT("HH:MM-HH:MM"), 0, "Switch it off between these times each day",
	  options_set_night },
	OPTION("locked", SWITCH, locked, "Let no key quit, switch the console or reach a shell"),
	OPTION("no-wait", SWITCH, no_wait, "Fail at once if no display is connected and free"),
	OPTION("headless", SWITCH, headless,
	       "Use no display: draw at --size, and serve the socket"),
	OPTION("fallback", TEXT("PNG"), fallback,
	       "Where to write the picture if no display can be taken"),
	{ 0 },
};

static const struct option_info playlist_options[] = {
	OPTION("slide-time", SECONDS, slide_seconds,
	       "How long each model shows; 0 waits for a visitor"),
	OPTION("idle-time", SECONDS, idle_seconds,
	       "After so long untouched, the view goes home; 0 is never"),
	OPTION("turn-speed", DEGREES(-360, 360), turn_speed,
	       "The turn in a second while nobody is there"),
	{ 0 },
};

static const struct option_info picture_options[] = {
	OPTION("output", TEXT("PNG"), output,
	       "Where to write the picture (also -o); - is standard output"),
	{ 0 },
};

static const struct option_info size_options[] = {
	OPTION("size", NUMBERS(SIZE, "WxH", 2, 1, 65536), size, "In pixels"),
	{ 0 },
};

static const struct option_info frame_options[] = {
	OPTION("frames", NUMBERS(INTEGER, "N", 1, 1, 100000), frames,
	       "How many to time or, in render, to write as a numbered sequence"),
	{ 0 },
};

static const struct option_info slide_options[] = {
	OPTION("slide", NUMBERS(INTEGER, "N", 1, 1, 1000000), slide,
	       "Which slide of a show or folder to draw"),
	OPTION("hotspot", NUMBERS(INTEGER, "N", 1, 0, SLIDE_MAX_HOTSPOTS), hotspot,
	       "Draw it with this hotspot open; 0 is none"),
	{ 0 },
};

static const struct option_info render_options[] = {
	OPTION("reference", SWITCH, reference, "Draw with the CPU ray caster"),
	OPTION("transparent", SWITCH, render.transparent, "Leave the background clear"),
	OPTION("turntable", SWITCH, render.turntable,
	       "Draw the frames of one turn round the model"),
	OPTION("fps", NUMBERS(DOUBLES, "RATE", 1, 0.01, 1000), render.fps,
	       "Draw an animation at so many frames a second; 30 unless set"),
	OPTION("raw", SWITCH, render.raw, "Write one stream of RGBA frames, in place of PNG files"),
	OPTION("tile", NUMBERS(INTEGER, "PIXELS", 1, 32, 65536), render.tile_size,
	       "Draw no more than this each way at once"),
	{ 0 },
};

static const struct option_info check_options[] = {
	OPTION("update", SWITCH, check.update, "Record the golden images"),
	OPTION("golden", TEXT("DIR"), check.golden,
	       "Where they are; golden/ by the suite unless set"),
	OPTION("tolerance", NUMBERS(INTEGER, "LEVELS", 1, 0, 64), check.tolerance,
	       "How far a colour may be off, of 255; 0 wants every pixel the same"),
	OPTION("allow-software", SWITCH, check.allow_software, "Accept a software renderer"),
	OPTION("filter", TEXT("PATTERN"), check.filter,
	       "Run only cases with such names, as 'pbr*'"),
	{ "shard", TEXT("I/N"), 0, "Run only the Ith of N shares of the cases", options_set_shard },
	OPTION("list", SWITCH, check.list, "Print the cases' names, and run none"),
	OPTION("junit", TEXT("XML"), check.junit, "Write JUnit XML there"),
	OPTION("html", TEXT("PAGE"), check.html, "Write one page there, with the pictures in it"),
	OPTION("failures", TEXT("DIR"), check.failures,
	       "For the pictures of failed cases; check-failures unless set"),
	{ "soak", TEXT("DURATION"), 0, "Keep drawing for so long, such as 90s, 20m or 8h",
	  options_set_soak },
	OPTION("display", SWITCH, check.on_display,
	       "Soak on the display, and count missed vblanks"),
	OPTION("max-slowdown", NUMBERS(DOUBLES, "PERCENT", 1, 0, 10000), check.max_slowdown,
	       "How much slower frames may become in a soak"),
	OPTION("max-growth", NUMBERS(DOUBLES, "MB", 1, 0, 1000000), check.max_growth,
	       "How much more memory a soak may come to use"),
	{ 0 },
};

static const struct option_info info_options[] = {
	OPTION("json", SWITCH, json, "Print one JSON object"),
	{ 0 },
};

static const struct option_info bench_options[] = {
	OPTION("moving", SWITCH, moving, "Draw the turn as under a dragging finger"),
	{ 0 },
};

static const struct option_info view_options[] = {
	OPTION("azimuth", DEGREES(-360, 360), azimuth,
	       "The camera's turn from +Z toward +X; 0 if only --elevation is given"),
	OPTION("elevation", DEGREES(-90, 90), elevation,
	       "Its rise toward +Y; 0 if only --azimuth is given"),
	OPTION("up",
	       CHOICES("AXIS", { "x", UP_X }, { "y", UP_Y }, { "z", UP_Z }, { "-x", UP_MINUS_X },
		       { "-y", UP_MINUS_Y }, { "-z", UP_MINUS_Z }),
	       up, "The file's axis that points up; its format's usual one unless set"),
	OPTION("orthographic", SWITCH, orthographic, "Use a parallel projection"),
	OPTION("background", COLOR, background, "The colour behind the model"),
	OPTION("samples",
	       CHOICES("N", { "1", 1 }, { "2", 2 }, { "4", 4 }, { "8", 8 }, { "16", 16 }), samples,
	       "Samples a pixel"),
	OPTION("depth-cue", SWITCH, depth_cue, "Fade distant parts into the background"),
	OPTION("cull",
	       CHOICES("SIDE", { "none", CULL_NONE }, { "back", CULL_BACK },
		       { "front", CULL_FRONT }),
	       aspects.culling, "Leave out the faces that show this side"),
	{ "clip", PLANE, 0, "Keep the side of a plane that its normal points to; can be repeated",
	  options_add_clip },
	{ 0 },
};

static const struct option_info face_options[] = {
	FACE("representation",
	     CHOICES("STYLE", { "points", STYLE_POINTS }, { "wireframe", STYLE_WIREFRAME },
		     { "surface", STYLE_SURFACE }),
	     style, "What is drawn of each polygon"),
	FACE("shading",
	     CHOICES("METHOD", { "flat", SHADING_FLAT }, { "gouraud", SHADING_GOURAUD },
		     { "dot-product", SHADING_DOT_PRODUCT }, { "phong", SHADING_PHONG },
		     { "flat-phong", SHADING_FLAT_PHONG }, { "fake-phong", SHADING_FAKE_PHONG },
		     { "pbr", SHADING_PBR }),
	     shading, "How light varies across a polygon"),
	FACE("reflectance",
	     CHOICES("MODEL", { "off", REFLECTANCE_NONE }, { "ambient", REFLECTANCE_AMBIENT },
		     { "lambert", REFLECTANCE_DIFFUSE }, { "phong", REFLECTANCE_SPECULAR }),
	     reflectance, "Which terms of the lighting equation are used"),
	FACE("color", COLOR, color, "One colour, in place of the file's"),
	FACE("ambient", FRACTION, material.ambient, "The ambient coefficient"),
	FACE("diffuse", FRACTION, material.diffuse, "The diffuse coefficient"),
	FACE("specular", FRACTION, material.specular, "The specular coefficient"),
	FACE("specular-power", POWER, material.specular_power, "Higher gives smaller highlights"),
	FACE("ambient-color", COLOR, material.ambient_color, "The surface's colour unless set"),
	FACE("specular-color", COLOR, material.specular_color, "The colour of highlights"),
	FACE("half-vector", SWITCH, material.half_vector,
	     "Find highlights from the half-way vector, not the reflection"),
	FACE("opacity", FRACTION, material.opacity, "0 is invisible"),
	{ 0 },
};

static const struct option_info physical_options[] = {
	OPTION("metallic", FRACTION, aspects.metallic, "1 is metal; replaces the file's"),
	OPTION("roughness", FRACTION, aspects.roughness, "0 is polished; replaces the file's"),
	OPTION("environment", TEXT("HDR"), environment_file,
	       "A Radiance panorama that lights the model, in place of the studio"),
	OPTION("exposure", NUMBERS(FLOAT, "K", 1, 0, 1e6), exposure, "Multiplies all light"),
	{ 0 },
};

static const struct option_info line_options[] = {
	OPTION("edges", SWITCH, aspects.edges_visible,
	       "Outline each polygon; the next three options imply it"),
	OPTION("edge-color", COLOR, aspects.edge.color, "The colour of edges"),
	OPTION("edge-width", PIXELS, aspects.edge.size, "The width of edges"),
	OPTION("edge-type", LINE_TYPE, aspects.edge.type, "The pattern of edges"),
	OPTION("line-width", PIXELS, aspects.line.size, "The width of lines and wireframes"),
	OPTION("line-type", LINE_TYPE, aspects.line.type, "The pattern of lines and wireframes"),
	OPTION("lines", CHOICES("LIGHTING", { "lit", true }, { "unlit", false }), lit_lines,
	       "Whether lines and points are lit, with the surface's material"),
	FACE("diffuse-power", POWER, material.diffuse_power,
	     "The contrast of lit lines that have no normals"),
	OPTION("marker",
	       CHOICES("SHAPE", { "dot", MARKER_DOT }, { "plus", MARKER_PLUS },
		       { "asterisk", MARKER_ASTERISK }, { "circle", MARKER_CIRCLE },
		       { "cross", MARKER_CROSS }),
	       aspects.marker.type, "The shape of points"),
	OPTION("marker-size", PIXELS, aspects.marker.size,
	       "The diameter of points; unless set, more in a sparse cloud"),
	{ 0 },
};

static const struct option_info data_options[] = {
	OPTION("scalars", TEXT("NAME"), coloring.scalars,
	       "The array that colours VTK data, XYZ points or a tool path; or none"),
	{ "range", RANGE, 0, "The values at the ends of the colour map", options_set_range },
	{ 0 },
};

static const struct option_info gltf_options[] = {
	OPTION("scene", TEXT("NAME|N"), scene, "One of the file's scenes; info lists them"),
	OPTION("camera", TEXT("NAME|N"), camera, "Start from one of the file's cameras"),
	OPTION("animation", TEXT("NAME|N|none"), animation,
	       "The clip to play; the first unless set"),
	OPTION("time", NUMBERS(DOUBLES, "SECONDS", 1, 0, 1e9), time, "Hold the clip at this time"),
	{ 0 },
};

static const struct option_info light_options[] = {
	OPTION("lights",
	       CHOICES("SET", { "studio", LIGHTS_STUDIO }, { "headlight", LIGHTS_HEADLIGHT },
		       { "none", LIGHTS_NONE }),
	       light_set, "Lights that follow the view; none if only --light is given"),
	{ "light", TEXT("TYPE[:KEY=VALUE]..."), 0,
	  "Add an ambient, directional, positional or spot light; can be repeated",
	  options_add_light },
	{ 0 },
};

#define ONLY(command) (1U << COMMAND_##command)
#define DRAWING (ONLY(SHOW) | ONLY(RENDER) | ONLY(BENCH) | ONLY(CHECK))
#define UNSEEN (DRAWING & ~ONLY(SHOW))

const struct option_group option_groups[] = {
	{ "General", DRAWING | ONLY(INFO) | ONLY(SEND) | ONLY(PROBE), false, general_options,
	  true },
	{ "Input", DRAWING | ONLY(INFO), false, input_options, true },
	{ "Control", ONLY(SHOW) | ONLY(SEND), false, .options = socket_options },
	{ "Device", DRAWING, false, device_options, true },
	{ "Display", ONLY(SHOW), false, .options = screen_options },
	{ "Folders and lists", ONLY(SHOW), false, .options = playlist_options },
	{ "Output", ONLY(RENDER) | ONLY(BENCH), false, .options = picture_options },
	{ "Picture", DRAWING, false, .options = size_options },
	{ "Frames", UNSEEN, false, frame_options, true },
	{ "Checking", ONLY(CHECK), false, .options = check_options },
	{ "Renderer", ONLY(RENDER), false, .options = render_options },
	{ "Shows", ONLY(RENDER) | ONLY(CHECK), false, .options = slide_options },
	{ "Report", ONLY(INFO) | ONLY(CHECK) | ONLY(PROBE), false, .options = info_options },
	{ "Timing", ONLY(BENCH), false, .options = bench_options },
	{ "View", DRAWING, false, .options = view_options },
	{ "Surfaces", DRAWING, true, .options = face_options },
	{ "Physically based shading; each implies --shading pbr", DRAWING, false,
	  .options = physical_options },
	{ "Edges, lines and points", DRAWING, false, .options = line_options },
	{ "Data", DRAWING, false, .options = data_options },
	{ "glTF", DRAWING | ONLY(INFO), false, .options = gltf_options },
	{ "Lights", DRAWING, false, .options = light_options },
	{ 0 },
};

bool command_draws(enum command command)
{
	return DRAWING >> command & 1;
}

bool option_set(const struct option_info *option, const char *text, void *base, struct error *error)
{
	return value_parse(option->type, text, (char *)base + option->offset) ||
	       FAIL(error, "must be %s, not \"%s\"", value_describe(option->type).text, text);
}

struct phrase option_usual_value(const struct option_info *option, const struct options *defaults)
{
	struct phrase usual = { "" };

	if (!option->add)
		usual = value_format(option->type, (const char *)defaults + option->offset);
	if (!value_parse(option->type, usual.text, &(double[8]){ 0 }))
		usual.text[0] = '\0'; /* It stands for "not given". */
	return usual;
}
