/* Prints the verdict, the count and the notices of a puzzle's text, and then what was said of it. */
#include <stdio.h>

#include "ninefold.h"

int main(int count, char **arguments) {
    const char *puzzle = arguments[count - 1];
    char text[512];
    uint64_t solutions;
    int counted = ninefold_count_text(puzzle, 2, 0, &solutions, NULL, 0);
    printf("%d ", ninefold_solve_text(puzzle, 0, NULL, 0));
    printf("%d ", counted < 0 ? counted : (int)solutions);
    printf("%d\n", ninefold_notices_text(puzzle, text, sizeof text));
    return fputs(text, stdout) < 0;
}
