/* The text as comma-separated values. Line 1 holds the headings. */
#ifndef TABLE_H
#define TABLE_H

#include <stdint.h>

#define MAX_COLUMNS 8

/* Missing fields are empty. They are valid until the next line is split. */
extern char *fields[MAX_COLUMNS];

int split_line(int number);                  /* returns the number of fields */
int field_cents(int column, int32_t *cents); /* 0 unless it is a number with up to two places */

#endif
