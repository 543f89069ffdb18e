// One pass over a whole volume: every file, and all that is wrong.
#pragma once

#include "disk/volume.h"

enum {
    SURVEY_MAX_DEPTH = 64,
    SURVEY_MAX_FINDINGS = 20, // of each kind; later ones are dropped
};

typedef struct {
    VolumeEntry entry;
    unsigned parent; // index of its directory
    unsigned depth;
} SurveyItem;

typedef struct {
    GArray *items;     // SurveyItem: the volume directory, then each directory before its files
    GPtrArray *damage; // sentences; with any, a write could destroy other files
    GPtrArray *flaws;  // sentences on what is untidy but safe, such as blocks that no file owns
} Survey;

// The volume must be formatted. Takes time in proportion to its size, whatever it holds.
Survey *survey_volume(const Volume *volume);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

const SurveyItem *survey_item(const Survey *survey, unsigned index);
// "DIR/NAME", with the names as they are stored; "/VOLUME" for the volume directory.
char *survey_path(const Survey *survey, unsigned index);
// Adds each piece of damage as a note.
void survey_note_damage(const Survey *survey, Diagnostics *diag);
