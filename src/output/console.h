/*
 * The text console under the picture, of which a process has one. A signal that would kill the
 * process gives it back first; for SIGKILL there is the keeper.
 */
#pragma once

#include <stdbool.h>

enum console_news {
	CONSOLE_NO_NEWS,
	CONSOLE_LEAVING, /* A switch to another terminal waits for console_let_go(). */
	CONSOLE_BACK,
};

/*
 * Stops the console drawing, and has switches announced, by the signals SIGRTMAX-8 and SIGRTMAX-9
 * to this thread. False if it is not ours to take.
 */
bool console_take(void);
/* Keeps keys from a console that was taken. That ends Ctrl+C too: have another way to quit. */
void console_mute(void);
void console_give_back(void);

/* Readable when there is news. -1 if no console was taken. */
int console_news_fd(void);
enum console_news console_read_news(void);
void console_let_go(void);
/* Asks for another terminal, as Ctrl+Alt+Fn does on a console that is not muted. */
void console_switch_to(int number);

/* Gives back a terminal that a killed process had taken. */
void console_reset(int number);
