; The page cache without the features that these arrays do not use: see page_cache.inc.

PAGE_FULL = 0
        .include "core/page_cache.s"
