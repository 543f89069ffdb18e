#include "emit/digest.h"

#include <string.h>

enum {
    SHA256_SIZE = 32,
};

void digest_take(GChecksum *checksum, uint8_t *stamp, size_t size)
{
    uint8_t digest[SHA256_SIZE];
    gsize digest_size = sizeof digest;
    g_checksum_get_digest(checksum, digest, &digest_size);
    memcpy(stamp, digest, size);
}
