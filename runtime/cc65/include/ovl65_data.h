// Data larger than memory: virtual arrays, paged records and far data, through one page cache.
//
// A reference is valid until the next call in this file, other than ovl_lock and ovl_unlock,
// unless it is locked. A call that fails returns NULL, OVL_NIL or -1, sets ovl_data_error and
// loses nothing, so it can be repeated. None of them may be used by an interrupt handler.

#ifndef OVL65_DATA_H
#define OVL65_DATA_H

// ---- Errors

#define OVL_DISK_FULL 1
#define OVL_WRITE_PROTECTED 2 // the disk, or a locked file
#define OVL_IO_ERROR 3
#define OVL_NO_VOLUME 4
#define OVL_BAD_INDEX 5 // also a record or a far offset that does not exist
#define OVL_ALL_LOCKED 6
#define OVL_NO_MEMORY 7
#define OVL_BAD_ARGUMENT 8
#define OVL_BAD_PATH 9
#define OVL_NO_FILE 10
#define OVL_TOO_LARGE 11
#define OVL_TOO_MANY_FILES 12
#define OVL_FILE_IN_USE 13
#define OVL_STALE_PAGES 14 // NAME.PAGES is cut short, or from another link

// Of the latest failure; success leaves them alone.
extern unsigned char ovl_data_error;
extern unsigned char ovl_data_oserror; // ProDOS's own code, or 0
const char *ovl_data_message(void);

// ---- The cache

#define OVL_READ 0x01
#define OVL_WRITE 0x81

// Takes 2 to 64 pages of 512 bytes and 1, 2 or 4 ProDOS buffers of 1 KB from the heap. Without
// this call the first use takes 8 pages, or as many as fit, and one buffer.
int __fastcall__ ovl_data_pool(unsigned char pages, unsigned char buffers);
// Puts every change on disk. Exit does so too.
int ovl_data_flush(void);

// Keeps the latest reference valid until ovl_unlock. Use the pointer that it returns; NULL passes
// through. Locks nest.
void *__fastcall__ ovl_lock(const void *reference);
int __fastcall__ ovl_unlock(const void *locked);

// ---- Virtual arrays

typedef struct ovl_array ovl_array;

// The file holds the bare elements. It is created or lengthened, with zeros, and never shortened.
ovl_array *__fastcall__ ovl_array_open(const char *path, unsigned element_size,
                                       unsigned long count);
void *__fastcall__ ovl_array_ref(ovl_array *a, unsigned long index, unsigned char mode);
#define ovl_array_lock(a, index, mode) ovl_lock(ovl_array_ref(a, index, mode))
int __fastcall__ ovl_array_flush(ovl_array *a);
// 0 once everything is on disk. After a failure the array is still open.
int __fastcall__ ovl_array_close(ovl_array *a);
// Closes it even if changes cannot be written.
void __fastcall__ ovl_array_abandon(ovl_array *a);

// Whole runs of elements. A run that is out of range changes nothing.
int __fastcall__ ovl_array_read(ovl_array *a, unsigned long first, unsigned long count, void *to);
int __fastcall__ ovl_array_write(ovl_array *a, unsigned long first, unsigned long count,
                                 const void *from);
int __fastcall__ ovl_array_fill(ovl_array *a, unsigned long first, unsigned long count,
                                const void *element);
// The element sizes must be equal. The runs may overlap, but then a copy that fails has
// overwritten part of its source and must not be repeated.
int __fastcall__ ovl_array_copy(ovl_array *to, unsigned long to_first, ovl_array *from,
                                unsigned long from_first, unsigned long count);

// ---- Paged records

typedef unsigned ovl_record;
typedef unsigned long ovl_mark;
#define OVL_NIL 0
#define OVL_RECORD_LIMIT 496

// Names the swap file, before the first record. The default is NAME.SWAP beside the program.
int __fastcall__ ovl_record_file(const char *path);
// A record of zeros.
ovl_record __fastcall__ ovl_record_new(unsigned size);
void *__fastcall__ ovl_record_ref(ovl_record record, unsigned char mode);
#define ovl_record_lock(record, mode) ovl_lock(ovl_record_ref(record, mode))
int __fastcall__ ovl_record_free(ovl_record record);
// Release frees every record made since the mark, and ends that mark and all later ones.
ovl_mark ovl_record_mark(void);
int __fastcall__ ovl_record_release(ovl_mark mark);

// ---- Far data: constants that the linker puts in NAME.PAGES

// A constant of two bytes, which may stand in initializers, those of far tables too.
typedef const struct ovl_far_item *ovl_far;

// Each const variable defined between these is an item. It must not be static.
#define OVL_FAR_BEGIN _Pragma("rodata-name (push, \"OVLFAR\")")
#define OVL_FAR_END _Pragma("rodata-name (pop)")
// Lets this file say OVL_FAR(name) of an item, or of a file linked with --data name=FILE.
#define OVL_FAR_DECLARE(name) extern const char ovl_far__##name[]
#define OVL_FAR(name) ((ovl_far)ovl_far__##name)
// Defines and declares one string.
#define OVL_FAR_STRING(name, text)                                                                 \
    OVL_FAR_BEGIN const char name[] = text;                                                        \
    OVL_FAR_END OVL_FAR_DECLARE(name)

// In bytes; -1 on failure.
long __fastcall__ ovl_far_size(ovl_far item);
// `size` is at most 512.
const void *__fastcall__ ovl_far_ref(ovl_far item, unsigned long offset, unsigned size);
int __fastcall__ ovl_far_copy(void *to, ovl_far item, unsigned long offset, unsigned size);
// Writes to standard output, up to a zero byte or the end of the item.
int __fastcall__ ovl_far_print_from(ovl_far item, unsigned long offset);
int __fastcall__ ovl_far_print(ovl_far item);

// ---- The top of the heap

// Makes malloc go on from `address`; what lies between the highest block and there is the
// program's. -1 if it is outside the heap or below the end of a live block.
int __fastcall__ setheaptop(void *address);
// The first address above the used heap, or NULL before any use.
void *getheaptop(void);

#endif
