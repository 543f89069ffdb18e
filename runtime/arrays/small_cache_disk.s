; The ProDOS side of small_cache.s.

PAGE_FULL = 0
        .include "core/page_disk.s"
