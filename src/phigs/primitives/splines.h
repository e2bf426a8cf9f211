/*
 * Curves and surfaces as records. A curve's integers are its rationality, its order, and its
 * numbers of knots and of points. Its reals are the limits of its parameter, the knots and the
 * points. A surface has the rationality, those three numbers for u and for v, the knots of each,
 * and the points. If it is trimmed, the number of loops follows; for each, the number of its
 * curves; and for each of those, its visibility, its approximation's type and value, and the curve.
 */
#pragma once

#include "geom/nurbs.h"
#include "phigs/primitives/primitives.h"

struct trimming {
	Pint visible;
	struct approximation approximation;
	struct nurbs curve;
};

/* What these read is fit to use only if they return 0. The order may be over NURBS_MAX_ORDER. */
Pint read_curve(struct reader *reader, int dimensions, struct nurbs *curve);
Pint read_surface(struct reader *reader, struct nurbs *surface, Pint *loop_count);
Pint read_trimming(struct reader *reader, struct trimming *trimming);

static inline size_t control_reals(const struct nurbs *nurbs)
{
	return (size_t)nurbs->u.count * (size_t)MAX(nurbs->v.count, 1) *
	       (size_t)(nurbs->dimensions + nurbs->rational);
}

void curve_expand(const struct record *record, const struct expansion *expansion);
void surface_expand(const struct record *record, const struct expansion *expansion);
bool curve_follows_view(const struct aspects *aspects);
bool surface_follows_view(const struct aspects *aspects);
