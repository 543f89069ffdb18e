; Finding and claiming auxiliary memory at start-up.
;
; The first bank belongs to /RAM, so the store takes its free blocks there as a locked file.
; The file is entered straight into the directory and the bitmap, which is ten times quicker
; than writing it. /RAM's blocks in the language card, 15 KB, are left to the program. Extra
; banks come first, unless some driver might keep a RAM disk in them.
; ProDOS 8 Technical Notes 18 and 26 give /RAM's layout and the rules.

        .include "core/mli.inc"
        .include "core/store_engine.inc"
        .import ovl_aux_limit, ovl_aux_spare

MACHINE_128K    = $30
DRIVERS         = $BF10         ; indexed by a unit number's high nibble; slot 0 means none
RAM_UNIT        = $B0           ; slot 3, drive 2
RAM_VECTOR      = DRIVERS + RAM_UNIT / 8
RAM_DRIVER      = $FF00
RAM_BLOCKS      = 127
DIRECTORY_BLOCK = 2
BITMAP_BLOCK    = 3
FIRST_BLOCK     = $08           ; of the 88 that lie in $1000-$BFFF
LAST_FREE_BLOCK = $5B           ; the highest without /RAM: page $BF is then reserved
CARD_BLOCK      = $60           ; the first in the language card
ENGINE_BLOCKS   = STORE_OWN_PAGES / 2
BITMAP_SIZE     = 16

HEADER          = 4             ; offsets in the directory block
FILE_COUNT      = $25
BITMAP_POINTER  = $27
TOTAL_BLOCKS    = $29
ENTRY_SIZE      = $27
ENTRIES         = 12
SAPLING         = $20
FILE_TYPE       = $F8
FILE_MARK       = $6565         ; its auxiliary type: tells our leftover from a user's file
ACCESS_READ     = $01

PROBED_BANKS    = 32
OPCODE_NOP      = $EA

source          = STORE_GATE
target          = STORE_GATE + 2

        .segment "ONCE"

.proc ovl_aux_claim
        sta buffer
        stx buffer+1
        lda PRODOS_MACHINE_ID
        and #MACHINE_128K
        cmp #MACHINE_128K
        bne finish

        ldx #RAM_UNIT / 8
        jsr has_no_driver
        beq :+
        jsr recognise_ram_disk
        bne finish
        dec has_ram_disk
:       jsr drivers_are_known
        bcs first_bank
        jsr take_extra_banks
        ldx bank_count
        beq :+
        cpx #BANK_SLOTS
        beq finish
        jsr limit_holds_bank    ; a part of a bank would serve its share of the keys badly
        bcc finish
:       bit has_ram_disk
        bmi first_bank
        jsr mark_all_free
        lda #LAST_FREE_BLOCK
        jsr choose_first_bank
        bcc install_first
first_bank:
        bit has_ram_disk
        bpl finish
        jsr claim_file
        bcs finish
install_first:
        lda #0
        jsr install

finish: ldx bank_count
        sec
        beq none
        ldy #0
:       cpx #BANK_SLOTS         ; deal the banks round the slots
        beq :+
        lda store_banks,y
        sta store_banks,x
        iny
        inx
        bne :-
:       lda #OPCODE_NOP
        sta store_switch
        clc
none:   rts
.endproc

; In: X = offset in DRIVERS    Out: Z set if no device is there
.proc has_no_driver
        lda DRIVERS,x
        cmp DRIVERS
        bne :+
        lda DRIVERS+1,x
        cmp DRIVERS+1
:       rts
.endproc

; Out: Z set if slot 3 drive 2 is ProDOS's own /RAM
.proc recognise_ram_disk
        lda RAM_VECTOR+1
        eor #>RAM_DRIVER
        ora RAM_VECTOR
        bne done
        lda #DIRECTORY_BLOCK
        jsr read_block
        bne done
        ldy #TOTAL_BLOCKS + 1
:       lda (source),y
        cmp ram_geometry - BITMAP_POINTER,y
        bne done
        dey
        cpy #BITMAP_POINTER - 1
        bne :-
done:   rts
.endproc

