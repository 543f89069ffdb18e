// The least program that needs each part of the loader.

#include <ovl65.h>

OVERLAY_BEGIN
int count_down(int from)
{
#ifdef RECURSION
    return from ? 1 + count_down(from - 1) : 0;
#else
    return from;
#endif
}
OVERLAY_END

#ifdef HANDLER
static unsigned char __fastcall__ handle(unsigned char fault)
{
    return fault == OVL_FAULT_IO;
}
#endif

int main(void)
{
#ifdef CONTROL
    ovl_preload(count_down);
    ovl_pin(count_down);
    ovl_unpin(count_down);
    ovl_loads = ovl_disk_loads;
#endif
#ifdef HANDLER
    ovl_on_error(handle);
#endif
    return count_down(0);
}
