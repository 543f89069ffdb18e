; Gives each file one number in the page cache, however it is named and however often opened.

        .include "cc65/data.inc"
        .import _malloc, _free

.struct File
        next    .addr
        number  .byte
        users   .byte
        path    .byte           ; its length; the characters follow
.endstruct

        .bss
files:          .res 2          ; a list in order of number, laid out as File::next
data_path:      .res 1 + PRODOS_PATH_LIMIT

        .data
prefix_parameters:
        .byte 1
        .addr data_path
on_line_parameters:
        .byte 2
unit:   .byte 0
        .addr data_path + 1

        .code

; Put a name's full path, in upper case, in data_path. With no prefix the name is on the volume
; last used, as it is for fopen.
; In:       A/X = C string
.proc data_name_file
        sta ptr1
        stx ptr1+1
        ldx #0
        lda (ptr1,x)
        beq bad_path
        and #$7F
        cmp #'/'
        beq append
        mli MLI_GET_PREFIX, prefix_parameters
        bcs done
        ldx data_path
        bne append
        lda PRODOS_LAST_DEVICE
        and #$F0
        sta unit
        mli MLI_ON_LINE, on_line_parameters
        bcs done
        lda data_path+1
        and #$0F
        tax
        inx
        inx
        lda #'/'
        sta data_path+1
        sta data_path,x

; In:       ptr1 = C string, X = characters of data_path to keep
append: ldy #0
copy:   lda (ptr1),y
        beq ended
        cpx #PRODOS_PATH_LIMIT
        bcs bad_path
        inx
        sta data_path,x
        iny
        bne copy                ; always
ended:  lda data_path,x
        cmp #'/'
        bne :+
        dex
        beq bad_path
:       stx data_path
fold:   lda data_path,x
        and #$7F
        cmp #'a'
        bcc :+
        sbc #'a' - 'A'
:       sta data_path,x
        dex
        bne fold
        clc
done:   rts

bad_path:
        lda #OVL_BAD_PATH
        sec
        rts
.endproc
        .export data_append_name := data_name_file::append

; Count one more user of the file at data_path, starting the cache if need be.
; Out:      page_file = its number
.proc data_attach
        jsr data_settle
        jsr ovl_pool_start
        bcs done
        jsr first_file
search: jsr next_file
        beq add
        ldy #File::path
:       lda (ptr4),y
        cmp data_path - File::path,y
        bne search
        iny
        tya
        sbc #File::path + 1
        cmp data_path
        bne :-
        ldy #File::number
        lda (ptr4),y
        sta page_file
        iny
        lda (ptr4),y
        adc #0                  ; C is set
        bcs too_many
        sta (ptr4),y
done:   rts

too_many:
        lda #OVL_TOO_MANY_FILES
        rts

add:    jsr find_gap
        bcs too_many
        lda data_path
        adc #.sizeof(File)
        ldx #0
        jsr _malloc
        sta ptr1
        stx ptr1+1
        txa
        beq no_memory
        jsr find_gap
        ldy #File::next
        lda ptr4
        sta (ptr1),y
        lda ptr1
        sta (ptr3),y
        iny
        lda ptr4+1
        sta (ptr1),y
        lda ptr1+1
        sta (ptr3),y
        iny
        lda page_file
        sta (ptr1),y
        iny
        lda #1
        sta (ptr1),y
        ldx #$FF
:       inx
        iny
        lda data_path,x
        sta (ptr1),y
        cpx data_path
        bne :-
        clc
        rts

no_memory:
        lda #OVL_NO_MEMORY
        sec
        rts
.endproc

; Out:      page_file = the lowest free number, which belongs between ptr3 and ptr4; C set if none
.proc find_gap
        jsr first_file
        ldx #0
next:   inx
        sec
        beq done
        jsr step
        beq found
        txa
        ldy #File::number
        cmp (ptr4),y
        beq next
found:  stx page_file
        clc
done:   rts
.endproc

; In:       A = file number
; Out:      A = how many other users it has, with Z; ptr4 = its entry, ptr3 = the one before
.proc data_sharers
        tax
        jsr first_file
:       jsr step
        txa
        ldy #File::number
        cmp (ptr4),y
        bne :-
        ldy #File::users
        lda (ptr4),y
        sbc #1
        rts
.endproc

; Count one user less. With the last, the file's pages and locks are dropped, written or not.
; In:       A = file number
.proc data_detach
        pha
        jsr data_settle
        pla
        jsr data_sharers
        sta (ptr4),y
        bne done
        txa
        pha
        ldy #File::next + 1
:       lda (ptr4),y
        sta (ptr3),y
        dey
        bpl :-
        lda ptr4
        ldx ptr4+1
        jsr _free
        pla
        jsr page_forget
        ldy #COPIES_PRUNE
        jmp data_copies_hook
done:   rts
.endproc

; Clobbers: ptr4
.proc page_locate
        tax
        jsr first_file
:       jsr next_file
        txa
        ldy #File::number
        cmp (ptr4),y
        bne :-
        lda ptr4
        ldx ptr4+1
        adc #File::path - 1     ; C is set
        bcc :+
        inx
:       rts
.endproc

; Stand ptr4 before the first file.
.proc first_file
        lda #<files
        sta ptr4
        lda #>files
        sta ptr4+1
        rts
.endproc

; As next_file, leaving ptr3 behind.
.proc step
        lda ptr4
        sta ptr3
        lda ptr4+1
        sta ptr3+1
        ; fall through
.endproc

; Out:      ptr4 = the next file, Z set if there is none; X kept
.proc next_file
        ldy #File::next
        lda (ptr4),y
        pha
        iny
        lda (ptr4),y
        sta ptr4+1
        pla
        sta ptr4
        ora ptr4+1
        rts
.endproc
