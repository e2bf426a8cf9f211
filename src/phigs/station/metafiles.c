/* No type of workstation writes or reads a metafile, so these give the errors that say so. */
#include "phigs/fortran/fortran.h"
#include "phigs/station/station.h"

/* Above this, an item is a program's own. */
#define LAST_STANDARD_ITEM 100

void pwrite_item(Pint ws, Pint item_type, Pint size, const Pitem_data *item_data)
{
	(void)item_type, (void)size, (void)item_data;
	STATION_CALL(Pfn_write_item, ws, PE_WS_NOT_MO);
}

FORTRAN(pwitm, const Pint *ws, const Pint *type)
{
	pwrite_item(*ws, *type, 0, NULL);
}

/* Type 0 is the end of a metafile. */
void pget_item_type(Pint ws, Pint *item_type, Pint *size)
{
	(void)(GIVE(item_type, 0) | GIVE(size, 0));
	STATION_CALL(Pfn_get_item_type, ws, PE_WS_NOT_MI);
}

void pread_item(Pint ws, Pint room, Pitem_data *item_data)
{
	(void)room, (void)item_data;
	STATION_CALL(Pfn_read_item, ws, PE_WS_NOT_MI);
}

FORTRAN(prditm, const Pint *ws)
{
	pread_item(*ws, 0, NULL);
}

void pinterpret_item(Pint type, Pint size, const Pitem_data *item_data)
{
	(void)size, (void)item_data;
	PHIGS_CALL(Pfn_interpret_item, NEEDS_OPEN,
		   type > LAST_STANDARD_ITEM ? PE_USER_ITEM : PE_BAD_ITEM_TYPE);
}

FORTRAN(piitm, const Pint *type)
{
	pinterpret_item(*type, 0, NULL);
}
