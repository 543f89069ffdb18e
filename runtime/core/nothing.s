; Stands in for a part that the program does without.

        .export ovl_nothing

ovl_nothing:
        rts
