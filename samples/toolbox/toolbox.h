/* What the tools share. None of it knows about overlays. */
#ifndef TOOLBOX_H
#define TOOLBOX_H

#include <stdint.h>

#define LINE_SIZE 128
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* main.c: prints the reason and goes back to the prompt. */
void fail(const char *format, ...)
#ifdef __GNUC__
    __attribute__((noreturn))
#endif
    ;

/* arguments.c: the rest of the command line. */
extern char *cursor;
char peek(void);                                  /* the next character that is not a space */
int accept(char wanted);                          /* takes it, if it is the one wanted */
char *next_word(void);                            /* in lower case; valid until the next call */
char *rest_of_line(void);                         /* as typed */
int32_t next_number(int32_t least, int32_t most); /* decimal, or hexadecimal after $ */
int32_t next_decimal(int places);                 /* 1.5 with two places is 150 */
void expect(char wanted);
void expect_end(void);
int read_line(const char *prompt, char *line);
void print_cents(int32_t cents, int width);

/* editor.c: the text that the text, checksum and encoding tools work on. */
#define TEXT_SIZE 2048
#define MAX_LINES 100
extern char text[TEXT_SIZE]; /* every line ends in '\n' */
extern unsigned text_size;
int line_count(void);
void line_get(int number, char *line); /* lines are numbered from 1 */
void line_insert(int number, const char *line);
void line_delete(int number);

/* The tools. Each reads its own arguments. */
void tool_calc(void);
void tool_convert(void);
void tool_month(void);
void tool_date(void);
void tool_days(void);
void tool_easter(void);
void tool_factor(void);
void tool_base(void);
void tool_roman(void);
void tool_spell(void);
void tool_loan(void);
void tool_stats(void);
void tool_solve(void);
void tool_append(void);
void tool_list(void);
void tool_delete(void);
void tool_move(void);
void tool_load(void);
void tool_save(void);
void tool_sort(void);
void tool_uniq(void);
void tool_count(void);
void tool_words(void);
void tool_justify(void);
void tool_grep(void);
void tool_change(void);
void tool_diff(void);
void tool_crc(void);
void tool_sha(void);
void tool_encode(void);
void tool_decode(void);
void tool_dump(void);
void tool_poke(void);
void tool_assemble(void);
void tool_disassemble(void);
void tool_run(void);
void tool_json(void);
void tool_table(void);
void tool_logic(void);
void tool_poly(void);
void tool_pi(void);
void tool_encipher(void);
void tool_decipher(void);
void tool_crack(void);
void tool_route(void);
void tool_sudoku(void);

#endif
