/* Warnings that wait for a save or a load to succeed. Those that differ only in their place are
 * logged as one. */
#ifndef DRL_SCENE_FILES_NOTES_H
#define DRL_SCENE_FILES_NOTES_H

#include "core/base/array.h"
#include "core/scene/data/datum.h"

typedef struct drl_note {
    char first_place[160];
    char text[352];
    uint32_t count;
} drl_note;

typedef struct drl_notes {
    char place[160]; /* of those that are added next */
    DRL_ARRAY(drl_note) list;
    uint32_t count;
} drl_notes;

/* The note is the trail, and then `text`. */
drl_result drl_notes_add(drl_notes *notes, const drl_trail *trail, const char *text);

void drl_notes_log(const drl_notes *notes, const char *path);

#endif
