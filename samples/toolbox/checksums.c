/* crc, sha: checksums of the text, equal to those of the file that save writes. */
#include "toolbox.h"

#include <stdio.h>
#include <string.h>

static uint32_t reflected_crc(uint32_t crc, uint32_t polynomial)
{
    unsigned i;
    uint8_t bit;
    for (i = 0; i < text_size; ++i) {
        crc ^= (uint8_t)text[i];
        for (bit = 0; bit < 8; ++bit)
            crc = crc & 1 ? (crc >> 1) ^ polynomial : crc >> 1;
    }
    return crc;
}

static uint32_t adler32(void)
{
    uint32_t low = 1, high = 0;
    unsigned i;
    for (i = 0; i < text_size; ++i) {
        low = (low + (uint8_t)text[i]) % 65521UL;
        high = (high + low) % 65521UL;
    }
    return high << 16 | low;
}

void tool_crc(void)
{
    expect_end();
    printf("CRC-16   %04X\n", (unsigned)reflected_crc(0, 0xA001U));
    printf("CRC-32   %08lX\n", (unsigned long)(uint32_t)~reflected_crc(0xFFFFFFFFUL, 0xEDB88320UL));
    printf("Adler-32 %08lX\n", (unsigned long)adler32());
}

/* SHA-1 and SHA-256, with the names that FIPS 180-4 gives their variables. */
static uint32_t hash[8];
static uint32_t w[16];

static uint32_t rotate_right(uint32_t word, uint8_t bits)
{
    return word >> bits | word << (32 - bits);
}

static void sha1_block(void)
{
    uint32_t a = hash[0], b = hash[1], c = hash[2], d = hash[3], e = hash[4], next;
    int t;
    for (t = 0; t < 80; ++t) {
        if (t >= 16)
            w[t & 15] =
                rotate_right(w[(t + 13) & 15] ^ w[(t + 8) & 15] ^ w[(t + 2) & 15] ^ w[t & 15], 31);
        if (t < 20)
            next = ((b & c) | (~b & d)) + 0x5A827999UL;
        else if (t < 40)
            next = (b ^ c ^ d) + 0x6ED9EBA1UL;
        else if (t < 60)
            next = ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDCUL;
        else
            next = (b ^ c ^ d) + 0xCA62C1D6UL;
        next += rotate_right(a, 27) + e + w[t & 15];
        e = d;
        d = c;
        c = rotate_right(b, 2);
        b = a;
        a = next;
    }
    hash[0] += a;
    hash[1] += b;
    hash[2] += c;
    hash[3] += d;
    hash[4] += e;
}

static void sha256_block(void)
{
    static const uint32_t k[] = {
        0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4,
        0xAB1C5ED5, 0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE,
        0x9BDC06A7, 0xC19BF174, 0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F,
        0x4A7484AA, 0x5CB0A9DC, 0x76F988DA, 0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7,
        0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967, 0x27B70A85, 0x2E1B2138, 0x4D2C6DFC,
        0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85, 0xA2BFE8A1, 0xA81A664B,
        0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070, 0x19A4C116,
        0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
        0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7,
        0xC67178F2};
    static uint32_t v[8]; /* a to h */
    uint32_t t1, t2;
    int t;
    memcpy(v, hash, sizeof v);
    for (t = 0; t < 64; ++t) {
        if (t >= 16) {
            t1 = w[(t + 1) & 15];
            t2 = w[(t + 14) & 15];
            w[t & 15] += (rotate_right(t1, 7) ^ rotate_right(t1, 18) ^ t1 >> 3) + w[(t + 9) & 15] +
                         (rotate_right(t2, 17) ^ rotate_right(t2, 19) ^ t2 >> 10);
        }
        t1 = v[7] + (rotate_right(v[4], 6) ^ rotate_right(v[4], 11) ^ rotate_right(v[4], 25)) +
             ((v[4] & v[5]) ^ (~v[4] & v[6])) + k[t] + w[t & 15];
        t2 = (rotate_right(v[0], 2) ^ rotate_right(v[0], 13) ^ rotate_right(v[0], 22)) +
             ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        memmove(v + 1, v, 7 * sizeof v[0]);
        v[4] += t1;
        v[0] = t1 + t2;
    }
    for (t = 0; t < 8; ++t)
        hash[t] += v[t];
}

/* The text is followed by a one bit, zeros, and its length in bits. */
static void hash_text(void (*block)(void))
{
    unsigned padded = (text_size + 8) / 64 * 64 + 64;
    unsigned i;
    for (i = 0; i < padded; ++i) {
        uint32_t *word = &w[i / 4 % 16];
        *word = *word << 8;
        if (i < text_size)
            *word += (uint8_t)text[i];
        else if (i == text_size)
            *word += 0x80;
        if (i == padded - 1)
            *word = (uint32_t)text_size * 8;
        if (i % 64 == 63)
            block();
    }
}

void tool_sha(void)
{
    static const uint32_t sha1_start[] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476,
                                          0xC3D2E1F0};
    static const uint32_t sha256_start[] = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                                            0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19};
    int kind = (int)next_number(1, 256);
    int words = kind == 1 ? 5 : 8;
    int i;
    expect_end();
    if (kind != 1 && kind != 256)
        fail("there are sha 1 and sha 256");
    memcpy(hash, kind == 1 ? sha1_start : sha256_start, words * sizeof hash[0]);
    hash_text(kind == 1 ? sha1_block : sha256_block);
    for (i = 0; i < words; ++i)
        printf("%08lX", (unsigned long)hash[i]);
    putchar('\n');
}
