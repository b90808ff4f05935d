/* ninefold: a fast 9x9 sudoku engine. MIT licence.
 *
 * Every function may be called from any thread, and needs up to 512 KiB of its stack. A result
 * may be written over the board that it came from. A function that rejects its arguments writes
 * nothing.
 */
#ifndef NINEFOLD_H
#define NINEFOLD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The cells row by row: the numbers 1 to 9 (not characters), and 0 for a blank. */
typedef struct {
    uint8_t cells[81];
} ninefold_board;

/* Verdicts. */
enum {
    NINEFOLD_NO_SOLUTION = 0,
    NINEFOLD_UNIQUE = 1,
    NINEFOLD_MULTIPLE = 2
};

/* Every error is negative. */
enum {
    NINEFOLD_OK = 0,
    NINEFOLD_ERROR_NULL = -1,        /* a pointer that is needed is null */
    NINEFOLD_ERROR_CELL = -2,        /* a cell is above 9 */
    NINEFOLD_ERROR_INSTRUCTION = -3, /* the instructions cannot be read */
    NINEFOLD_ERROR_RANGE = -4,       /* a count is too large */
    NINEFOLD_ERROR_INTERNAL = -5     /* a bug in ninefold */
};

/* Returns the verdict, or an error. `solution` may be null; otherwise it gets the solution if
 * that is unique, and blanks if not. */
int ninefold_solve(const ninefold_board *board, ninefold_board *solution);

/* Solves `count` boards, many times faster than one by one. `verdicts` gets a verdict for each,
 * and `solutions`, unless it is null, a board for each as above. */
int ninefold_solve_batch(const ninefold_board *boards, size_t count, uint8_t *verdicts,
                         ninefold_board *solutions);

/* `count` gets the number of solutions, or `limit` if there are that many or more. */
int ninefold_count(const ninefold_board *board, uint64_t limit, uint64_t *count);

/* Applies the instructions of `ninefold transform`, such as "1 1 3 4 1". */
int ninefold_transform(const ninefold_board *board, const char *instructions,
                       ninefold_board *result);

/* Writes `count` puzzles of a seed, from number `first` on: those of `ninefold generate`. */
int ninefold_generate(uint64_t seed, uint64_t first, size_t count, ninefold_board *puzzles);

/* What an error means. The text is static. */
const char *ninefold_error_message(int error);

#ifdef __cplusplus
}
#endif

#endif
