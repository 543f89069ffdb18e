// cl65's and ld65's spellings of options.
#pragma once

#include "support/diag.h"

// The same arguments in the form that GLib's parser knows, with -Wl unpacked.
GStrv cc65_arguments_respell(char *const *argv);
