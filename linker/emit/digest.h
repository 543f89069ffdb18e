// Stamps that tell one link's files from another's.
#pragma once

#include <glib.h>
#include <stdint.h>

// The first `size` bytes of the digest of what the SHA-256 checksum has been given.
void digest_take(GChecksum *checksum, uint8_t *stamp, size_t size);
