; Overlays in assembly: two number tables and their printing routine take turns in one area.
;
;     ovl65 link -o out/TABLES samples/assembly/tables.s
;     ovl65 run out/TABLES
;
; A call into an overlay is a plain jsr, and keeps the registers and flags. The program starts at
; _main, so cc65's start-up code prepares the machine and returns to ProDOS.

        .include "ovl65.inc"

        .export _main
        .forceimport __STARTUP__

ROM_IN  = $C082
CARD_IN = $C080
COUT    = $FDED

        .rodata                         ; Data stays in memory, whichever overlay is loaded.
squares_title:  .asciiz "SQUARES"
powers_title:   .asciiz "POWERS OF TWO"

        .code

; Out: A, X = exit status
.proc _main
        ldx     #15
        jsr     squares
        jsr     powers
        lda     #0
        tax
        rts
.endproc

; Clobbers: A
new_line:
        lda     #$0D

; In:       A = character
; Clobbers: A
.proc print_char
        ora     #$80
        bit     ROM_IN                  ; cc65 programs run with the language card switched in.
        jsr     COUT
        bit     CARD_IN
        rts
.endproc

; In:       A, X = address of a string
; Clobbers: A, Y
.proc print_line
        sta     fetch+1                 ; Code that patches itself belongs outside the overlays:
        stx     fetch+2                 ; a reload would undo the patch.
        ldy     #0
fetch:  lda     $FFFF,y
        beq     done
        jsr     print_char
        iny
        bne     fetch
done:   jmp     new_line
.endproc

        OVERLAY_BEGIN                   ; Each .proc is one unit of TABLES.000.

; Print the first squares, as sums of odd numbers.
; In:       X = how many, 1 to 15
; Clobbers: A, X, Y
.proc squares
        stx     count
        lda     #<squares_title
        ldx     #>squares_title
        jsr     print_line
        lda     #0
        ldx     #1
next:   stx     odd
        clc
        adc     odd
        jsr     print_number            ; Loaded over this routine, which comes back on return.
        inx
        inx
        dec     count
        bne     next
        jmp     new_line
.endproc

; Print the powers of two that fit a byte.
; Clobbers: A, X, Y
.proc powers
        lda     #<powers_title
        ldx     #>powers_title
        jsr     print_line
        lda     #1
next:   jsr     print_number
        asl     a
        bcc     next
        jmp     new_line
.endproc

; Print a blank and a number in decimal.
; In:       A = number
; Clobbers: Y
.proc print_number
        sta     number
        lda     #' '
        jsr     print_char
        lda     #0                      ; The digits wait on the stack, above this end mark.
        pha
        lda     number
digit:  ldy     #$FF
        sec
tens:   iny
        sbc     #10
        bcs     tens
        adc     #10 + '0'
        pha
        tya
        bne     digit
print:  pla
        beq     done
        jsr     print_char
        jmp     print
done:   lda     number
        rts
.endproc

        OVERLAY_END

        .bss
count:  .res    1
odd:    .res    1
number: .res    1
