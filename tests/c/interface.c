/* Tests the C interface. Prints puzzle 0 of seed 7, for comparison with the Rust library's. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ninefold.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))

enum { MANY = 5000 };

static ninefold_board puzzles[MANY], solutions[MANY];
static uint8_t verdicts[MANY];
static const ninefold_board empty;

static void fail(const char *condition, int line) {
    fprintf(stderr, "line %d: %s\n", line, condition);
    exit(1);
}

static int same(const ninefold_board *a, const ninefold_board *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static int solves(const ninefold_board *solution, const ninefold_board *puzzle) {
    unsigned seen[27] = {0};
    for (int i = 0; i < 81; i++) {
        if (puzzle->cells[i] && puzzle->cells[i] != solution->cells[i]) {
            return 0;
        }
        seen[i / 9] |= 1u << solution->cells[i];
        seen[9 + i % 9] |= 1u << solution->cells[i];
        seen[18 + i / 27 * 3 + i % 9 / 3] |= 1u << solution->cells[i];
    }
    for (int unit = 0; unit < 27; unit++) {
        if (seen[unit] != 0x3fe) {
            return 0;
        }
    }
    return 1;
}

static void generating_and_solving(void) {
    ninefold_board board, clash = {{5, 5}};
    CHECK(ninefold_generate(7, 0, MANY, puzzles) == NINEFOLD_OK);
    CHECK(ninefold_generate(7, MANY - 1, 1, &board) == NINEFOLD_OK);
    CHECK(same(&board, &puzzles[MANY - 1]));
    CHECK(ninefold_solve_batch(puzzles, MANY, verdicts, solutions) == NINEFOLD_OK);
    for (int i = 0; i < MANY; i++) {
        CHECK(verdicts[i] == NINEFOLD_UNIQUE && solves(&solutions[i], &puzzles[i]));
    }
    CHECK(ninefold_solve(&board, &board) == NINEFOLD_UNIQUE);
    CHECK(same(&board, &solutions[MANY - 1]));
    CHECK(ninefold_solve(&empty, &board) == NINEFOLD_MULTIPLE && same(&board, &empty));
    CHECK(ninefold_solve(&clash, NULL) == NINEFOLD_NO_SOLUTION);
    CHECK(ninefold_solve_batch(NULL, 0, NULL, NULL) == NINEFOLD_OK);
}

static void counting_and_transforming(void) {
    uint64_t count;
    ninefold_board board = {{1}};
    CHECK(ninefold_count(&empty, 1000, &count) == NINEFOLD_OK && count == 1000);
    CHECK(ninefold_count(&puzzles[0], 1000, &count) == NINEFOLD_OK && count == 1);
    CHECK(ninefold_transform(&board, "1 1 3 4 1", &board) == NINEFOLD_OK);
    CHECK(board.cells[0] == 0 && board.cells[8] == 3);
}

static void grading(void) {
    ninefold_board board;
    ninefold_rating rating;
    for (int grade = NINEFOLD_EASY; grade <= NINEFOLD_EXTREME; grade++) {
        CHECK(ninefold_generate_graded(7, 3, 1, grade, NINEFOLD_HALF_TURN, &board) == NINEFOLD_OK);
        CHECK(ninefold_rate(&board, 0, &rating) == NINEFOLD_UNIQUE && rating.grade == grade);
        CHECK(rating.tenths >= 10 && strlen(rating.technique) > 5);
        for (int i = 0; i < 81; i++) {
            CHECK(!board.cells[i] == !board.cells[80 - i]);
        }
    }
    CHECK(ninefold_generate_graded(7, 1, 1, NINEFOLD_ANY_GRADE, 0, &board) == NINEFOLD_OK);
    CHECK(same(&board, &puzzles[1]));
    CHECK(ninefold_rate(&empty, 1, &rating) == NINEFOLD_MULTIPLE);
    CHECK(ninefold_rate(&board, 0, NULL) == NINEFOLD_ERROR_NULL);
    CHECK(ninefold_generate_graded(7, 0, 1, 5, 0, &board) == NINEFOLD_ERROR_OPTION);
    CHECK(ninefold_generate_graded(7, 0, 1, 0, -1, &board) == NINEFOLD_ERROR_OPTION);
}

static void playing_by_hints(void) {
    ninefold_game game = {0};
    ninefold_advice advice;
    ninefold_board solution;
    char text[8];
    int eliminations = 0, last = 0;
    CHECK(sizeof game == 324 && sizeof advice == 540);
    CHECK(ninefold_hint(&game, NINEFOLD_HINT_FULL, NULL, NULL, 0) == NINEFOLD_MULTIPLE);
    CHECK(ninefold_generate_graded(7, 0, 1, NINEFOLD_EXPERT, 0, &game.givens) == NINEFOLD_OK);
    CHECK(ninefold_solve(&game.givens, &solution) == NINEFOLD_UNIQUE);
    CHECK(ninefold_hint(&game, NINEFOLD_HINT_WHERE, &advice, text, 8) == NINEFOLD_UNIQUE);
    CHECK(!strcmp(text, "Look at") && advice.text_length > 8 && memchr(advice.region, 1, 81));
    CHECK(!advice.digit && !advice.hardest.technique[0]);

    game.entries = game.givens;
    while (ninefold_hint(&game, NINEFOLD_HINT_FULL, &advice, NULL, 0) == 1 && advice.digit) {
        game.entries.cells[last = advice.cell] = advice.digit;
        for (int i = 0; i < 81; i++) {
            eliminations += advice.eliminations[i] != 0;
            CHECK(!(advice.eliminations[i] >> (solution.cells[i] - 1) & 1));
        }
    }
    CHECK(same(&game.entries, &solution) && eliminations > 0);

    game.entries.cells[last] = (uint8_t)(solution.cells[last] % 9 + 1);
    CHECK(ninefold_hint(&game, NINEFOLD_HINT_WHERE, &advice, NULL, 0) == 1 && advice.wrong[last]);
    game.marks[last] = (uint16_t)(1 << (game.entries.cells[last] - 1));
    game.entries.cells[last] = 0;
    CHECK(ninefold_hint(&game, NINEFOLD_HINT_FULL, &advice, NULL, 0) == NINEFOLD_UNIQUE);
    CHECK(!advice.restorations[last] && advice.digit == solution.cells[last]);
    const int candidates = NINEFOLD_MARKS_CANDIDATES;
    CHECK(ninefold_hint(&game, NINEFOLD_HINT_FULL + candidates, &advice, NULL, 0) == 1);
    CHECK(advice.restorations[last] == 1 << (solution.cells[last] - 1));
    CHECK(ninefold_hint(&game, NINEFOLD_HINT_WHERE + candidates, &advice, NULL, 0) == 1);
    CHECK(advice.region[last] && !advice.restorations[last]);
    CHECK(ninefold_hint(&game, NINEFOLD_HINT_FULL + NINEFOLD_MARKS_NOTES, &advice, NULL, 0) == 1);
    CHECK(advice.digit == solution.cells[last]);
    CHECK(ninefold_hint(&game, 3, &advice, NULL, 0) == NINEFOLD_ERROR_OPTION);
    CHECK(ninefold_hint(&game, 0, &advice, NULL, 8) == NINEFOLD_ERROR_NULL);
    game.marks[last] = 0x200;
    CHECK(ninefold_hint(&game, 0, &advice, NULL, 0) == NINEFOLD_ERROR_CELL);
}

static void bad_arguments(void) {
    uint64_t count;
    ninefold_board board = solutions[0], pair[2] = {{{0}}, {{'5'}}};
    CHECK(ninefold_solve(NULL, &board) == NINEFOLD_ERROR_NULL);
    CHECK(ninefold_solve(&pair[1], &board) == NINEFOLD_ERROR_CELL);
    CHECK(ninefold_solve_batch(pair, 2, verdicts, NULL) == NINEFOLD_ERROR_CELL);
    CHECK(ninefold_solve_batch(pair, 2, NULL, NULL) == NINEFOLD_ERROR_NULL);
    CHECK(ninefold_solve_batch(pair, SIZE_MAX, verdicts, NULL) == NINEFOLD_ERROR_RANGE);
    CHECK(ninefold_count(&empty, 1, NULL) == NINEFOLD_ERROR_NULL);
    CHECK(ninefold_count(&pair[1], 1, &count) == NINEFOLD_ERROR_CELL);
    CHECK(ninefold_transform(&empty, NULL, &board) == NINEFOLD_ERROR_NULL);
    CHECK(ninefold_transform(&empty, "6 0 3", &board) == NINEFOLD_ERROR_INSTRUCTION);
    CHECK(ninefold_transform(&empty, "\xff", &board) == NINEFOLD_ERROR_INSTRUCTION);
    CHECK(ninefold_generate(7, 0, 1, NULL) == NINEFOLD_ERROR_NULL);
    CHECK(ninefold_generate(7, UINT64_MAX, 2, pair) == NINEFOLD_ERROR_RANGE);
    CHECK(same(&board, &solutions[0]) && verdicts[0] == NINEFOLD_UNIQUE);
    CHECK(strstr(ninefold_error_message(NINEFOLD_ERROR_NULL), "null"));
    CHECK(strstr(ninefold_error_message(-99), "unknown"));
}

static void variants_as_text(void) {
    char puzzle[4096], text[257], empty_4x4[] = "................";
    uint64_t count;
    CHECK(ninefold_generate_text("6x6,killer", 7, 0, NINEFOLD_MEDIUM, 0, puzzle, sizeof puzzle) == 0);
    CHECK(ninefold_solve_text(puzzle, 0, text, sizeof text) == NINEFOLD_UNIQUE && strlen(text) == 36);
    CHECK(ninefold_solve_text(puzzle, 0, NULL, 0) == NINEFOLD_UNIQUE);
    CHECK(ninefold_solve_text(puzzle, 0, text, 36) == NINEFOLD_ERROR_ROOM && strstr(text, "37"));
    CHECK(ninefold_generate_text("16x16", 7, 0, NINEFOLD_EASY, 0, text, sizeof text) == NINEFOLD_OK);
    CHECK(ninefold_solve_text(text, 0, text, sizeof text) == NINEFOLD_UNIQUE && strchr(text, 'G'));
    CHECK(ninefold_generate_text("9x9", 7, 0, NINEFOLD_ANY_GRADE, 0, text, sizeof text) == 0);
    for (int i = 0; i < 81; i++) {
        CHECK(text[i] == (puzzles[0].cells[i] ? '0' + puzzles[0].cells[i] : '.'));
    }
    CHECK(ninefold_solve_text(empty_4x4, 0, text, sizeof text) == NINEFOLD_MULTIPLE && !text[0]);
    CHECK(ninefold_count_text(empty_4x4, 1000, 0, &count, NULL, 0) == NINEFOLD_OK && count == 288);

    memset(text, '.', 256);
    text[256] = 0;
    CHECK(ninefold_count_text(text, UINT64_MAX, 0.01, &count, NULL, 0) == NINEFOLD_ERROR_UNDECIDED);
    CHECK(ninefold_solve_text("123", 0, text, sizeof text) == NINEFOLD_ERROR_TEXT);
    CHECK(strstr(text, "found 3"));
    CHECK(ninefold_solve_text(NULL, 0, NULL, 0) == NINEFOLD_ERROR_NULL);
    CHECK(ninefold_count_text(empty_4x4, 1, 0, NULL, NULL, 0) == NINEFOLD_ERROR_NULL);
    CHECK(ninefold_generate_text("5x5", 7, 0, 0, 0, text, sizeof text) == NINEFOLD_ERROR_TEXT);
    CHECK(ninefold_generate_text("4x4", 7, 0, 9, 0, text, sizeof text) == NINEFOLD_ERROR_OPTION);
}

int main(void) {
    generating_and_solving();
    counting_and_transforming();
    grading();
    playing_by_hints();
    bad_arguments();
    variants_as_text();
    for (int i = 0; i < 81; i++) {
        putchar('0' + puzzles[0].cells[i]);
    }
    return 0;
}
