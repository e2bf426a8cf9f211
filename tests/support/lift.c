#include "support/lift.h"

#include "support/imported.h"

void save_lift(void)
{
	struct bytes bytes = { 0 };

	BYTES_PUT(&bytes, 'f', 0, 0, 0, 1, 0, 0, 0, 1, 0, /* Times: */ 0, 2, /* Moves: */ 0, 0, 0,
		  0, 8, 0);
	save_bytes("lift.bin", &bytes);
	save_text("lift.gltf",
		  "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{"
		  "\"name\":\"car\",\"mesh\":0}],"
		  "\"meshes\":[{\"name\":\"Cube.001\",\"primitives\":[{\"attributes\":{"
		  "\"POSITION\":0}}]}],"
		  "\"buffers\":[{\"uri\":\"lift.bin\",\"byteLength\":68}],\"bufferViews\":[{"
		  "\"buffer\":0,\"byteLength\":68}],"
		  "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":"
		  "\"VEC3\"},"
		  "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":2,\"type\":"
		  "\"SCALAR\"},"
		  "{\"bufferView\":0,\"byteOffset\":44,\"componentType\":5126,\"count\":2,\"type\":"
		  "\"VEC3\"}],"
		  "\"animations\":[{\"name\":\"rise\",\"samplers\":[{\"input\":1,\"output\":2}],"
		  "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}"
		  "]}");
}