; Out: C set if a driver was installed by software other than ProDOS
.proc drivers_are_known
        ldy PRODOS_DEVICE_COUNT
        bmi known
each:   lda PRODOS_DEVICE_LIST,y
        and #$F0
        cmp #RAM_UNIT
        beq next
        lsr a
        lsr a
        lsr a
        tax
        jsr has_no_driver
        beq next
        lda DRIVERS+1,x
        cmp #$C1
        bcc foreign
        cmp #$D1                ; a card's ROM, or the Disk II driver
        bcc next
        cmp #$FC                ; ProDOS 2's SmartPort driver
        bcc foreign
        cmp #>RAM_DRIVER
        beq foreign
next:   dey
        bpl each
known:  clc
        rts
foreign:
        sec
        rts
.endproc

; Out: C set if the limit has a whole bank left
.proc limit_holds_bank
        lda limit
        cmp #STORE_BANK_PAGES
        lda limit+1
        sbc #0
        rts
.endproc

.proc take_extra_banks
        jsr limit_holds_bank
        bcc done
        jsr probe_banks
each:   inc candidate
        ldx candidate
        cpx #PROBED_BANKS
        beq done
        lda bank_differs,x
        bne each
        lda #<BANK_SELECT
        sta store_select
        sta store_deselect
        jsr mark_all_free
        lda #CARD_BLOCK - 1
        jsr choose
        lda candidate
        jsr install
        jsr limit_holds_bank
        bcc done
        lda bank_count
        cmp #BANK_SLOTS
        bne each
done:   rts
.endproc

; Sign every bank's zero page, highest first, so that a bank which answers to several
; numbers keeps the lowest. Then put back what was there.
; Out: bank_differs is 0 for each bank that exists
.proc probe_banks
        php
        sei
        sta ZERO_PAGE_AUX
        ldx #PROBED_BANKS - 1
sign:   stx BANK_SELECT
        lda 0
        sta saved_first,x
        lda 1
        sta saved_second,x
        stx 0
        txa
        eor #$FF
        sta 1
        dex
        bpl sign

        ldx #PROBED_BANKS - 1
check:  stx BANK_SELECT
        txa
        eor 0
        bne :+
        txa
        eor #$FF
        eor 1
:       sta bank_differs,x
        dex
        bpl check

        inx
restore:
        stx BANK_SELECT
        lda saved_first,x
        sta 0
        lda saved_second,x
        sta 1
        inx
        cpx #PROBED_BANKS
        bne restore
        lda #0
        sta BANK_SELECT
        sta ZERO_PAGE_MAIN
        plp
        rts
.endproc

.proc mark_all_free
        lda #$FF
        ldx #BITMAP_SIZE - 1
:       sta bitmap,x
        dex
        bpl :-
        rts
.endproc

; In: A = block    Out: C clear if it was free, and now is not    Keeps Y
.proc take_block
        pha
        and #7
        tax
        lda #0
        sec
:       ror a
        dex
        bpl :-
        sta mask
        pla
        lsr a
        lsr a
        lsr a
        tax
        lda bitmap,x
        and mask
        sec
        beq :+
        eor bitmap,x
        sta bitmap,x
        clc
:       rts
.endproc

; Take the engine's blocks from the bitmap, then as many others as the limit allows.
; In:  A = highest block to consider
; Out: chosen, chosen_count; C set if that makes no store
choose_first_bank:
        ldx #<ovl_aux_spare     ; only this bank is displayed
        stx spare
.proc choose
        sta block
        ldy #0
engine: lda chosen,y
        jsr take_block
        bcs done
        jsr count_block
        bcs done
        cpy #ENGINE_BLOCKS
        bne engine

others: ldx block
        lda block_pages - FIRST_BLOCK,x
        cmp #$60
        bcs :+
        .repeat 5               ; $20-$3F gives STORE_SPARE_HGR1, $40-$5F STORE_SPARE_HGR2
        lsr a
        .endrepeat
        and spare
        bne next
:       jsr limit_holds_block
        bcc enough
        txa
        sta chosen,y
        jsr take_block
        bcs next
        jsr count_block
next:   dec block
        lda block
        cmp #FIRST_BLOCK
        bcs others
