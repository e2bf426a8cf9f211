/* A small process that gives the console back if this one is killed outright. */
#pragma once

/* Forks, so call it while the process is small and has one thread, and ignore SIGPIPE. */
void keeper_start(void);
/* Names the virtual terminal to give back, or 0 for none. Does nothing if there is no keeper. */
void keeper_watch(int terminal);
