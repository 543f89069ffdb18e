; Pages come straight from disk, unless the linker defines this name as page_aux.

        .import page_disk
        .export ovl_page_backing := page_disk
