#include "import/gltf/draco-module.h"

#include <cstdio>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/compression/point_cloud/point_cloud_kd_tree_decoder.h>
#include <draco/compression/point_cloud/point_cloud_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <stdexcept>

struct draco_mesh {
	std::unique_ptr<draco::PointCloud> points;
	const draco::Mesh *faces; /* The same object, or null for a cloud. */
};

namespace
{

void ask(const draco_job &job, uint64_t size)
{
	if (!job.may_fill(job.context, size))
		throw std::length_error("it is too large");
}

void check(const draco::Status &status)
{
	if (!status.ok())
		throw std::runtime_error(status.error_msg());
}

/* The library allocates whatever the data asks for, so each stage waits for leave. */
template <typename Decoder> struct Asking : Decoder {
	const draco_job *job = nullptr;

	bool DecodeAllAttributes() override
	{
		const draco::PointCloud &cloud = *this->point_cloud();

		/* As integers, which they are at first. */
		for (int32_t i = 0; i < cloud.num_attributes(); i++)
			ask(*job, sizeof(int32_t) * uint64_t{ cloud.num_points() } *
					  cloud.attribute(i)->num_components());
		return Decoder::DecodeAllAttributes();
	}
};

/* The only method that can make more triangles than there are bytes. */
struct AskingEdgebreaker : Asking<draco::MeshEdgebreakerDecoder> {
	bool DecodeConnectivity() override
	{
		draco::DecoderBuffer ahead = *buffer();
		uint32_t triangles = 0;
		uint8_t seamed_attributes = 0;

		/* One or two counts of vertices come first. */
		for (int i = bitstream_version() < DRACO_BITSTREAM_VERSION(2, 2) ? 3 : 2; i > 0;
		     i--) {
			if (!(bitstream_version() < DRACO_BITSTREAM_VERSION(2, 0)
				      ? ahead.Decode(&triangles)
				      : draco::DecodeVarint(&triangles, &ahead)))
				return false;
		}
		ahead.Decode(&seamed_attributes);
		ask(*job, 3 * sizeof(uint32_t) * uint64_t{ triangles } * (1U + seamed_attributes));
		return MeshEdgebreakerDecoder::DecodeConnectivity();
	}
};

template <typename Decoder, typename Shape>
std::unique_ptr<draco::PointCloud> decode_as(const draco_job &job, draco::DecoderBuffer buffer)
{
	auto shape = std::make_unique<Shape>();
	Decoder decoder;

	decoder.job = &job;
	check(decoder.Decode(draco::DecoderOptions(), &buffer, shape.get()));
	return shape;
}

std::unique_ptr<draco::PointCloud> decode(const draco_job &job)
{
	using namespace draco;
	static constexpr decltype(&decode_as<AskingEdgebreaker, Mesh>) by_type_and_method[2][2] = {
		{ decode_as<Asking<PointCloudSequentialDecoder>, PointCloud>,
		  decode_as<Asking<PointCloudKdTreeDecoder>, PointCloud> },
		{ decode_as<Asking<MeshSequentialDecoder>, Mesh>,
		  decode_as<AskingEdgebreaker, Mesh> },
	};
	DecoderBuffer buffer;
	DracoHeader header;

	buffer.Init(reinterpret_cast<const char *>(job.bytes), job.size);

	DecoderBuffer ahead = buffer;

	check(PointCloudDecoder::DecodeHeader(&ahead, &header));
	if (header.encoder_type > 1 || header.encoder_method > 1)
		throw std::runtime_error("its method is unknown");
	return by_type_and_method[header.encoder_type][header.encoder_method](job, buffer);
}

} // namespace

struct draco_mesh *draco_decode(struct draco_job *job)
try {
	auto *mesh = new draco_mesh{ decode(*job), nullptr };

	mesh->faces = dynamic_cast<const draco::Mesh *>(mesh->points.get());
	job->counts = { mesh->points->num_points(), mesh->faces ? mesh->faces->num_faces() : 0 };
	return mesh;
} catch (const std::exception &exception) {
	snprintf(job->fault, sizeof(job->fault), "%s", exception.what());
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
