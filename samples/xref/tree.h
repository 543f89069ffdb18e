/* The names in a set of sources, and the lines that use each. Case is ignored. */
#ifndef TREE_H
#define TREE_H

#define LINE_LIMIT 250

/* Empties the tree. Call it first. */
void tree_clear(void);

void tree_begin_file(const char *name);
/* The text must last until the next line begins. */
void tree_begin_line(unsigned number, const char *text);
void tree_add_use(const char *start, unsigned char length);

void tree_print_uses(const char *text);
void tree_print_size(void);

/* Reports the latest paging error and exits. */
void tree_fail(void);

#endif
