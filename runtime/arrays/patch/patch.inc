; The patch's memory, in 256-byte pages from the bottom: code and tables, ProDOS's buffer, frames.

RESIDENT_PAGES  = 10
DEFAULT_FRAMES  = 3
