#include "geom/mounting.h"

#include "base/macros.h"

static struct vec2 turn_size(struct vec2 size, int turns)
{
	return turns % 2 ? (struct vec2){ size.y, size.x } : size;
}

struct vec2 mounting_upright_size(struct mounting mounting)
{
	return turn_size((struct vec2){ mounting.width, mounting.height }, mounting.turns);
}

struct mounted_area mounting_area(struct mounting mounting, struct vec2 picture)
{
	struct vec2 size = turn_size(picture, mounting.turns);
	double scale = fmin(mounting.width / size.x, mounting.height / size.y);
	int width = (int)fmax(round(size.x * scale), 1),
	    height = (int)fmax(round(size.y * scale), 1);

	return (struct mounted_area){ (mounting.width - width) / 2, (mounting.height - height) / 2,
				      width, height };
}

struct vec2 mounting_locate(struct mounting mounting, struct vec2 picture, struct vec2 fraction)
{
	struct mounted_area area = mounting_area(mounting, picture);
	struct vec2 at = { (fraction.x * mounting.width - area.left) / area.width,
			   (fraction.y * mounting.height - area.top) / area.height };

	for (int i = 0; i < mounting.turns; i++)
		at = (struct vec2){ at.y, 1 - at.x };
	return (struct vec2){ CLAMP(at.x, 0, 1) * picture.x, CLAMP(at.y, 0, 1) * picture.y };
}
