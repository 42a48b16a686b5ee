/* What a load did not understand. Leftovers are the unread parts of a tree, each with its position,
 * within a skeleton of the lists and records that were read. */
#ifndef DRL_SCENE_FILES_LEFTOVERS_H
#define DRL_SCENE_FILES_LEFTOVERS_H

#include "core/scene/files/notes.h"

/* Notes each unread part, at its line. */
drl_result drl_leftovers_report(const drl_datum *tree, const drl_trail *trail, drl_notes *notes);

/* Cuts a tree down to its leftovers, and returns whether there are any. */
bool drl_leftovers_prune(drl_datum *tree);

/* Puts copies of them back into a record that was just encoded. Those of a component or struct that
 * is gone go with it; any others that have lost their place are noted. */
drl_result drl_leftovers_restore(const drl_datum *leftovers, drl_datum *record,
                                 const drl_trail *trail, drl_arena *arena, drl_notes *notes);

#endif
