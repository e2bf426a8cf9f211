/* What the parts of the fake machine share. */
#pragma once

#include "base/macros.h"
#include "fake/fake.h"

/* Defines what the program gets for a call; real_NAME is the original. See mk/tests.mk. */
#define WRAP(type, name, ...)                                   \
	type real_##name(__VA_ARGS__) __asm__("__real_" #name); \
	type fake_##name(__VA_ARGS__) __asm__("__wrap_" #name); \
	type fake_##name(__VA_ARGS__)
#define UNUSED __attribute__((unused))

#define TILED_MODIFIER 0x0100000000000001

/* An open card. */
struct fake_file {
	int fd; /* 0 if this is free. */
	int card;
	bool is_dead, is_master, was_master, is_atomic;
	struct fake_event {
		uint32_t crtc, sequence;
		void *context;
	} events[16];
	size_t event_count;
};

struct fake_buffer {
	uint32_t *pixels; /* NULL if this is free. */
	uint32_t handle, width, height, stride;
	uint64_t modifier;
};

/* Notes the misuse unless `holds`, and returns that. */
bool fake_require(bool holds, const char *rule);
/* A descriptor that is readable between a ring and a hush. */
int bell_create(void);
void bell_ring(int fd);
void bell_hush(int fd);

void clock_reset(void);
/* The display thread is the one that polls this; -1 once it has ended. */
void clock_watch(int fd);
void udev_announce(const char *action);

/* NULL if it is no card. */
struct fake_file *file_find(int fd);
struct fake_file *file_of_master(int card);
/* Sets errno, and returns it negated. */
int refuse(int cause);
/* 0 if the file may change the screen. */
int refuse_unless_master(const struct fake_file *file);

struct fake_buffer *buffer_create(uint32_t width, uint32_t height, uint64_t modifier);
struct fake_buffer *buffer_find(uint32_t handle);
void buffer_destroy(struct fake_buffer *buffer);
/* NULL if there is no such framebuffer. */
struct fake_buffer *framebuffer_find(uint32_t id);

void kms_reset(int card);
void kms_forget_framebuffer(uint32_t id);
void kms_forget_file(const struct fake_file *file);
/* Leaves on the screens what is not the program's picture. */
void kms_scramble(int card, bool by_other_master);
uint64_t kms_next_flip_us(void);
void kms_complete_flips(void);

void seat_reset(void);
/* Each returns -1 for what is not the seat's. */
int seat_open(const char *path);
int seat_ioctl(int fd, unsigned long request, void *argument);
void seat_close(int fd);
