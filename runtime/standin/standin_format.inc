; What the stand-in firmware and the emulator agree on.

; The kernel's page appears in slot 1, where no bank switch hides it.
STANDIN_MLI         = $C100
STANDIN_DISPATCH    = $C103     ; ProDOS's interrupt handler
STANDIN_CARD_IRQ    = $C106     ; the processor's vector while the language card is in
STANDIN_NO_DEVICE   = $C109
STANDIN_START       = $C10C
STANDIN_QUIT        = $C10F

; The host's registers.
STANDIN_CALL        = $C090     ; write: serve the call on top of the stack; read: its error
STANDIN_BUSY        = $C091     ; bit 7 is set until the call's time has passed
STANDIN_BANK_ROM    = $C092     ; write: remember the bank switches, and bring the ROM in
STANDIN_BANK_BACK   = $C093     ; write: put them back

STANDIN_HANDLERS    = $BF80     ; addresses of interrupt handlers
STANDIN_HANDLER_COUNT = 4
STANDIN_ID_MACHINE  = $FBB3
STANDIN_ID_REVISION = $FBC0
