; Deciding what to page. Nothing is until memory runs out. Then a new numeric array starts on disk;
; and where that is not enough, or it is strings that need room, the largest arrays move there.
.include "basic/paged.inc"
.export paged_on_array, paged_squeeze

; All in pages.
SPARE           = 6             ; for variables, strings and a file's buffer
WORTH_PAGING    = 2
LEAST_PATCH     = RESIDENT_PAGES + 1 + BUFFER_PAGES + 2 * DEFAULT_FRAMES

LONGEST_ENTRY   = ARRAY_EXTENTS + 2 * MAX_SUBSCRIPTS + 1 + PRODOS_PATH_LIMIT + 1
IMPLICIT_BOUND  = 10
MANY_SUBSCRIPTS = 3             ; with fewer, an array without a DIM is small

.bss
access:         .res 1

.code
; Before an array is looked up or made.
; In:       A = the access, VARNAM, NUMDIM, basic_subscripts; all but A are kept
; Out:      C set if it was a DIM and has been done
.proc paged_on_array
        sta access
        cmp #ACCESS_DIM
        beq search
        lda NUMDIM
        cmp #MANY_SUBSCRIPTS
        bcc done
search: jsr paged_first_array
compare:
        bcs new
        lda (LOWTR),y
        cmp VARNAM
        bne :+
        iny
        lda (LOWTR),y
        cmp VARNAM+1
        beq for_the_rom
:       jsr paged_next_array
        jmp compare

new:    jsr measure
        jsr fits
        bcs for_the_rom
        jsr paged_vacate_buffer
        lda #$FF
        jsr BI_GET_BUFFER       ; fails, but collects the strings far sooner than the ROM would
again:  jsr fits
        bcs for_the_rom
        lda VARNAM
        eor VARNAM+1
        bmi make_room           ; strings
        lda paged_size+1
        and #<-WORTH_PAGING
        ora paged_size+2
        bne page
make_room:
        jsr paged_squeeze
        bcc again
for_the_rom:
        clc
done:   rts

page:   test_patch
        beq :+
        jsr paged_need_patch
        bcc again
        bcs for_the_rom
:       jsr declare
        lda access
        cmp #ACCESS_DIM
        rts
.endproc

; Out: paged_size = the size of the new array's elements
.proc measure
        ldy #REAL_SIZE
        bit VARNAM+1
        bpl :+
        ldy #STRING_SIZE
        bit VARNAM
        bpl :+
        dey
:       sty element_offset
        lda #0
        sta element_offset+1
        sta element_offset+2
        sta multiplier
        sta multiplier+1
        jsr multiply_add
        ldx NUMDIM
:       jsr bound
        jsr multiply_add
        dex
        bne :-
        ldx #2
:       lda element_offset,x
        sta paged_size,x
        dex
        bpl :-
        rts
.endproc

.include "arrays/multiply.inc"

; In:       X = a subscript's place, from 1; X and Y are kept
; Out:      multiplier = its bound
.proc bound
        lda #IMPLICIT_BOUND
        sta multiplier
        lda #0
        bit access
        bvc high
        stx multiplier+1
        txa
        asl
        tax
        lda basic_subscripts-2,x
        sta multiplier
        lda basic_subscripts-1,x
        ldx multiplier+1
high:   sta multiplier+1
        rts
.endproc

; Out: C set if the new array leaves memory to spare
.proc fits
        jsr free_pages
        sbc #SPARE + 1
        bcc done
        cmp paged_size+1
        lda #0
        sbc paged_size+2
done:   rts
.endproc

; Out: A, and C set
.proc free_pages
        lda FRETOP+1
        sec
        sbc STREND+1
        rts
.endproc

; Write a header with no elements after the last array, and page that.
.proc declare
        lda STREND
        sta LOWTR
        ldy STREND+1
        sty LOWTR+1
        iny
        jsr REASON
        ldy #ARRAY_NAME
        lda VARNAM
        sta (LOWTR),y
        iny
        lda VARNAM+1
        sta (LOWTR),y
        ldy #ARRAY_DIMENSIONS
        lda NUMDIM
        sta (LOWTR),y
        tax
extent: jsr bound
        inc multiplier
        bne :+
        inc multiplier+1
:       iny
        lda multiplier+1
        sta (LOWTR),y
        iny
        lda multiplier
        sta (LOWTR),y
        dex
        bne extent
        txa
        jmp paged_page_out
.endproc

; Free memory by paging the largest numeric array, and as many more as the patch needs room for.
; Out:      C set if that would not help, and nothing has been done
.proc paged_squeeze
largest = DEST
pages   = RESULT
total   = RESULT + 1
        jsr free_pages
        sta total
        lda #0
        sta pages
        jsr paged_first_array
array:  bcs chosen
        lda (LOWTR),y
        iny
        eor (LOWTR),y
        bmi next                ; strings
        iny
        lda (LOWTR),y
        cmp #LONGEST_ENTRY
        iny
        lda (LOWTR),y
        sbc #0                  ; the pages that it would surely free
        bcc next
        tax
        clc
        adc total
        sta total
        cpx pages
        bcc next
        stx pages
        lda LOWTR
        sta largest
        lda LOWTR+1
        sta largest+1
next:   jsr paged_next_array
        jmp array

chosen: lda pages
        beq done
        test_patch
        beq :+
        lda #LEAST_PATCH + SPARE - 1
        cmp total
        bcs done
:       lda largest
        sta LOWTR
        lda largest+1
        sta LOWTR+1
        lda pages
        jsr paged_page_out
.endproc
; Install the patch if it is not there, with a quarter of the free memory for its cache.
; Out:      C set if there is no room for it
.proc paged_need_patch
        test_patch
        beq there
        jsr free_pages
        cmp #LEAST_PATCH + SPARE
        bcc paged_squeeze
        lsr
        lsr
        lsr
        .assert (LEAST_PATCH + SPARE) / 8 = DEFAULT_FRAMES, error
        cmp #FRAME_LIMIT
        bcc :+
        lda #FRAME_LIMIT
:       tax
        ldy #1
        jsr paged_install
there:  clc
.endproc
done:   rts
