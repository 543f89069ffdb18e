; Scratch files: moving an array to one, and deleting them. Array AB has NAME.R.AB, and AB% has
; NAME.I.AB, beside the root file. The patch leaves with the program and comes back for CONT.
.include "basic/paged.inc"
.include "arrays/array_format.inc"
.export paged_on_statement, paged_delete_files, paged_on_start, paged_on_leave

path            = PRODOS_SYSTEM_PATH
header_size     = RESULT
FULL_ACCESS     = $C3
SEEDLING        = 1

.data
create:         .byte 7
                .addr path
                .byte FULL_ACCESS, ARRAY_FILE_TYPE
                .word ARRAY_FILE_AUX_TYPE
                .byte SEEDLING
                .res 4, 0
destroy:        .byte 1
doomed:         .addr 0

.bss
paged_size:     .res 3

.code
; Out: LOWTR = an entry of the array table and Y = 0, or C set at its end
paged_first_array:
        ldx ARYTAB
        lda ARYTAB+1
        bne select_array        ; always
paged_next_array:
        jsr entry_end
select_array:
        stx LOWTR
        sta LOWTR+1
        ldy #0
        cpx STREND
        sbc STREND+1
        rts

; Out: A,X = the end of the entry at LOWTR
.proc entry_end
        ldy #ARRAY_SIZE
        clc
        lda (LOWTR),y
        adc LOWTR
        tax
        iny
        lda (LOWTR),y
        adc LOWTR+1
        rts
.endproc

; Out: ARYPNT = the end of the header at LOWTR, Y = its size. Keeps NUMDIM.
.proc header_end
        ldy #ARRAY_DIMENSIONS
        lda (LOWTR),y
        asl                     ; drops VIRTUAL
        clc
        adc #ARRAY_EXTENTS
        tay
        adc LOWTR
        sta ARYPNT
        lda LOWTR+1
        adc #0
        sta ARYPNT+1
        rts
.endproc

; Give an array a new scratch file, and put the path in place of its elements.
; In:       LOWTR = its entry; Z set if that is a bare header at STREND, for paged_size zeros
.proc paged_page_out
        php
        jsr name_file
        lda #<path
        ldx #>path
        jsr delete_file
        mli MLI_CREATE, create
        bcs failed
        lda #<path
        ldx #>path
        jsr paged_open
        bcs failed
        jsr header_end
        sty header_size
        plp
        bne elements

        ldx #2
:       lda paged_size,x
        sta paged_arguments,x
        lda STREND,x
        sta HIGHTR,x
        dex
        bpl :-
        lda #MLI_SET_EOF
        ldy #2
        bne fill                ; always
failed: jmp paged_raise

elements:
        jsr entry_end
        stx HIGHTR
        sta HIGHTR+1
        sec
        ldx #<-2
:       lda ARYPNT+2,x
        sta paged_arguments+2-$100,x
        lda HIGHTR+2,x
        sbc ARYPNT+2,x
        sta paged_arguments+4-$100,x
        inx
        bne :-
        lda #MLI_WRITE
        ldy #4
fill:   jsr paged_call
        jsr paged_close
        bcs failed

        ldy path
:       lda path,y
        sta (ARYPNT),y
        dey
        bpl :-
        ldy #ARRAY_DIMENSIONS
        lda (LOWTR),y
        ora #VIRTUAL
        sta (LOWTR),y
        dey
        lda #0
        sta (LOWTR),y
        dey
        sec
        lda header_size
        adc path
        sta (LOWTR),y

        jsr entry_end           ; the later arrays move down to here from HIGHTR
        stx DEST
        sta DEST+1
        ldy #0
move:   lda HIGHTR
        cmp STREND
        lda HIGHTR+1
        sbc STREND+1
        bcs moved
        lda (HIGHTR),y
        sta (DEST),y
        inc HIGHTR
        bne :+
        inc HIGHTR+1
:       inc DEST
        bne move
        inc DEST+1
        bne move                ; always
moved:  lda DEST
        sta STREND
        lda DEST+1
        sta STREND+1
        jmp basic_forget_arrays
.endproc

; Out: path = the scratch file of the array at LOWTR
.proc name_file
        ldx BOOTSTRAP_HOME
:       lda BOOTSTRAP_HOME,x
        sta path,x
        dex
        bpl :-
        tax                     ; the length: it ends with ".RUN"
        lda #'/' | SCRATCH_MARK
        sta path+1
        lda #'.'
        sta path-1,x
        ldy #ARRAY_NAME
        lda (LOWTR),y
        sta path,x
        bpl :+
        lda #'I'
        sta path-2,x
:       iny
        lda (LOWTR),y
        sta path+1,x
        asl
        beq done
        inc path
done:   rts
.endproc

; Delete the file whose path is at X,A, if it exists, and drop what the patch holds of it.
.proc delete_file
        sta doomed
        stx doomed+1
        jsr release
        mli MLI_DESTROY, destroy
release:
        test_patch
        bne done
        lda PATCH_PAGE
        sta jump+2              ; patches the jump
jump:   jmp a:PATCH_RELEASE
done:   rts
.endproc

; Out: LOWTR = an array that has a scratch file and ARYPNT = its path, or C set if there is no more
first_scratch_array:
        jsr paged_first_array
check_array:
        bcs no_more
        ldy #ARRAY_DIMENSIONS
        lda (LOWTR),y
        bpl next_scratch_array
        jsr header_end
        ldy #1
        lda (ARYPNT),y
        bmi no_more             ; C is clear
next_scratch_array:
        jsr paged_next_array
        jmp check_array

; Before the ROM runs the statement in basic_statement_buffer.
paged_on_statement:
        lda basic_statement_buffer+1
        cmp #TOKEN_CLEAR
        beq paged_delete_files
        cmp #TOKEN_NEW
        beq finish              ; afterwards, moving the strings would destroy the runtime
        cmp #TOKEN_END
        bne no_more
paged_delete_files:
        jsr first_scratch_array
:       bcs no_more
        lda ARYPNT
        ldx ARYPNT+1
        jsr delete_file
        jsr next_scratch_array
        jmp :-
no_more:
        rts

paged_on_start:
        jsr first_scratch_array
        bcs no_more
        jsr paged_need_patch
        bcc no_more
        jmp MEMERR

; The program that CHAIN starts will need the patch, and after BYE nothing needs the files.
; In: as basic_leave
paged_on_leave:
        cmp #'H'
        beq no_more
        cmp #'Y'
        bne remove_patch
finish: jsr paged_delete_files
; Patches itself.
.proc remove_patch
        test_patch
        bne no_more
        lda PATCH_PAGE
        sta load+2
load:   lda a:PATCH_REMOVER
        beq no_more
        sta remove+2
remove: jsr $FF00
        bcs no_more
        jmp paged_free_buffers
.endproc