enough: sty chosen_count
        lda #ENGINE_BLOCKS
        cmp chosen_count
done:   rts

limit_holds_block:
        lda limit
        cmp #2
        lda limit+1
        sbc #0
        rts

; Out: C set if the limit is spent
count_block:
        jsr limit_holds_block
        bcc spent
        sta limit+1
        dec limit
        dec limit
        iny
        clc
        rts
spent:  sec
        rts
.endproc

; Out: C set if /RAM has nothing to give
.proc claim_file
        jsr make_path
        mli MLI_GET_FILE_INFO, info_parameters
        bcs absent
        lda info_mark
        cmp #<FILE_MARK
        bne fail
        lda info_mark+1
        cmp #>FILE_MARK
        bne fail
        jsr store_remove_file
        bcs fail
        lda #DIRECTORY_BLOCK
        jsr read_block
absent: ldy #FILE_COUNT
        jsr point_at_buffer
        lda (source),y
        cmp #ENTRIES
        bcs fail

        lda #BITMAP_BLOCK
        jsr read_block
        ldy #BITMAP_SIZE - 1
:       lda (source),y
        sta bitmap,y
        dey
        bpl :-
        ldy #RAM_BLOCKS
:       dey
        cpy #CARD_BLOCK - 1
        beq fail
        tya
        jsr take_block
        bcs :-
        sty entry_key
        lda #CARD_BLOCK - 1
        jsr choose_first_bank
        bcc write_file
fail:   sec
        rts
.endproc

; In:  the bitmap's block in the buffer
; Out: C clear
.proc write_file
        ldy #BITMAP_SIZE - 1
:       lda bitmap,y
        sta (source),y
        dey
        bpl :-
        lda #BITMAP_BLOCK
        jsr write_block

        jsr clear_buffer
        ldy chosen_count
:       dey
        lda chosen,y
        sta (source),y
        tya
        bne :-
        lda entry_key
        jsr write_block

        ldx chosen_count
        txa
        asl a
        sta entry_length+1
        inx
        stx entry_blocks
        lda #DIRECTORY_BLOCK
        jsr read_block
        ldy #FILE_COUNT
        lda (source),y
        clc
        adc #1
        sta (source),y
find_entry:
        lda source
        clc
        adc #ENTRY_SIZE
        sta source
        bcc :+
        inc source+1
:       ldy #HEADER
        lda (source),y
        and #$F0
        bne find_entry
:       lda entry - HEADER,y
        sta (source),y
        iny
        cpy #HEADER + ENTRY_SIZE
        bne :-
        lda #DIRECTORY_BLOCK
        jsr write_block
        inc store_has_file

        ; Asking about the volume makes ProDOS count its free blocks again.
        lda store_path
        pha
        sec
        sbc #NAME_LENGTH + 1
        sta store_path
        mli MLI_GET_FILE_INFO, info_parameters
        pla
        sta store_path
        clc
        rts
.endproc

; The volume may have been renamed.
; Out: the directory in the buffer
.proc make_path
        lda #DIRECTORY_BLOCK
        jsr read_block
        ldy #HEADER
        lda (source),y
        and #$0F
        tax
        lda #'/'
        sta store_path+1
:       iny
        lda (source),y
        sta store_path + 1 - HEADER,y
        dex
        bne :-
        lda #'/'
:       iny
        sta store_path + 1 - HEADER,y
        lda entry_name,x
        inx
        cpx #NAME_LENGTH + 1
        bne :-
        dey
        dey
        dey
        sty store_path
        rts
.endproc

; In: A = block    Out: Z set on success; `source` points at the buffer
read_block:
        ldx #MLI_READ_BLOCK
        bne :+
write_block:
        ldx #MLI_WRITE_BLOCK
:       sta block_number
        stx block_call
        jsr MLI
block_call:
        .res 1
        .addr block_parameters
; Keeps A, and sets Z from it.
point_at_buffer:
        ldx buffer
        stx source
        ldx buffer+1
        stx source+1
        tax
        rts

; Out: `source` points at the buffer
.proc clear_buffer
        jsr point_at_buffer
        inc source+1
        jsr clear_page
        dec source+1
