// Numbers as users write them in options and plans.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Accepts 8192, $2000, 0x2000, 8K and 32M. False if malformed or above `limit`.
bool number_parse(const char *text, uint64_t limit, uint64_t *value);
