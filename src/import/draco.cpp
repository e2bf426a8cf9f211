#include "import/draco.h"

#include <cstdio>
#include <draco/compression/decode.h>
#include <exception>

struct draco_mesh {
	std::unique_ptr<draco::PointCloud> points;
	const draco::Mesh *faces; /* The same object, or null for a cloud. */
};

struct draco_mesh *draco_decode(const uint8_t *bytes, size_t size, struct draco_counts *counts,
				char *message, size_t message_size)
try {
	draco::DecoderBuffer buffer;

	buffer.Init(reinterpret_cast<const char *>(bytes), size);

	auto result = draco::Decoder().DecodePointCloudFromBuffer(&buffer);

	if (!result.ok()) {
		snprintf(message, message_size, "%s", result.status().error_msg());
		return nullptr;
	}

	auto *mesh = new draco_mesh{ std::move(result).value(), nullptr };

	mesh->faces = dynamic_cast<const draco::Mesh *>(mesh->points.get());
	*counts = { mesh->points->num_points(), mesh->faces ? mesh->faces->num_faces() : 0 };
	return mesh;
} catch (const std::exception &exception) {
	snprintf(message, message_size, "%s", exception.what());
	return nullptr;
}

void draco_destroy(struct draco_mesh *mesh)
{
	delete mesh;
}

void draco_read_indices(const struct draco_mesh *mesh, uint32_t *indices)
{
	for (draco::FaceIndex i(0); mesh->faces && i < mesh->faces->num_faces(); ++i) {
		for (draco::PointIndex corner : mesh->faces->face(i))
			*indices++ = corner.value();
	}
}

bool draco_describe(const struct draco_mesh *mesh, uint32_t id, enum scalar_type *type,
		    size_t *width)
{
	static const std::pair<draco::DataType, scalar_type> types[] = {
		{ draco::DT_INT8, SCALAR_INT8 },       { draco::DT_UINT8, SCALAR_UINT8 },
		{ draco::DT_INT16, SCALAR_INT16 },     { draco::DT_UINT16, SCALAR_UINT16 },
		{ draco::DT_INT32, SCALAR_INT32 },     { draco::DT_UINT32, SCALAR_UINT32 },
		{ draco::DT_FLOAT32, SCALAR_FLOAT32 },
	};
	const draco::PointAttribute *attribute = mesh->points->GetAttributeByUniqueId(id);

	for (const auto &[theirs, ours] : types) {
		if (attribute && attribute->data_type() == theirs) {
			*type = ours;
			*width = attribute->num_components();
			return static_cast<size_t>(attribute->byte_stride()) ==
			       *width * scalar_size(ours);
		}
	}
	return false;
}

void draco_read_attribute(const struct draco_mesh *mesh, uint32_t id, uint8_t *bytes)
{
	const draco::PointAttribute *attribute = mesh->points->GetAttributeByUniqueId(id);

	for (draco::PointIndex i(0); i < mesh->points->num_points(); ++i) {
		if (attribute->mapped_index(i).value() < attribute->size())
			attribute->GetMappedValue(i, bytes);
		bytes += attribute->byte_stride();
	}
}