clear_page:
        lda #0
        tay
:       sta (source),y
        iny
        bne :-
        rts
.endproc

; Put the engine in a bank, with the chosen blocks on its free list.
; In: A = bank
.proc install
        ldx bank_count
        sta store_banks,x
        inc bank_count
        sta installing

        lda #<store_engine_image
        sta source
        lda #>store_engine_image
        sta source+1
        lda #>STORE_ENGINE
        sta target+1
        lda #0
        sta target
:       jsr send_page
        inc source+1
        lda target+1
        cmp #>DIRECTORY + 1
        bne :-

        jsr clear_buffer
        lda #>(credits + STORE_FIRST_PAGE)
        sta target+1
        jsr send_page
        jsr send_page

        ldx chosen_count
        lda #0
link:   pha                     ; the head of the list so far
        ldy chosen - 1,x
        lda block_pages - FIRST_BLOCK,y
        tay
        iny
        pla
        sta (source),y
        tya
        dey
        sta (source),y
        tya
        dex
        cpx #ENGINE_BLOCKS
        bne link
        ldy #free_list - variables
        sta (source),y
        ldy #hand - variables
        sta (source),y
        lda chosen_count
        sbc #ENGINE_BLOCKS      ; C is set
        asl a
        ldy #free_count - variables
        sta (source),y
        ldy #capacity - variables
        sta (source),y
        lda #<variables
        sta target
        lda #>variables
        sta target+1
.endproc

; Copy 256 bytes from `source` to `target` in the bank being installed, and advance `target`.
.proc send_page
        php
        sei
        lda installing
        beq :+
        sta BANK_SELECT
:       sta WRITE_AUX
        ldy #0
:       lda (source),y
        sta (target),y
        iny
        bne :-
        sta WRITE_MAIN
        lda installing
        beq :+
        sty BANK_SELECT
:       plp
        inc target+1
        rts
.endproc

; The first page of each of /RAM's blocks from FIRST_BLOCK. They come in runs of 17, whose
; second block is kept in $1000-$19FF so that a file's index block stays off the screens.
block_pages:
        .repeat CARD_BLOCK - FIRST_BLOCK, n
        .if n >= 5 * 17
        .byte $1A + (n - 5 * 17) * 2
        .elseif n .mod 17 = 1
        .byte $10 + n / 17 * 2
        .else
        .byte $20 + n / 17 * $20 + (n .mod 17 - (n .mod 17 > 1)) * 2
        .endif
        .endrepeat

        .assert STORE_ENGINE = $1800 && ENGINE_BLOCKS = 4, error, "the engine's blocks have moved"
chosen: .byte $4D, $5D, $5E, $5F
        .res CARD_BLOCK - FIRST_BLOCK - ENGINE_BLOCKS + 1

ram_geometry:
        .word BITMAP_BLOCK, RAM_BLOCKS

entry:  .byte SAPLING | NAME_LENGTH
entry_name:
        .byte "OVL65.CACHE"
NAME_LENGTH = * - entry_name
        .res 15 - NAME_LENGTH
        .byte FILE_TYPE
entry_key:
        .res 2
entry_blocks:
        .res 2
entry_length:
        .res 3
        .res 4 + 2              ; created, versions
        .byte ACCESS_READ
        .word FILE_MARK
        .res 4                  ; modified
        .word DIRECTORY_BLOCK
        .assert * - entry = ENTRY_SIZE, error, "not a directory entry"

block_parameters:
        .byte 3, RAM_UNIT
buffer: .res 2
block_number:
        .res 2

info_parameters:
        .byte 10
        .addr store_path
        .res 2
info_mark:
        .res 13

limit:  .word ovl_aux_limit
has_ram_disk:
        .res 1
bank_count:
        .res 1
candidate:
        .res 1
installing:
        .res 1
spare:  .res 1
block:  .res 1
mask:   .res 1
chosen_count:
        .res 1
bitmap: .res BITMAP_SIZE
bank_differs:
        .res PROBED_BANKS
; The probe runs before any block is chosen.
saved_first = chosen + ENGINE_BLOCKS
saved_second = saved_first + PROBED_BANKS
