// A run on MAME.
#pragma once

#include "emulator/session.h"

bool mame_run(Session *session, Diagnostics *diag);
