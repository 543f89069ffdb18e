// Criterion assertions that compiled Applesoft behaves as the ROM does.
#pragma once

#include "support/basic_judge.h"
#include "support/expect.h"
#include "support/machines.h"

// The arguments after the array of BasicExamples initialise a BasicCase that they share.
#define assert_examples_on(examples, ...)                                                          \
    do {                                                                                           \
        require_real_firmware();                                                                   \
        g_autofree char *report =                                                                  \
            basic_judge_examples((BasicCase){__VA_ARGS__}, examples, G_N_ELEMENTS(examples));      \
        cr_assert(*report == '\0', "%s", report);                                                  \
    } while (0)

#define assert_examples(examples) assert_examples_on(examples, .iie = false)
