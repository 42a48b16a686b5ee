/* The state of one scene load. A load reads the text twice: once to build the index, and once to
 * create the entities and assets. Only one record is in memory as a tree at any time. */
#ifndef DRL_SCENE_FILES_LOADER_H
#define DRL_SCENE_FILES_LOADER_H

#include "core/ecs/world.h"
#include "core/scene/files/asset_codec.h"
#include "core/scene/files/index.h"
#include "core/scene/files/order.h"
#include "core/scene/files/warnings.h"
#include "core/scene/sections.h"

typedef struct drl_loaded_section {
    const drl_section *section;
    const void *value; /* in `top_arena` */
} drl_loaded_section;

typedef struct drl_scene_loader {
    drl_world *world;
    drl_scene_load_desc options;
    drl_scene_asset *scene;
    drl_asset_reader asset_reader;
    drl_scene_index index;
    drl_arena arena; /* reset for each record */
    drl_warnings warnings;

    drl_arena top_arena;

    bool takes_settings;   /* apply the file's settings, such as gravity, and its events */
    bool is_clockless;     /* the file would resume, if it had a clock */
    bool resumes;          /* the world continues from the file's clock */
    drl_saved_order order; /* in `top_arena` */
    DRL_ARRAY(drl_loaded_section) sections; /* checked, and waiting to be applied */
    DRL_ARRAY(drl_inbox *) posted_events;   /* each event's inbox; NULL for the listeners' queue */

    drl_entity wrapper; /* a new root for a prefab, unless the file has exactly one */
    DRL_ARRAY(const drl_pool *) old_singletons;
    /* The slots that were free before the load. Undoing empties them all, since hooks may have
     * created entities of their own. */
    DRL_ARRAY(uint32_t) free_slots;
    uint32_t first_unused_slot;
    bool has_recorded_slots; /* no entity is created until this is set */
} drl_scene_loader;

#endif
