/* A Farkle bot as a compiled program. It keeps the dice that score most, and banks from 350 on:
 *
 *   cc -O2 -o mybot clients/examples/program.c
 *   dicehall arena farkle exec:./mybot casual
 *
 * It needs so little of a state that it only searches the line. A larger bot should use a JSON
 * library. An entry of `legal` looks like {"action":{"type":"bank","hold":[0,3]},"points":150}.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The number that follows the first `key` in `text`, or 0. */
static long number_after(const char *text, const char *key) {
    const char *found = strstr(text, key);
    return found ? strtol(found + strlen(key), NULL, 10) : 0;
}

/* The action that begins with `opening` and has the most points, or NULL. */
static const char *best(const char *state, const char *opening) {
    const char *chosen = NULL;
    for (const char *at = strstr(state, opening); at; at = strstr(at + 1, opening))
        if (!chosen || number_after(at, "\"points\":") > number_after(chosen, "\"points\":"))
            chosen = at;
    return chosen;
}

int main(void) {
    static char state[1 << 16];
    while (fgets(state, sizeof state, stdin)) {
        const char *roll = best(state, "{\"type\":\"roll\"");
        const char *bank = best(state, "{\"type\":\"bank\"");
        long at_stake = number_after(state, "\"turn_points\":");
        const char *move = bank && at_stake + number_after(bank, "\"points\":") >= 350 ? bank : roll;
        if (move)
            printf("%.*s}\n", (int)strcspn(move, "}"), move);
        else
            puts("{\"error\":\"I play only Farkle.\"}");
        fflush(stdout); /* Without this, the answer would wait in a buffer. */
    }
    return 0;
}
