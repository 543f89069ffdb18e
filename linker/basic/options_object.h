// Chooses the optional parts of the runtime, by defining the aliases through which it calls them.
#pragma once

#include "basic/program.h"
#include "object/build.h"

Object *options_object_new(const Program *program, bool overlaid);
