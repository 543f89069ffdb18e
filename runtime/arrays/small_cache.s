; The page cache without the features that these arrays do not use: see page_cache.inc.
; Its page_flush and page_forget take no file number.

PAGE_FULL = 0
        .include "core/page_cache.s"
