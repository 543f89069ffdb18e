; A fetch stage for a program on several disks, whose volumes differ in their last character.

        .include "core/loader.inc"
        .export ovl_disks_fetch
        .import ovl_disks_next, ovl_extent_disk
        .import ovl_disks_length, ovl_disks_digit       ; of ovl_home on the first disk

; After a fault the path is left naming the disk, for the report.
.proc ovl_disks_fetch
        lda ovl_home
        cmp #<ovl_disks_length
        bne copied
        lda ovl_home + ovl_disks_digit - 1
        cmp #'.'
        beq spread
copied: jmp ovl_disks_next      ; all the files are now in one folder

spread: ldy ovl_extent,x
        lda ovl_extent_disk,y
        sta ovl_home + ovl_disks_digit
        jsr ovl_disks_next
        bcs done
        lda #'1'
        sta ovl_home + ovl_disks_digit
done:   rts
.endproc
