// Declared overlays, and control of the overlay loader. All of it works in a program that turns
// out to need no overlays. None of it may be used by an interrupt handler.

#ifndef OVL65_H
#define OVL65_H

#include <ovl65_data.h>

// ---- Declared overlays
//
// The functions between OVERLAY_BEGIN and OVERLAY_END are one group: they share one file, and
// one area as large as the largest of them. Blocks do not nest.

#if !defined(__CC65__)

#define OVERLAY_BEGIN
#define OVERLAY_BEGIN_NAMED(name)
#define OVERLAY_END

#else

// clang-format off
#define OVL_TEXT(words) #words
#define OVL_PRAGMA(words) _Pragma(OVL_TEXT(words))
#define OVL_SEGMENT(name) OVL_TEXT(OVLGROUP_##name)
#define OVL_CODE_IN(segment) OVL_PRAGMA(code-name(segment))

// A block with a name of its own. Blocks of one name in one file are one group.
#define OVERLAY_BEGIN_NAMED(name) OVL_CODE_IN(OVL_SEGMENT(name))
#define OVERLAY_END _Pragma("code-name(\"CODE\")")

#ifdef __LINE__
#define OVERLAY_BEGIN OVERLAY_BEGIN_NAMED(__LINE__)
#else
// cc65 2.19 cannot put a line number in a name. So each block takes its name from the compiler's
// stack of segments, which holds six of them and one push of the program's own.
#pragma code-name("OVLGROUP6")
#pragma code-name(push, "OVLGROUP5")
#pragma code-name(push, "OVLGROUP4")
#pragma code-name(push, "OVLGROUP3")
#pragma code-name(push, "OVLGROUP2")
#pragma code-name(push, "OVLGROUP1")
#pragma code-name(push, "CODE")
#define OVERLAY_BEGIN _Pragma("code-name(pop)")
#endif
// clang-format on

#endif

// ---- Control

// Each takes a function of any type, by name or by pointer.

// Load it now, so that its next call is quick.
void __fastcall__ ovl_preload(const void *function);
// Load it and keep it loaded: a load that needs its place is then a fault. Pins are counted.
// Returns 0 if there are 8 already.
unsigned char __fastcall__ ovl_pin(const void *function);
void __fastcall__ ovl_unpin(const void *function);

// Loads so far, and how many of them read the disk. The program may reset them.
extern unsigned long ovl_loads;
extern unsigned long ovl_disk_loads;

// ---- Failed loads

// A fault is one of these, or another of ProDOS's error codes.
#define OVL_FAULT_STALE 0x10   // the file is from another link
#define OVL_FAULT_DAMAGED 0x11 // only with --checksums
#define OVL_FAULT_PINNED 0x12
#define OVL_FAULT_IO 0x27
#define OVL_FAULT_NO_VOLUME 0x45
#define OVL_FAULT_MISSING 0x46
#define OVL_FAULT_SHORT 0x4C

// Returns nonzero to try the load again, or 0 to leave the fault to the loader; or it calls exit
// or longjmp. It must not use the control calls above.
typedef unsigned char __fastcall__ ovl_handler(unsigned char fault);
// Pass the handler by name, so that the linker keeps it and all it calls resident. NULL removes it.
void __fastcall__ ovl_on_error(ovl_handler *handler);
// The full path of the file that could not be loaded.
extern const char ovl_file[];

#endif
