/* The viewer's live view and playlist inside a test. Time passes only for the watched files. */
#pragma once

#include "viewer/playing/playlist.h"

/* Unless the arguments give a size. */
#define BOOTH_WIDTH 96
#define BOOTH_HEIGHT 64

struct booth {
	char line[256], *words[16];
	struct options options;
	struct live_view live;
	struct playlist *playlist;
	int wake_fd, real_log;
};

/* `arguments` are the viewer's, with single spaces between. The log is kept until it closes. */
struct booth *booth_open(const char *arguments);
void booth_close(struct booth *booth);

/* Lets the watched files be left alone for so long, and does all the work that follows. */
void booth_wait(struct booth *booth, double seconds);
void booth_act(struct booth *booth, struct action action);

/* The caller frees the pixels. */
struct image booth_picture(struct booth *booth);
/* 'r', 'g' or 'b' for the colour in the middle of the model's area, or '-' for any other. */
char booth_color(struct booth *booth);
/* How many lines of the log hold the text. */
int booth_logged(const char *text);

/* An OBJ square of that colour, as its lower triangle and then its upper one. */
const char *square_obj(char color);
