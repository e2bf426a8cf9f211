#include "ws/sleep.h"

#include "base/macros.h"

static bool is_at_night(struct night night, time_t wall)
{
	struct tm local = { 0 };

	localtime_r(&wall, &local);

	int minute = local.tm_hour * 60 + local.tm_min;

	if (night.begin <= night.end)
		return minute >= night.begin && minute < night.end;
	return minute >= night.begin || minute < night.end;
}

time_t sleep_set_time(struct sleep *sleep, time_t wall, uint64_t now_us)
{
	bool was_day = sleep->has_begun && !sleep->is_night;
	time_t change = wall - wall % 60;

	tzset();
	sleep->has_begun = true;
	sleep->is_night = is_at_night(sleep->night, wall);
	if (!was_day)
		sleep->day_began_us = now_us;
	/* Each minute is asked in turn, since daylight saving skips some and repeats others. */
	for (int i = 0; i < MINUTES_IN_DAY && is_at_night(sleep->night, change) == sleep->is_night;
	     i++)
		change += 60;
	return change;
}

uint64_t sleep_due_us(const struct sleep *sleep)
{
	if (!sleep->is_night)
		return sleep->after_us ? MAX(sleep->day_began_us, sleep->input_us) + sleep->after_us
				       : UINT64_MAX;
	if (!sleep->input_us)
		return 0;
	return sleep->input_us + (sleep->after_us ? sleep->after_us : SLEEP_NIGHT_WAKE_US);
}
