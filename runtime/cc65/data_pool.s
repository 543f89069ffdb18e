; The page cache of a cc65 program: its pool on the heap, flushing, and the flush at exit.

        .include "cc65/data.inc"
        .include "core/monitor.inc"
        .import _malloc, _free, popa, ovl_page_backing
        .destructor flush_at_exit, 8    ; after atexit functions, before cc65 closes its files

DEFAULT_FRAMES  = 8
LEAST_FRAMES    = 2
SPARE           = 768           ; the largest descriptor of an array, and its path

        .bss
        page_tables PAGE_FRAME_LIMIT
data_frames:    .res 1          ; 0 until there is a pool
data_pending:   .res 1
block:          .res 2
wanted_frames:  .res 1
wanted_buffers: .res 1

        .data
data_recent_array:
        .byte NO_ARRAY          ; high address of the array that made the latest reference

        .code

; Every call begins here: the latest reference ends, and copies go back to their pages.
; Patched by the modules that set data_pending.
; Clobbers: ptr2-4, tmp4
.proc data_settle
        lda #NO_ARRAY
        sta data_recent_array
        lda data_pending
        beq no_hook
::data_settler:
        jmp no_hook
.endproc

; In:       Y = a COPIES_ request
data_copies_hook:
        jmp no_hook
no_hook:
        rts

; Make sure that there is a pool. One that must shrink still leaves room for an array.
.proc ovl_pool_start
        clc
        lda data_frames
        bne done
        lda #1
        sta wanted_buffers
        lda #DEFAULT_FRAMES
        sta wanted_frames
try:    lda #>SPARE
        jsr take_block
        cpx #0
        bne fits
        dec wanted_frames
        ldx wanted_frames
        cpx #LEAST_FRAMES
        bne try
        beq allocate            ; always
fits:   jsr _free
        jmp allocate
done:   rts
.endproc

; In:       A = 256-byte pages to take beyond the pool and the buffers
; Out:      A/X = the block, or NULL
.proc take_block
        sta tmp4
        lda wanted_buffers
        asl a
        adc wanted_frames
        asl a
        adc tmp4
        tax
        lda #$FF                ; room to reach a 256-byte boundary
        jmp _malloc
.endproc

.proc allocate
        lda #0
        jsr take_block
        sta block
        stx block+1
        cpx #0
        beq no_memory
        cmp #1
        txa
        adc #0
        sta page_buffer
        ldx wanted_buffers
:       adc #>1024
        dex
        bne :-
        ldx wanted_buffers
        dex
        stx page_buffer_mask
        ldx wanted_frames
        stx data_frames
        jsr page_start
        lda #<ovl_page_backing
        sta page_backing+1
        lda #>ovl_page_backing
        sta page_backing+2
        clc
        rts
no_memory:
        lda #OVL_NO_MEMORY
        sec
        rts
.endproc

; If the new pool does not fit, the old one's size is taken again.
.proc _ovl_data_pool
        sta wanted_buffers
        jsr popa
        sta wanted_frames
        sec
        sbc #LEAST_FRAMES
        cmp #PAGE_FRAME_LIMIT - LEAST_FRAMES + 1
        bcs bad_argument
        ldx wanted_buffers
        dex
        cpx #PAGE_BUFFER_LIMIT
        bcs bad_argument
        cpx #2
        beq bad_argument

        ldx data_frames
        beq first
        lda #OVL_ALL_LOCKED
:       ldy page_locks,x
        bne failed
        dex
        bne :-
        txa
        jsr data_flush
        bcs failed
        lda block
        ldx block+1
        jsr _free
        jsr allocate
        bcc status
        lda data_frames
        sta wanted_frames
        ldx page_buffer_mask
        inx
        stx wanted_buffers
        jsr allocate
        lda #OVL_NO_MEMORY
        bne failed              ; always

first:  jsr allocate
status: jmp data_status

bad_argument:
        lda #OVL_BAD_ARGUMENT
failed: jmp data_fail
.endproc

.proc _ovl_data_flush
        lda #0
        jsr data_flush
        jmp data_status
.endproc

; In:       A = file number, or 0 for all
.proc data_flush
        pha
        jsr data_settle
        pla
        jmp page_flush
.endproc

; Destructors run with the ROM switched in under cc65 2.19, and with the language card under later
; versions.
.proc flush_at_exit
        lda CARD_PROBE
        pha
        bit CARD_OFF
        jsr flush_or_ask
        pla
        cmp CARD_PROBE
        beq done
        bit CARD_BANK_2
done:   rts
.endproc

; Nobody is left to take an error, so the user is asked.
.proc flush_or_ask
        lda #0
        jsr data_flush
        bcc done
        pha
        ldx #0
        jsr print
        pla
        jsr PRBYTE
        ldx #question - complaint
        jsr print
ask:    jsr RDKEY
        and #$5F
        cmp #'Y'
        beq flush_or_ask
        cmp #'N'
        bne ask
done:   rts

print:  lda complaint,x
        beq done
        ora #$80
        jsr COUT
        inx
        bne print               ; always

        .rodata
complaint:
        .byte 13, "DATA NOT SAVED: PRODOS ERROR $", 0
question:
        .byte 13, "TRY AGAIN (Y/N)? ", 0
.endproc
