#include "plan/profile.h"
#include "support/expect.h"

enum {
    ROUTINES = 40,
};

static const char *const few_names[] = {"a", "b", "c", "d", "e", "f"};

static uint64_t near_count(const Profile *profile, uint32_t routine, uint32_t between)
{
    for (uint32_t i = 0; i < profile->near->len; i++) {
        const NearUse *use = &g_array_index(profile->near, NearUse, i);
        if (use->routine == routine && use->between == between)
            return use->count;
    }
    return 0;
}

static Profile *random_profile(uint32_t seed, size_t length)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < ROUTINES; i++)
        g_ptr_array_add(names, g_strdup_printf("r%u", i));
    g_autofree uint32_t *trace = g_new(uint32_t, length);
    for (size_t i = 0; i < length; i++)
        trace[i] = (uint32_t)g_rand_int_range(random, 0, g_rand_int_range(random, 1, ROUTINES + 1));
    return profile_from_trace((const char *const *)names->pdata, ROUTINES, trace, length);
}

Test(profile, a_loop_becomes_counts_and_a_return_from_afar_a_step)
{
    const uint32_t trace[] = {0, 1, 0, 1, 0, 2, 3, 4, 5, 0};
    g_autoptr(Profile) profile = profile_from_trace(few_names, 6, trace, G_N_ELEMENTS(trace));
    const uint32_t steps[] = {0, 1, 2, 3, 4, 5, 0};
    cr_assert_eq(profile->steps->len, G_N_ELEMENTS(steps));
    cr_assert_arr_eq(profile->steps->data, steps, sizeof steps);
    cr_assert_eq(profile->near->len, 2);
    cr_assert_eq(near_count(profile, 0, 1), 2);
    cr_assert_eq(near_count(profile, 1, 0), 1);
    cr_assert_eq(g_array_index(profile->uses, uint64_t, 0), 4);
}

Test(profile, a_long_run_is_reduced_and_reads_back_the_same)
{
    g_autoptr(Shell) shell = shell_new();
    g_autofree char *path = shell_path(shell, "p");
    g_autoptr(Profile) profile = random_profile(1, 200000);
    cr_assert(profile->steps->len > 10000 && profile->steps->len <= 30000);
    cr_assert(profile_write(profile, path, &(Diagnostics){0}));

    g_autoptr(Profile) read = profile_read(path, &(Diagnostics){0});
    cr_assert_eq(read->steps->len, profile->steps->len);
    cr_assert_arr_eq(read->steps->data, profile->steps->data, read->steps->len * sizeof(uint32_t));
    cr_assert_eq(read->near->len, profile->near->len);
    cr_assert_arr_eq(read->near->data, profile->near->data, read->near->len * sizeof(NearUse));
    cr_assert_arr_eq(read->uses->data, profile->uses->data, ROUTINES * sizeof(uint64_t));
}

Test(profile, merging_goes_by_name)
{
    const uint32_t trace[] = {0, 1, 0};
    const char *const other_names[] = {"b", "new", "a"};
    const uint32_t other_trace[] = {2, 0, 2, 1};
    g_autoptr(Profile) profile = profile_from_trace(few_names, 2, trace, 3);
    g_autoptr(Profile) other = profile_from_trace(other_names, 3, other_trace, 4);
    profile_merge(profile, other);
    const uint32_t steps[] = {0, 1, 0, 1, 2};
    cr_assert_eq(profile->steps->len, G_N_ELEMENTS(steps));
    cr_assert_arr_eq(profile->steps->data, steps, sizeof steps);
    assert_text(g_ptr_array_index(profile->names, 2), "new");
    cr_assert_eq(near_count(profile, 0, 1), 2);
    cr_assert_eq(g_array_index(profile->uses, uint64_t, 0), 4);
}

Test(profile, damage_is_named)
{
    static const char *const cases[][2] = {
        {"10 PRINT\n", "p is not a profile"},
        {"ovl65 profile 2\nend\n", "reads version 1 of the profile format, not 2"},
        {"ovl65 profile 1\nroutine a 1\nsteps 0\n", "p is cut short"},
        {"ovl65 profile 1\nroutine a 1\nsteps 0 1\nend\n",
         "p:3: '1' is not the number of a routine"},
        {"ovl65 profile 1\nroutine a -1\nend\n", "p:2: '-1' is not a count"},
        {"ovl65 profile 1\nroutine a 1\nnear 0 0\nend\n", "p:3: this is not a line"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) log = g_string_new("");
        cr_assert_null(profile_parse(cases[i][0], "p", &(Diagnostics){.log = log}));
        assert_contains(log->str, cases[i][1]);
    }
}
