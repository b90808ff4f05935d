/* ninefold: a fast sudoku engine. MIT licence.
 *
 * Every function may be called from any thread, and needs up to 512 KiB of its stack. A result
 * may be written over the board that it came from. A function that rejects its arguments writes
 * nothing, but for the cause where it has room for text.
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
    NINEFOLD_ERROR_CELL = -2,        /* a cell is above 9, or its marks are above 0x1ff */
    NINEFOLD_ERROR_INSTRUCTION = -3, /* the instructions cannot be read */
    NINEFOLD_ERROR_RANGE = -4,       /* a count is too large */
    NINEFOLD_ERROR_INTERNAL = -5,    /* a bug in ninefold */
    NINEFOLD_ERROR_OPTION = -6,      /* a grade, a symmetry or a level is unknown */
    NINEFOLD_ERROR_GAVE_UP = -7,     /* no such puzzle was found */
    NINEFOLD_ERROR_TEXT = -8,        /* a text cannot be read */
    NINEFOLD_ERROR_UNDECIDED = -9,   /* the time is up, which says nothing about the puzzle */
    NINEFOLD_ERROR_ROOM = -10        /* the result does not fit into `room` characters */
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

/* Grades. */
enum {
    NINEFOLD_ANY_GRADE = -1,
    NINEFOLD_EASY,
    NINEFOLD_MEDIUM,
    NINEFOLD_HARD,
    NINEFOLD_EXPERT,
    NINEFOLD_EXTREME
};

/* Symmetries of the clues' pattern. */
enum {
    NINEFOLD_NO_SYMMETRY,
    NINEFOLD_HALF_TURN,
    NINEFOLD_QUARTER_TURN,
    NINEFOLD_MIRROR,
    NINEFOLD_DIAGONAL
};

/* The same with --grade and --symmetry. If it gives up, some puzzles may have been written. */
int ninefold_generate_graded(uint64_t seed, uint64_t first, size_t count, int grade, int symmetry,
                             ninefold_board *puzzles);

/* The rating 9.0+, which is above all others. */
enum { NINEFOLD_BEYOND = 255 };

typedef struct {
    uint8_t tenths;     /* 72 for 7.2 on the Sudoku Explainer scale, or NINEFOLD_BEYOND */
    uint8_t grade;
    char technique[46]; /* the hardest, such as "x-wing" */
} ninefold_rating;

/* Returns the verdict, or an error. If the solution is unique, `rating` gets the puzzle's. Unless
 * `deep` is 0 it goes on to the top of the scale, which can take a second. */
int ninefold_rate(const ninefold_board *puzzle, int deep, ninefold_rating *rating);

/* A puzzle with a player's work on it. In a set of digits, d is bit d - 1. */
typedef struct {
    ninefold_board givens;
    ninefold_board entries; /* those in the cells of givens do not count */
    uint16_t marks[81];     /* the player's pencilmarks, or 0 for none */
} ninefold_game;

/* How much of a hint is given away. */
enum {
    NINEFOLD_HINT_WHERE,
    NINEFOLD_HINT_TECHNIQUE,
    NINEFOLD_HINT_FULL
};

/* Add one of these to the level to say what the marks mean. Without either, they are notes, unless
 * the puzzle needs them. */
enum {
    NINEFOLD_MARKS_CANDIDATES = 16, /* all the digits that a cell may still have */
    NINEFOLD_MARKS_NOTES = 32       /* reminders, from which nothing follows */
};

/* A game's mistakes, or else the way to its next digit. What is not given away is zero. */
typedef struct {
    uint32_t text_length;      /* of the whole text, without its final zero */
    uint16_t eliminations[81]; /* the digits that the steps rule out */
    uint16_t restorations[81]; /* the right digit, where the marks lack it */
    uint8_t wrong[81];         /* 1 for a wrong entry; without givens, for a suspect */
    uint8_t region[81];        /* 1 where to look first, also for a missing mark */
    uint8_t cell, digit;       /* what the last step places */
    ninefold_rating hardest;   /* of the steps */
} ninefold_advice;

/* Returns NINEFOLD_UNIQUE if there is a hint, another verdict if the puzzle does not allow one, or
 * an error. `text` gets sentences that say either, cut to fit into `room` characters with their
 * final zero. `advice` may be null, and so may `text` if `room` is 0. */
int ninefold_hint(const ninefold_game *game, int level, ninefold_advice *advice, char *text,
                  size_t room);

/* The next four take any size from 4x4 to 16x16, and the variants. A puzzle is UTF-8 text: its
 * cells, a killer string, a jigsaw line, f-puzzles' JSON, or a link. They give up after `seconds`,
 * unless that is 0. `text` has room for `room` characters with their final zero, and may be null if
 * `room` is 0. After an error it holds the cause. They need up to 1 MiB of stack. */

/* Notices. */
enum {
    NINEFOLD_NOTICE_UNENFORCED = 1,    /* a rule that is only in words or drawings is not enforced */
    NINEFOLD_NOTICE_WRONG_SOLUTION = 2 /* the solution that the puzzle states is none */
};

/* Returns the sum of the notices that hold for each of the puzzle's results, or an error. `text`
 * gets a line for each: show those with any result. 512 characters are always enough. */
int ninefold_notices_text(const char *puzzle, char *text, size_t room);

/* Returns the verdict, or an error. `text` gets the solution if that is unique, with A to G for 10
 * to 16. 257 characters are enough for a square board, and 385 for any. */
int ninefold_solve_text(const char *puzzle, double seconds, char *text, size_t room);

/* `count` gets the number of solutions, up to `limit`. If the time is up, it gets those so far. */
int ninefold_count_text(const char *puzzle, uint64_t limit, double seconds, uint64_t *count,
                        char *text, size_t room);

/* `text` gets the puzzle with this number that `ninefold generate --variant KINDS` makes, where
 * `kinds` is a list such as "6x6,killer". It is the cells if they say all, and else a link, which
 * takes a few thousand characters. */
int ninefold_generate_text(const char *kinds, uint64_t seed, uint64_t number, int grade,
                           double seconds, char *text, size_t room);

/* What an error means. The text is static. */
const char *ninefold_error_message(int error);

#ifdef __cplusplus
}
#endif

#endif
