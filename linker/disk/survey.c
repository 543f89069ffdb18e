// Each block is claimed for the first file that points to it, and only then looked into. That
// finds shared blocks and loops, and bounds the work. The claims are then held against the bitmap.

#include "disk/survey.h"

#include "disk/blocks.h"

#include <string.h>

typedef struct {
    const Volume *volume;
    Survey *survey;
    unsigned block_count;
    unsigned *owners; // by block: 1 + the index of an item, or 0
} Walk;

const SurveyItem *survey_item(const Survey *survey, unsigned index)
{
    return &g_array_index(survey->items, SurveyItem, index);
}

char *survey_path(const Survey *survey, unsigned index)
{
    const SurveyItem *item = survey_item(survey, index);
    if (item->depth <= 1)
        return g_strconcat(index ? "" : "/", item->entry.name, NULL);
    g_autofree char *directory = survey_path(survey, item->parent);
    return g_strconcat(directory, "/", item->entry.name, NULL);
}

G_GNUC_PRINTF(4, 5)
static void record(const Walk *walk, GPtrArray *findings, unsigned item, const char *format, ...)
{
    if (findings->len == SURVEY_MAX_FINDINGS)
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *path = survey_path(walk->survey, item);
    g_ptr_array_add(findings, g_strconcat(path, " ", text, NULL));
}

static bool claim(Walk *walk, unsigned item, unsigned block)
{
    GPtrArray *damage = walk->survey->damage;
    if (block >= walk->block_count) {
        record(walk, damage, item, "uses block %u, past the end of the volume", block);
        return false;
    }
    if (walk->owners[block] == item + 1) {
        record(walk, damage, item, "uses block %u twice", block);
        return false;
    }
    if (walk->owners[block]) {
        if (damage->len < SURVEY_MAX_FINDINGS) {
            g_autofree char *owner = survey_path(walk->survey, walk->owners[block] - 1);
            record(walk, damage, item, "shares block %u with %s", block, owner);
        }
        return false;
    }
    walk->owners[block] = item + 1;
    if (block_is_free(walk->volume, block))
        record(walk, damage, item, "uses block %u, which is marked free", block);
    return true;
}

// These count the blocks that they claim.
static unsigned claim_run(Walk *walk, unsigned item, unsigned first, unsigned length)
{
    unsigned count = 0;
    while (count < length && claim(walk, item, first + count))
        count++;
    return count;
}

static unsigned claim_tree(Walk *walk, unsigned item, unsigned block, unsigned depth)
{
    if (!claim(walk, item, block))
        return 0;
    unsigned count = 1;
    for (unsigned slot = 0; depth > 0 && slot < index_entries(depth); slot++) {
        unsigned next = index_get(volume_block(walk->volume, block), slot);
        if (next)
            count += claim_tree(walk, item, next, depth - 1);
    }
    return count;
}

static unsigned claim_forks(Walk *walk, unsigned item, const VolumeEntry *file)
{
    if (!claim(walk, item, file->key_block))
        return 0;
    unsigned count = 1;
    for (unsigned number = 0; number < 2; number++) {
        VolumeEntry fork;
        if (entry_fork(walk->volume, file, number, &fork) == PRODOS_OK)
            count += claim_tree(walk, item, fork.key_block, entry_depth(&fork));
        else
            record(walk, walk->survey->damage, item, "has a fork of no known storage type");
    }
    return count;
}

static void visit_entry(Walk *walk, unsigned parent, const VolumeEntry *entry);

// Returns the number of files in the block.
static unsigned visit_directory_block(Walk *walk, unsigned item, unsigned block,
                                      unsigned first_slot, GHashTable *names)
{
    unsigned count = 0;
    for (unsigned slot = first_slot; slot < ENTRIES_PER_BLOCK; slot++) {
        VolumeEntry entry = entry_load(walk->volume, entry_position(block, slot));
        if (!entry.storage)
            continue;
        count++;
        if (!g_hash_table_add(names, g_ascii_strup(entry.name, -1)))
            record(walk, walk->survey->damage, item, "has two files named %s", entry.name);
        visit_entry(walk, item, &entry);
    }
    return count;
}

static unsigned claim_directory(Walk *walk, unsigned item, unsigned key_block)
{
    GPtrArray *damage = walk->survey->damage;
    const uint8_t *header = directory_header(walk->volume, key_block);
    if (!header) {
        record(walk, damage, item, "has no directory header in block %u", key_block);
        return 0;
    }
    if (survey_item(walk->survey, item)->depth == SURVEY_MAX_DEPTH) {
        record(walk, damage, item, "lies %d directories deep", SURVEY_MAX_DEPTH);
        return 0;
    }
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned blocks = 0;
    unsigned files = 0;
    for (unsigned block = key_block, previous = 0; block && claim(walk, item, block); blocks++) {
        const uint8_t *links = volume_block(walk->volume, block);
        if (word_get(links + DIRECTORY_PREVIOUS) != previous)
            record(walk, walk->survey->flaws, item, "has a wrong back link in block %u", block);
        files += visit_directory_block(walk, item, block, block == key_block, names);
        previous = block;
        block = word_get(links + DIRECTORY_NEXT);
    }
    if (blocks > 0 && files != word_get(header + HEADER_FILE_COUNT))
        record(walk, damage, item, "holds %u files, but its header says %u", files,
               word_get(header + HEADER_FILE_COUNT));
    return blocks;
}

