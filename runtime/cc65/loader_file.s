; The name of the file that a failed load was reading.

        .import ovl_home
        .export _ovl_file := ovl_home + 1
