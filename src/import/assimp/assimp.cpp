/* vitrine-assimp FILE [still]: writes a model as a GLB. foreign.c runs it under limits. */
#include <assimp/DefaultIOSystem.h>
#include <assimp/Exporter.hpp>
#include <assimp/GltfMaterial.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <stdexcept>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/srgb.h"
#include "import/assimp/foreign.h"
#include "import/up-axis.h"

namespace
{

struct RegularFiles : Assimp::DefaultIOSystem {
	bool Exists(const char *path) const override
	{
		struct stat status;

		return stat(path, &status) == 0 && S_ISREG(status.st_mode);
	}

	Assimp::IOStream *Open(const char *path, const char *mode) override
	{
		return mode[0] == 'r' && Exists(path) ? DefaultIOSystem::Open(path, mode) : nullptr;
	}
};

/* FBX says which way is up. For other formats Assimp has turned the root, which is undone here. */
up_axis take_up_axis(aiScene &scene)
{
	int32_t axis = 1, sign = 1;

	if (scene.mMetaData && scene.mMetaData->Get("UpAxis", axis) && axis >= 0 && axis < 3) {
		scene.mMetaData->Get("UpAxisSign", sign);
		return up_axis((sign < 0 ? UP_MINUS_X : UP_X) + axis);
	}

	aiMatrix4x4 &root = scene.mRootNode->mTransformation;
	const aiMatrix4x4 back(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1);
	aiMatrix4x4 scaling;

	if (!(root.a1 > 0) ||
	    !(back * root)
		     .Equal(aiMatrix4x4::Scaling(aiVector3D(root.a1), scaling), root.a1 * 1e-5F))
		return UP_UNSAID;
	root = scaling;
	return UP_Z;
}

aiString to_uri(const aiString &path)
{
	std::string uri;

	for (const char *at = path.data; *at; at++) {
		char escaped[4];

		snprintf(escaped, sizeof(escaped), "%%%02X", (unsigned char)*at);
		if (*at == '%' || *at == ':' || *at & 0x80 || (*at == '/' && at == path.data))
			uri += escaped;
		else
			uri += *at;
	}
	return aiString(uri);
}

bool copy_texture(const aiScene &scene, const aiMaterial &from, aiTextureType type, aiMaterial &to,
		  aiTextureType role)
{
	aiString path;
	unsigned set = 0;
	aiTextureMapMode modes[3] = {};

	if (from.GetTexture(type, 0, &path, nullptr, &set, nullptr, nullptr, modes) != AI_SUCCESS ||
	    path.length == 0 || path.data[0] == '$')
		return false;
	if (!scene.GetEmbeddedTexture(path.data))
		path = to_uri(path);
	to.AddProperty(&path, AI_MATKEY_TEXTURE(role, 0));
	to.AddProperty(reinterpret_cast<int *>(&modes[0]), 1, AI_MATKEY_MAPPINGMODE_U(role, 0));
	to.AddProperty(reinterpret_cast<int *>(&modes[1]), 1, AI_MATKEY_MAPPINGMODE_V(role, 0));
	return true;
}

template <typename Color> Color to_linear(Color color)
{
	for (unsigned i = 0; i < 3; i++)
		color[i] = float(srgb_decode(std::fmin(std::fmax(color[i], 0.0F), 1.0F)));
	return color;
}

template <typename Value>
Value get_or(const aiMaterial &material, const char *key, unsigned type, unsigned index,
	     Value otherwise)
{
	material.Get(key, type, index, otherwise);
	return otherwise;
}

/* An opacity of 0 comes from exporters that have it backwards, not from authors. */
void set_base(const aiScene &scene, const aiMaterial &from, aiMaterial &to)
{
	aiColor4D color = get_or(from, AI_MATKEY_BASE_COLOR,
				 get_or(from, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(0.8F)));
	float opacity = get_or(from, AI_MATKEY_OPACITY, 1.0F);
	bool mapped =
		copy_texture(scene, from, aiTextureType_BASE_COLOR, to, aiTextureType_DIFFUSE) ||
		copy_texture(scene, from, aiTextureType_DIFFUSE, to, aiTextureType_DIFFUSE);

	color = mapped ? aiColor4D(1) : to_linear(color);
	color.a = opacity > 0 && opacity < 1 ? opacity : 1;
	to.AddProperty(&color, 1, AI_MATKEY_BASE_COLOR);
	if (color.a < 1 || (mapped && from.GetTextureCount(aiTextureType_OPACITY) > 0)) {
		const aiString blend("BLEND");

		to.AddProperty(&blend, AI_MATKEY_GLTF_ALPHAMODE);
	}
}

/* The exporter would copy display colours as linear ones, and make every surface a metal. */
aiMaterial *restate(const aiScene &scene, const aiMaterial &from)
{
	auto *to = new aiMaterial;
	float power = get_or(from, AI_MATKEY_SHININESS, 0.0F);
	float roughness = power > 1 ? std::pow(2 / (power + 2), 0.25F) : 0.7F;
	float metallic = get_or(from, AI_MATKEY_METALLIC_FACTOR, 0.0F);
	aiColor3D glow = to_linear(get_or(from, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0)));
	int two_sided = 1;

