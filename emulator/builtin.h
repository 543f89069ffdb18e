// A run on the built-in machine.
#pragma once

#include "emulator/session.h"

bool builtin_run(Session *session, Diagnostics *diag);
