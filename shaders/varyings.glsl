/* What scene.vert hands to scene.frag. VARYING is `out` in the one and `in` in the other. */

#define LIT_AT_VERTICES (METHOD == FLAT || METHOD == GOURAUD)
/* The colour is not known at the vertices. */
#define COLORED_LATE (PATTERNED == 1 || TINTED == 1)

/* Multisampling shades a pixel's centre, where a sliver that misses it would give wild values. */
#define BOUNDED_VARYING centroid VARYING

/* A flat facet's corners have one colour, and a software driver gains by knowing it. */
#if METHOD == FLAT && SHAPE == TRIANGLE
#define COLOR_VARYING flat VARYING
#else
#define COLOR_VARYING BOUNDED_VARYING
#endif

VARYING vec3 v_position;
COLOR_VARYING vec3 v_color;

#if !LIT_AT_VERTICES
VARYING vec3 v_to_eye;
#endif
#if LIT_AT_VERTICES
COLOR_VARYING vec3 v_back_color;
#elif METHOD == DOT_PRODUCT
BOUNDED_VARYING vec4 v_cosines[(LIGHT_SLOTS + 1) / 2]; /* Two lights in each. */
#else
BOUNDED_VARYING vec3 v_normal; /* For an illuminated line, its tangent. */
#endif

#if PATTERNED
VARYING vec2 v_pattern; /* In pattern boxes from the reference point. */
#endif
#if COLORED_LATE && LIT_AT_VERTICES
BOUNDED_VARYING vec3 v_diffuse, v_specular, v_back_diffuse, v_back_specular;
#endif

/* llvmpipe reads a flat varying far faster than a uniform. */
#if METHOD == PBR
flat VARYING vec4 v_factors; /* Metal, roughness, the environment's strength and its last level. */
#endif
#if EMITS
flat VARYING vec3 v_emissive;
#endif
#if NORMAL_MAP || OCCLUSION_MAP || MASKED
flat VARYING vec4 v_strengths; /* Of the normal and occlusion maps; a mask's factor and cutoff. */
#endif
#if VERTEX_ALPHA
BOUNDED_VARYING float v_alpha;
#endif
#if TANGENTS
BOUNDED_VARYING vec4 v_tangent;
#endif
#if BASE_MAP
VARYING vec2 v_base_uv;
#endif
#if ROUGHNESS_MAP
VARYING vec2 v_roughness_uv;
#endif
#if NORMAL_MAP
VARYING vec2 v_normal_uv;
#endif
#if OCCLUSION_MAP
VARYING vec2 v_occlusion_uv;
#endif
#if EMISSIVE_MAP
VARYING vec2 v_emissive_uv;
#endif

#if METHOD == FAKE_PHONG
BOUNDED_VARYING vec3 v_j, v_k, v_back_j, v_back_k;
#endif

#if SHAPE == RIBBON || SHAPE == SPRITE
flat VARYING vec4 v_stroke; /* In pixels: where it starts, and the unit vector along it. */
flat VARYING vec2 v_run;    /* Its length, and how far its polyline had come. */
#endif
