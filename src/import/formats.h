/* The formats. A new one is a function read_NAME, as reader.h describes, and a row here. */
#pragma once

#include "base/error.h"
#include "import/up-axis.h"

/* Whether a file that is cut short can be told by its counts or by a closing word. */
enum format_end {
	END_MARKED,
	END_OPEN,
};

/*
 * The name, the usual up axis (a reader that knows better sets extras.up), the end, and the
 * extensions. mk/fuzz.mk makes a target of each row's first extension.
 */
#define FOR_EACH_OWN_READER(X)                                    \
	X(gltf, UP_Y, END_MARKED, ".gltf", ".glb")                \
	X(obj, UP_Y, END_OPEN, ".obj")                            \
	X(ply, UP_Y, END_MARKED, ".ply")                          \
	X(stl, UP_Z, END_MARKED, ".stl")                          \
	X(vtk, UP_Y, END_MARKED, ".vtk")                          \
	X(vtk_xml, UP_Y, END_MARKED, ".vtp", ".vtu")              \
	X(byu, UP_Y, END_MARKED, ".byu")                          \
	X(off, UP_Y, END_MARKED, ".off")                          \
	X(xyz, UP_Z, END_OPEN, ".xyz", ".pts")                    \
	X(gcode, UP_Z, END_OPEN, ".gcode", ".gco", ".nc", ".ngc") \
	X(3mf, UP_Z, END_MARKED, ".3mf")

/* These hand the file on to one of those, or to Assimp. */
#define FOR_EACH_READER(X)                                                                    \
	FOR_EACH_OWN_READER(X)                                                                \
	X(byu_or_gcode, UP_Y, END_OPEN, ".g")                                                 \
	X(foreign, UP_Y, END_MARKED, ".fbx", ".dae", ".zae", ".3ds", ".ac", ".ase", ".b3d",   \
	  ".dxf", ".ifc", ".iqm", ".lwo", ".lws", ".lxo", ".md2", ".md3", ".md5mesh", ".mdc", \
	  ".ms3d", ".ogex", ".q3o", ".sib", ".x", ".x3d", ".xgl", ".zgl")                     \
	X(foreign, UP_Z, END_MARKED, ".amf", ".cob", ".smd")

struct import;

#define X(name, ...) bool read_##name(struct import *import);
FOR_EACH_READER(X)
#undef X

struct format {
	bool (*read)(struct import *import);
	enum up_axis up;
	enum format_end end;
	const char *const *extensions; /* They end with NULL. */
};

/* By the name's extension. NULL if there is no such format. */
const struct format *format_of(const char *path);
/* Fails, and lists the extensions. `other` is one more to offer, or NULL. */
bool format_refuse(const char *path, const char *other, struct error *error);
