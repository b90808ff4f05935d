/* The tests' oracle: a plain recursive solver that shares nothing with ninefold.
 *
 * Reads lines "LIMIT MASK1 ... MASK81", where bit d - 1 of a mask allows the digit d in its cell.
 * Answers each with "COUNT DIGITS": the solutions up to the limit, and the last one found.
 */
#include <stdio.h>
#include <string.h>

static unsigned allowed[81], rows[9], columns[9], boxes[9];
static char digits[82], solution[82];
static long found, limit;

static int box_of(int cell) {
    return cell / 27 * 3 + cell % 9 / 3;
}

static unsigned options(int cell) {
    return allowed[cell] & ~(rows[cell / 9] | columns[cell % 9] | boxes[box_of(cell)]);
}

static void toggle(int cell, unsigned bit) {
    rows[cell / 9] ^= bit;
    columns[cell % 9] ^= bit;
    boxes[box_of(cell)] ^= bit;
}

static void search(void) {
    int best = -1, fewest = 10;
    for (int cell = 0; cell < 81 && fewest > 1; cell++) {
        if (digits[cell] == '0' && __builtin_popcount(options(cell)) < fewest) {
            best = cell;
            fewest = __builtin_popcount(options(cell));
        }
    }
    if (best < 0) {
        found++;
        memcpy(solution, digits, 81);
        return;
    }
    for (int digit = 0; digit < 9 && found < limit; digit++) {
        if (options(best) >> digit & 1) {
            digits[best] = (char)('1' + digit);
            toggle(best, 1u << digit);
            search();
            toggle(best, 1u << digit);
            digits[best] = '0';
        }
    }
}

int main(void) {
    while (scanf("%ld", &limit) == 1) {
        for (int cell = 0; cell < 81; cell++) {
            if (scanf("%u", &allowed[cell]) != 1) {
                return 1;
            }
        }
        memset(digits, '0', 81);
        memset(solution, '0', 81);
        found = 0;
        search();
        printf("%ld %s\n", found, solution);
        fflush(stdout);
    }
    return 0;
}
