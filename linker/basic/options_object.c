#include "basic/options_object.h"

// Without a target the alias is a routine that does nothing.
static void alias(Object *object, const char *name, const char *target)
{
    object_export(object, name, object_import(object, target ? target : "basic_nothing"));
}

Object *options_object_new(const Program *program, bool overlaid)
{
    (void)program;
    Object *object = object_new("options.o");
    alias(object, "basic_load_unit", overlaid ? "ovl_require" : NULL);
    alias(object, "basic_units_start", overlaid ? "basic_start_loader" : NULL);
    alias(object, "basic_units_leave", overlaid ? "basic_leave_loader" : NULL);
    alias(object, "basic_paged_array", NULL);
    alias(object, "basic_paged_start", NULL);
    alias(object, "basic_paged_clear", NULL);
    alias(object, "basic_paged_leave", NULL);
    return object;
}
