; The ProDOS side of small_cache.s.

PAGE_FULL = 0
        .include "core/page_disk.s"

        .export page_open_reference := channel_reference        ; 0 when no file is open
