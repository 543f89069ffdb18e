; What the host needs to know about the auxiliary store.

STORE_ENGINE        = $1800     ; its code and directory, in each auxiliary bank that it uses
STORE_OWN_PAGES     = 8         ; their size
STORE_FIRST_PAGE    = $10       ; a bank's pages are those of /RAM outside the language card
STORE_END_PAGE      = $C0
STORE_BANK_PAGES    = STORE_END_PAGE - STORE_FIRST_PAGE
STORE_GATE          = $3A       ; four bytes of code that switch between the two memories

STORE_SPARE_HGR1    = 1         ; $2000-$3FFF
STORE_SPARE_HGR2    = 2         ; $4000-$5FFF
