#include "support/draft.h"

#include <stdio.h>

#include "base/png.h"
#include "support/test.h"

static struct {
	struct bytes data, views, accessors;
	int view_count;
} draft;

PRINTF_LIKE(2, 0) static void print_list(struct bytes *json, const char *format, va_list values)
{
	char *text = NULL;

	assert_true(vasprintf(&text, format, values) >= 0);
	bytes_print(json, "%s", text);
	free(text);
}

void draft_view_json(const char *format, ...)
{
	va_list values;

	bytes_print(&draft.views, "%s{", draft.view_count++ > 0 ? "," : "");
	va_start(values, format);
	print_list(&draft.views, format, values);
	va_end(values);
	bytes_print(&draft.views, "}");
}

void draft_accessor_json(const char *format, ...)
{
	va_list values;

	bytes_print(&draft.accessors, "%s{", draft.accessors.data.count > 0 ? "," : "");
	va_start(values, format);
	print_list(&draft.accessors, format, values);
	va_end(values);
	bytes_print(&draft.accessors, "}");
}

static void pad(struct bytes *bytes, uint8_t with)
{
	while (bytes->data.count % 4 != 0)
		ARRAY_PUSH(&bytes->data, with);
}

void draft_view(const void *bytes, size_t size)
{
	draft_view_json("'buffer':0,'byteOffset':%zu,'byteLength':%zu", draft.data.data.count,
			size);
	ARRAY_APPEND(&draft.data.data, bytes, size);
	pad(&draft.data, 0);
}

void draft_accessor(char number, const char *type, const double *values, size_t count)
{
	size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
	int code = number == 'b' ? 5121 : number == 'h' ? 5123 : number == 'i' ? 5125 : 5126;
	struct bytes bytes = { 0 };

	bytes_put(&bytes, number, values, count);
	draft_accessor_json("'bufferView':%d,'componentType':%d,'type':'%s','count':%zu",
			    draft.view_count, code, type, count / width);
	draft_view(bytes.data.items, bytes.data.count);
	ARRAY_FINISH(&bytes.data);
}

void draft_triangle(void)
{
	DRAFT_ACCESSOR('f', "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

struct bytes bytes_of_file(const char *name)
{
	struct bytes bytes = { 0 };
	FILE *file = fopen(name, "rbe");

	assert_non_null(file);
	for (int byte; (byte = fgetc(file)) != EOF;)
		ARRAY_PUSH(&bytes.data, (uint8_t)byte);
	fclose(file);
	return bytes;
}

void draft_png(int width, int height, struct rgba8 color)
{
	size_t count = (size_t)width * (size_t)height;
	struct image image = { width, height, alloc_array(count, sizeof(color)) };
	struct error error;

	for (size_t i = 0; i < count; i++)
		image.pixels[i] = color;
	assert_true(png_write(&image, "draft.png", &error));
	free(image.pixels);

	struct bytes png = bytes_of_file("draft.png");

	draft_view(png.data.items, png.data.count);
	ARRAY_FINISH(&png.data);
}

static void add_chunk(struct bytes *file, const char type[4], struct bytes *chunk)
{
	BYTES_PUT(file, 'i', (double)chunk->data.count);
	ARRAY_APPEND(&file->data, type, 4);
	ARRAY_APPEND(&file->data, chunk->data.items, chunk->data.count);
	ARRAY_FINISH(&chunk->data);
}

static void add_list(struct bytes *json, const char *name, struct bytes *list)
{
	bytes_print(json, ",'%s':[", name);
	ARRAY_APPEND(&json->data, list->data.items, list->data.count);
	bytes_print(json, "]");
	ARRAY_FINISH(&list->data);
}

const char *draft_save(const char *format, ...)
{
	struct bytes json = { 0 }, file = { 0 };
	va_list values;

	bytes_print(&json, "{");
	va_start(values, format);
	print_list(&json, format, values);
	va_end(values);
	add_list(&json, "bufferViews", &draft.views);
	add_list(&json, "accessors", &draft.accessors);
	bytes_print(&json, ",'buffers':[{'byteLength':%zu},{'byteLength':9999}],",
		    draft.data.data.count);
	bytes_print(&json, "'asset':{'version':'2.0'}}");
	ARRAY_FOR_EACH (byte, &json.data)
		*byte = *byte == '\'' ? '"' : *byte;
	pad(&json, ' ');

	bytes_print(&file, "glTF");
	BYTES_PUT(&file, 'i', 2, (double)(28 + json.data.count + draft.data.data.count));
	add_chunk(&file, "JSON", &json);
	add_chunk(&file, "BIN", &draft.data);
	draft.view_count = 0;
	return save_bytes("a.glb", &file);
}
