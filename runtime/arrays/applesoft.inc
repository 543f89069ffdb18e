; Applesoft and BASIC.SYSTEM: the zero page, ROM entry points and the global page.
; The ROM addresses are the same on the ][+ and the IIe, enhanced or not.
.ifndef APPLESOFT_INC
APPLESOFT_INC = 1

; Zero page.
BASL        = $28       ; the cursor's screen line
PROMPT      = $33       ; BASIC.SYSTEM keeps the running statement's token here
CSW         = $36
KSW         = $38
NUMDIM      = $0F       ; subscripts just parsed
DIMFLG      = $10       ; not zero while DIM parses; bit 6 gives a new array the stacked bounds
VALTYP      = $11       ; $FF for a string
INTFLG      = $12       ; $80 for an integer variable
SUBFLG      = $14       ; $40: an array without subscripts; bit 7: no arrays or integers
LINNUM      = $50
TEMPPT      = $52       ; top of the stack of temporary string descriptors
TEMPST      = $55
INDEX       = $5E
DEST        = $60
RESULT      = $62       ; five bytes, scratch for multiplication and division
TXTTAB      = $67
VARTAB      = $69
ARYTAB      = $6B
STREND      = $6D
FRETOP      = $6F
MEMSIZ      = $73
CURLIN      = $75       ; the high byte is $FF in immediate mode
OLDLIN      = $77
OLDTEXT     = $79
DATLIN      = $7B
DATPTR      = $7D
VARNAM      = $81       ; bit 7 of the two bytes: 00 real, 01 string, 10 function, 11 integer
VARPNT      = $83
FORPNT      = $85       ; where LET, READ and INPUT store
ARYPNT      = $94
HIGHDS      = $94
HIGHTR      = $96
LOWTR       = $9B
FAC         = $9D       ; exponent, then the mantissa, high byte first
FACSIGN     = $A2
ARG         = $A5
ARGSIGN     = $AA
SGNCPR      = $AB
FACEXT      = $AC       ; the guard byte
STRNG2      = $AD
PRGEND      = $AF
CHRGET      = $B1
CHRGOT      = $B7
TXTPTR      = $B8
ERRFLG      = $D8
ERRLIN      = $DA
ERRPOS      = $DC
ERRNUM      = $DE
ERRSTK      = $DF
REMSTK      = $F8       ; the stack pointer at the start of the statement

STACK       = $0100
INPUT_BUFFER = $0200
AMPERSAND   = $03F5     ; a jump

; Entries in the variable and array tables.
VARIABLE_SIZE    = 7
ARRAY_NAME       = 0
ARRAY_SIZE       = 2    ; of the whole entry
ARRAY_DIMENSIONS = 4
ARRAY_EXTENTS    = 5    ; bound + 1, high byte first, last subscript first
REAL_SIZE        = 5
STRING_SIZE      = 3
INTEGER_SIZE     = 2    ; high byte first

; ROM.
BLTU        = $D393     ; move LOWTR..HIGHTR up to end at HIGHDS = Y,A, which becomes STREND
REASON      = $D3E3     ; OUT OF MEMORY unless Y,A is below the strings
MEMERR      = $D410
ERROR       = $D412     ; X = error
ERROR_TAIL  = $D42A     ; resets the stack and prints " ERROR" and the line
RESTART     = $D43C
CLEARC      = $D66C     ; CLEAR; empties the stack but for the return address
STKINI      = $D683
NEWSTT      = $D7D2
CRDO        = $DAFB
STROUT      = $DB3A     ; print the text at Y,A
OUTQUES     = $DB5A
OUTDO       = $DB5C
FRMNUM      = $DD67
CHKNUM      = $DD6A
CHKSTR      = $DD6C
FRMEVL      = $DD7B
CHKCLS      = $DEB8
CHKOPN      = $DEBB
CHKCOM      = $DEBE
SYNCHR      = $DEC0
SYNERR      = $DEC9
PTRGET      = $DFE3     ; Y,A = VARPNT = the value, LOWTR = the table entry
PTRGET_DIM  = $DFE8     ; the same with A = first character, X = DIMFLG
GET_VALUE   = $DED5     ; evaluate a variable: a JSR to PTRGET, which then creates no simple one
GETARY      = $E0ED     ; Y,A = ARYPNT = the end of the header at LOWTR, given NUMDIM
MAKINT      = $E102     ; evaluate a subscript into FAC+3 (high) and FAC+4
AYINT       = $E10C
SUBSCRIPTS_PARSED = $E15F ; where PTRGET goes on once CHRGET has passed the closing bracket
SUBERR      = $E196
IQERR       = $E199
OLD_ARRAY   = $E19E     ; the rest of PTRGET for the array at LOWTR: REDIM'D ARRAY if DIMFLG is set
NEW_ARRAY   = $E1B8     ; the rest of PTRGET for an array that is not in the table; LOWTR = STREND
GIVAYF      = $E2F2
FRESTR      = $E5FD     ; release the string just evaluated: A = length, INDEX = text
GETBYT      = $E6F8
HANDLERR    = $F2E9     ; go to the ONERR line with X = error
COUT        = $FDED
MOVE        = $FE2C     ; Y = 0; leaves MOVE_TO past the last byte
MOVE_FROM   = $3C
MOVE_LAST   = $3E
MOVE_TO     = $42

BASIC_PROMPT = ']' | $80

; Errors, as ERROR takes them and PEEK(222) gives them.
ERR_SYNTAX           = 16
ERR_OUT_OF_DATA      = 42
ERR_ILLEGAL_QUANTITY = 53
ERR_OUT_OF_MEMORY    = 77
ERR_BAD_SUBSCRIPT    = 107
ERR_REDIMENSIONED    = 120
ERR_TYPE_MISMATCH    = 163

TOKEN_END   = $80
TOKEN_STORE = $A8
TOKEN_SAVE  = $B7
TOKEN_CLEAR = $BD
TOKEN_NEW   = $BF
TOKEN_AMPERSAND = $AF

; BASIC.SYSTEM's global page.
BI_WARM_START    = $BE00
BI_COMMAND       = $BE03    ; run the command in INPUT_BUFFER
BI_EXTERNAL      = $BE06    ; a jump, taken for a command that it does not know
BI_ERROR         = $BE09    ; A = error: goes to ONERR or prints it
BI_PRINT_ERROR   = $BE0C
BI_OUTPUT        = $BE30    ; the output and input routines behind BASIC.SYSTEM's
BI_INPUT         = $BE32
BI_SLOT          = $BE3C
BI_DRIVE         = $BE3D
BI_STATE         = $BE42    ; 0 in immediate mode
BI_INPUT_HOOK    = $BE36    ; what BASIC.SYSTEM keeps in KSW
BI_READING       = $BE44    ; bit 7: input comes from a file
BI_OPEN_FILES    = $BE4D
BI_MLI_JSR       = $BE82    ; the JSR through which it calls ProDOS, and the call's number
BI_MLI_CALL      = $BE85
BI_TRANSLATE     = $BE8B    ; A = ProDOS error -> BASIC.SYSTEM's
BI_FLUSH_REFERENCE = $BEDE  ; the parameter of its CLOSE and FLUSH
BI_GET_BUFFER    = $BEF5    ; A = pages -> A = first page, or C set and A = error
BI_FREE_BUFFERS  = $BEF8
BI_TOP_PAGE      = $BEFB    ; the HIMEM page that BI_FREE_BUFFERS restores

BI_ERR_RANGE          = 2
BI_ERR_PATH_NOT_FOUND = 6
BI_ERR_NO_BUFFERS     = 12
BI_ERR_SYNTAX         = 16
BI_ERR_DUPLICATE_NAME = 19

.endif