	set_base(scene, from, *to);
	copy_texture(scene, from, aiTextureType_NORMALS, *to, aiTextureType_NORMALS);
	/* In the classic model, the image tints what a surface emits as well. */
	if (!copy_texture(scene, from, aiTextureType_EMISSIVE, *to, aiTextureType_EMISSIVE) &&
	    !glow.IsBlack())
		copy_texture(scene, from, aiTextureType_DIFFUSE, *to, aiTextureType_EMISSIVE);
	to->AddProperty(&roughness, 1, AI_MATKEY_ROUGHNESS_FACTOR);
	to->AddProperty(&metallic, 1, AI_MATKEY_METALLIC_FACTOR);
	to->AddProperty(&glow, 1, AI_MATKEY_COLOR_EMISSIVE);
	to->AddProperty(&two_sided, 1, AI_MATKEY_TWOSIDED);
	return to;
}

void restate(aiScene &scene)
{
	/* Their strengths are in no unit that glTF knows. */
	scene.mNumLights = 0;
	for (unsigned i = 0; i < scene.mNumMaterials; i++)
		scene.mMaterials[i] = restate(scene, *scene.mMaterials[i]);
	for (unsigned i = 0; i < scene.mNumMeshes; i++) {
		aiMesh &mesh = *scene.mMeshes[i];

		/* The nodes have the names that authors gave. */
		mesh.mName = aiString("<mesh>");
		for (unsigned &components : mesh.mNumUVComponents)
			components = components > 0 ? 2 : 0;
		for (unsigned vertex = 0; mesh.mColors[0] && vertex < mesh.mNumVertices; vertex++)
			mesh.mColors[0][vertex] = to_linear(mesh.mColors[0][vertex]);
	}
}

void freeze(aiScene &scene)
{
	scene.mNumAnimations = 0;
	for (unsigned i = 0; i < scene.mNumMeshes; i++)
		scene.mMeshes[i]->mNumBones = scene.mMeshes[i]->mNumAnimMeshes = 0;
}

up_axis convert(const char *path, bool still, FILE *output)
{
	Assimp::Importer importer;
	Assimp::Exporter exporter;

	importer.SetIOHandler(new RegularFiles);
	importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
	importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
	if (!importer.ReadFile(path, (still ? 0 : unsigned(aiProcess_ValidateDataStructure)) |
					     aiProcess_Triangulate | aiProcess_SortByPType |
					     aiProcess_GenUVCoords | aiProcess_TransformUVCoords |
					     aiProcess_LimitBoneWeights))
		throw std::runtime_error(importer.GetErrorString());

	aiScene &scene = *importer.GetOrphanedScene();
	up_axis up = take_up_axis(scene);

	if (scene.mNumMeshes == 0)
		throw std::runtime_error("there is no geometry in the file");
	restate(scene);
	if (still)
		freeze(scene);

	const aiExportDataBlob *blob = exporter.ExportToBlob(&scene, "glb2");

	if (!blob)
		throw std::runtime_error(exporter.GetErrorString());
	if (fwrite(blob->data, 1, blob->size, output) != blob->size || fflush(output) != 0)
		throw std::bad_alloc();
	return up;
}

/* A small machine runs out of memory before the limit is reached, and the viewer must survive. */
void volunteer_for_oom_killer()
{
	if (FILE *score = fopen("/proc/self/oom_score_adj", "w")) {
		fputs("1000", score);
		fclose(score);
	}
}

} // namespace

int main(int count, char **words)
{
	if (count < 2) {
		fputs("vitrine runs this program to read some types of file.\n", stderr);
		return 2;
	}

	/* Some of Assimp's readers print. */
	FILE *output = fdopen(dup(STDOUT_FILENO), "wb");
	int report = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY);

	dup2(nowhere, STDOUT_FILENO);
	dup2(nowhere, STDERR_FILENO);
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	volunteer_for_oom_killer();
	while (getchar() != EOF)
		continue;
	try {
		dprintf(report, FOREIGN_DONE "%d\n", convert(words[1], count > 2, output));
	} catch (const std::exception &fault) {
		dprintf(report, "%s\n", fault.what());
		_exit(1);
	}
	_exit(0);
}
