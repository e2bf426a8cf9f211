#include "support/finishes.h"

#include "support/sketch.h"

struct finish *finish_of(struct mesh *mesh)
{
	if (!mesh->finish)
		mesh->finish = finish_create();
	return mesh->finish;
}

struct mesh *with_uvs(struct mesh *mesh, float extent)
{
	FILL(mesh, uvs[0], { 0, extent }, { extent, extent }, { extent, 0 }, { 0, 0 });
	return mesh;
}

struct texture *add_texture(struct mesh *mesh, enum texture_role role, int width, int height,
			    const struct rgba8 *pixels)
{
	struct texture *texture = &finish_of(mesh)->textures[role];

	texture->bitmap = bitmap_create();
	texture->bitmap->image = (struct image){
		width, height, alloc_copy(pixels, (size_t)width * (size_t)height, sizeof(*pixels))
	};
	return texture;
}
