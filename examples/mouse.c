/* A micromouse for mms that keeps its left hand on the wall, for ever.
 *
 *     cc examples/mouse.c -o mouse
 *     labrider mouse examples/maze.txt --run ./mouse
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sends a command, and says whether the reply is the expected one. */
static int ask(const char *command, const char *expected) {
    char reply[32];
    puts(command);
    fflush(stdout);
    if (scanf("%31s", reply) != 1) exit(0);
    return strcmp(reply, expected) == 0;
}

int main(void) {
    fputs("Following the left wall\n", stderr);
    for (;;) {
        if (ask("wallLeft", "false")) ask("turnLeft", "ack");
        while (ask("wallFront", "true")) ask("turnRight", "ack");
        ask("moveForward", "ack");
    }
}