// ProDOS finds its way from a file to its directory, and on up, by these pointers.
static void check_back_pointers(Walk *walk, unsigned item)
{
    const SurveyItem *self = survey_item(walk->survey, item);
    const VolumeEntry *entry = &self->entry;
    bool sound = word_get(walk->volume->bytes + entry->position + ENTRY_HEADER_BLOCK) ==
                 survey_item(walk->survey, self->parent)->entry.key_block;
    const uint8_t *header = directory_header(walk->volume, entry->key_block);
    if (entry->storage == STORAGE_DIRECTORY && header)
        sound &= entry->position == entry_position(word_get(header + HEADER_PARENT_BLOCK),
                                                   header[HEADER_PARENT_ENTRY] - 1U);
    if (!sound)
        record(walk, walk->survey->flaws, item, "does not point back to its directory");
}

static void visit_entry(Walk *walk, unsigned parent, const VolumeEntry *entry)
{
    unsigned item = walk->survey->items->len;
    SurveyItem added = {*entry, parent, survey_item(walk->survey, parent)->depth + 1};
    g_array_append_val(walk->survey->items, added);
    if (!prodos_name_is_valid(entry->name))
        record(walk, walk->survey->flaws, item, "has a name that ProDOS cannot open");
    check_back_pointers(walk, item);

    unsigned blocks = 0;
    if (entry_is_ordinary(entry))
        blocks = claim_tree(walk, item, entry->key_block, entry_depth(entry));
    else if (entry->storage == STORAGE_FORKED)
        blocks = claim_forks(walk, item, entry);
    else if (entry->storage == STORAGE_PASCAL)
        blocks = claim_run(walk, item, entry->key_block, entry->blocks_used);
    else if (entry->storage == STORAGE_DIRECTORY)
        blocks = claim_directory(walk, item, entry->key_block);
    else
        record(walk, walk->survey->damage, item, "has the unknown storage type %u", entry->storage);
    if (blocks > 0 && blocks != entry->blocks_used)
        record(walk, walk->survey->flaws, item, "has %u blocks, but its entry says %u", blocks,
               entry->blocks_used);
}

static void claim_system_blocks(Walk *walk)
{
    const uint8_t *header = directory_header(walk->volume, VOLUME_KEY_BLOCK);
    unsigned total = word_get(header + HEADER_TOTAL_BLOCKS);
    if (total > walk->volume->block_count)
        record(walk, walk->survey->damage, 0, "should have %u blocks, but the image ends after %u",
               total, walk->volume->block_count);
    else if (total > VOLUME_KEY_BLOCK)
        walk->block_count = total;
    else
        record(walk, walk->survey->damage, 0, "says that it has only %u blocks", total);
    claim_run(walk, 0, 0, VOLUME_KEY_BLOCK);
    claim_run(walk, 0, word_get(header + HEADER_BITMAP_BLOCK),
              (total + BITMAP_BLOCK_BITS - 1) / BITMAP_BLOCK_BITS);
}

static void count_lost_blocks(Walk *walk)
{
    unsigned lost = 0;
    for (unsigned block = 0; block < walk->block_count; block++)
        lost += !walk->owners[block] && !block_is_free(walk->volume, block);
    if (lost)
        record(walk, walk->survey->flaws, 0, "has %u blocks marked used that no file owns", lost);
}

Survey *survey_volume(const Volume *volume)
{
    g_assert(volume_is_formatted(volume));
    Survey *survey = g_new(Survey, 1);
    survey->items = g_array_new(FALSE, FALSE, sizeof(SurveyItem));
    survey->damage = g_ptr_array_new_with_free_func(g_free);
    survey->flaws = g_ptr_array_new_with_free_func(g_free);
    SurveyItem top = {0};
    volume_lookup(volume, "", &top.entry);
    g_array_append_val(survey->items, top);

    g_autofree unsigned *owners = g_new0(unsigned, volume->block_count);
    Walk walk = {volume, survey, volume->block_count, owners};
    claim_system_blocks(&walk);
    claim_directory(&walk, 0, VOLUME_KEY_BLOCK);
    count_lost_blocks(&walk);
    return survey;
}

void survey_free(Survey *survey)
{
    g_array_unref(survey->items);
    g_ptr_array_unref(survey->damage);
    g_ptr_array_unref(survey->flaws);
    g_free(survey);
}

void survey_note_damage(const Survey *survey, Diagnostics *diag)
{
    for (unsigned i = 0; i < survey->damage->len; i++)
        diag_note(diag, "%s", (const char *)survey->damage->pdata[i]);
}
