#include "core/scene/files/notes.h"

#include "core/base/text.h"

#include <drawlane/log.h>

#include <string.h>

enum {
    MOST_LISTED = 100
};

drl_result drl_notes_add(drl_notes *notes, const drl_trail *trail, const char *text) {
    drl_note note = {.count = 1};
    drl_trail_spell(trail, note.text, sizeof(note.text) / 2);
    drl_text_append(note.text, sizeof(note.text), " %s", text);
    memcpy(note.first_place, notes->place, sizeof(note.first_place));
    notes->count++;
    for (uint32_t i = 0; i < notes->list.count; i++) {
        if (strcmp(notes->list.items[i].text, note.text) == 0) {
            notes->list.items[i].count++;
            return DRL_OK;
        }
    }
    if (notes->list.count == MOST_LISTED) {
        return DRL_OK;
    }
    drl_note *added = DRL_ARRAY_PUSH(&notes->list);
    if (!added) {
        return DRL_ERROR_MEMORY;
    }
    *added = note;
    return DRL_OK;
}

void drl_notes_log(const drl_notes *notes, const char *path) {
    uint32_t left = notes->count;
    for (uint32_t i = 0; i < notes->list.count; i++) {
        const drl_note *note = &notes->list.items[i];
        char repeats[48] = "";
        if (note->count > 1) {
            drl_text_append(repeats, sizeof(repeats), " (and %u more like it)", note->count - 1);
        }
        drl_log(DRL_LOG_WARNING, "%s: %s: %s%s", path, note->first_place, note->text, repeats);
        left -= note->count;
    }
    if (left > 0) {
        drl_log(DRL_LOG_WARNING, "%s: %u more warnings are not shown", path, left);
    }
}
