// Notes what a listing shows of the memory that it uses for itself.
#pragma once

#include "basic/parser.h"

// Each is called once the address, which begins at `offset` and instruction `first`, is emitted.
void note_poke(Parser *parser, size_t offset, unsigned first);
void note_call(Parser *parser, size_t offset, unsigned first);
// Both PEEK and POKE can show a hi-res page that the program has filled in its own way.
void note_soft_switch(Parser *parser, int32_t address);
// The first value of a FOR, which a POKE in the loop may use as its address.
void note_loop_start(Parser *parser, Name name, unsigned first);
// Looks for BLOAD and BRUN in the line's text.
void note_binary_loads(Parser *parser);
