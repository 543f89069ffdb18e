// Far data of every kind. `blob` is BLOB_SIZE bytes from the host, and `story` is its text.
#include "check.h"

#include <string.h>

#define BLOB_SIZE 200000

OVL_FAR_STRING(first, "first\n");
OVL_FAR_STRING(second, "second\n");
OVL_FAR_DECLARE(blob);
OVL_FAR_DECLARE(story);
OVL_FAR_DECLARE(empty);
OVL_FAR_DECLARE(squares);
OVL_FAR_DECLARE(choices);

// Only far data refers to it.
static int answer(void)
{
    return 42;
}

typedef struct {
    ovl_far text;
    const char *near_text;
    int (*act)(void);
} Choice;

OVL_FAR_BEGIN
const int squares[] = {0, 1, 4, 9, 16};
const Choice choices[] = {{OVL_FAR(second), "near", answer}, {OVL_FAR(first), NULL, NULL}};
OVL_FAR_END

static unsigned char blob_byte(unsigned long offset)
{
    return (unsigned char)(offset + (offset >> 8) * 3 + (offset >> 16) * 5);
}

static void expect_blob(const void *bytes, unsigned long offset, unsigned size)
{
    unsigned i;
    CHECK(bytes);
    for (i = 0; i < size; i += 1 + i / 8)
        CHECK(((const unsigned char *)bytes)[i] == blob_byte(offset + i));
    CHECK(((const unsigned char *)bytes)[size - 1] == blob_byte(offset + size - 1));
}

static void read_blob(void)
{
    static char copy[1500];
    unsigned long offset;
    const void *locked = ovl_lock(ovl_far_ref(OVL_FAR(blob), 65300L, 512));
    CHECK(ovl_far_size(OVL_FAR(blob)) == BLOB_SIZE);
    for (offset = 0; offset < BLOB_SIZE - sizeof copy; offset += 9973) {
        unsigned size = 1 + offset % 512;
        expect_blob(ovl_far_ref(OVL_FAR(blob), offset, size), offset, size);
        CHECK(ovl_far_copy(copy, OVL_FAR(blob), offset, sizeof copy) == 0);
        expect_blob(copy, offset, sizeof copy);
    }
    expect_blob(ovl_far_ref(OVL_FAR(blob), BLOB_SIZE - 1, 1), BLOB_SIZE - 1, 1);
    expect_blob(locked, 65300L, 512);
    CHECK(ovl_unlock(locked) == 0);

    CHECK(ovl_far_ref(OVL_FAR(blob), BLOB_SIZE - 1, 2) == NULL && ovl_data_error == OVL_BAD_INDEX);
    CHECK(ovl_far_ref(OVL_FAR(blob), 0, 513) == NULL && ovl_data_error == OVL_BAD_ARGUMENT);
    CHECK(ovl_far_copy(copy, OVL_FAR(blob), 0x1000000, 1) && ovl_data_error == OVL_BAD_INDEX);
}

int main(void)
{
    Choice choice;
    CHECK(ovl_far_print(OVL_FAR(first)) == 0);
    CHECK(ovl_far_size(OVL_FAR(first)) == sizeof "first\n");
    CHECK(ovl_far_size(OVL_FAR(empty)) == 0 && ovl_far_print(OVL_FAR(empty)) == 0);
    CHECK(ovl_far_size(NULL) == -1 && ovl_data_error == OVL_BAD_INDEX);
    CHECK(*(const int *)ovl_far_ref(OVL_FAR(squares), 3 * sizeof(int), sizeof(int)) == 9);
    CHECK(ovl_far_copy(&choice, OVL_FAR(choices), 0, sizeof choice) == 0);
    ovl_far_print(choice.text);
    printf("%s %d\n", choice.near_text, choice.act());
    read_blob();
    ovl_far_print_from(OVL_FAR(story), 4);
    return 0;
}
