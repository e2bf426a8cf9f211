/* INQUIRE TEXT EXTENT. Every type of workstation has the same fonts. */
#include "geom/text.h"
#include "phigs/fortran/fortran.h"
#include "phigs/state.h"
#include "phigs/station/station.h"

static Pint measure(const struct text *text, Prect *rect, Ppoint *offset)
{
	if (ANY_NULL(text->characters, rect, offset))
		return PE_NULL_POINTER;
	if (!text_font_exists(text->font))
		return PE_BAD_FONT;
	if ((unsigned)text->path > PPATH_DOWN || (unsigned)text->horizontal > PHOR_RIGHT ||
	    (unsigned)text->vertical > PVERT_BOTTOM)
		return PE_ENUM_TYPE_INVAL;
	if (!isfinite(text->height + text->expansion + text->spacing))
		return PE_NOT_FINITE;

	struct text_extent extent = text_measure(text);

	*rect = (Prect){ { (Pfloat)extent.min.x, (Pfloat)extent.min.y },
			 { (Pfloat)extent.max.x, (Pfloat)extent.max.y } };
	*offset = (Ppoint){ (Pfloat)extent.next.x, (Pfloat)extent.next.y };
	return 0;
}

void pinq_text_extent(Pint ws_type, Pint text_font, Pfloat char_expan, Pfloat char_space,
		      Pfloat char_ht, Ptext_path text_path, Phor_text_align hor_text_align,
		      Pvert_text_align ver_text_align, const char *text, Pint *error, Prect *rect,
		      Ppoint *offset)
{
	struct text asked = { text,
			      text ? strlen(text) : 0,
			      text_font,
			      (Pint)text_path,
			      (Pint)hor_text_align,
			      (Pint)ver_text_align,
			      char_ht,
			      char_expan,
			      char_space };

	TYPE_INQUIRY(error, ws_type, measure(&asked, rect, offset));
}

FORTRAN(pqtxx, const Pint *ws_type, const Pint *font, const Pfloat *expansion,
	const Pfloat *spacing, const Pfloat *height, const Pint *path, const Pint *horizontal,
	const Pint *vertical, const char *text, Pint *error, Pfloat x[2], Pfloat y[2],
	Pfloat *next_x, Pfloat *next_y, size_t length)
{
	struct text asked = { text,	 length,  *font,      *path,   *horizontal,
			      *vertical, *height, *expansion, *spacing };
	Prect rect = { 0 };
	Ppoint next = { 0 };

	TYPE_INQUIRY(error, *ws_type, measure(&asked, &rect, &next));
	x[0] = rect.p.x;
	x[1] = rect.q.x;
	y[0] = rect.p.y;
	y[1] = rect.q.y;
	*next_x = next.x;
	*next_y = next.y;
}

FORTRAN(pqtxxs, const Pint *ws_type, const Pint *font, const Pfloat *expansion,
	const Pfloat *spacing, const Pfloat *height, const Pint *path, const Pint *horizontal,
	const Pint *vertical, const Pint *used, const char *text, Pint *error, Pfloat x[2],
	Pfloat y[2], Pfloat *next_x, Pfloat *next_y, size_t length)
{
	pqtxx_(ws_type, font, expansion, spacing, height, path, horizontal, vertical, text, error,
	       x, y, next_x, next_y, fortran_used(*used, length));
}
