/* What each entity takes from its ancestors: whether it is hidden, and whose variant and material
 * pose apply to it. A world with none of those components pays nothing. */
#ifndef DRL_VIEWPORT_PROXIES_INHERITANCE_H
#define DRL_VIEWPORT_PROXIES_INHERITANCE_H

#include "core/base/dirty_set.h"

#include <drawlane/changes.h>

typedef struct drl_inherited {
    uint32_t generation; /* of the entity that this was worked out for */
    /* The nearest of the entity and its ancestors that has such a component, as an index, or 0. */
    uint32_t variant_root;
    uint32_t pose_root;
    bool is_hidden;
} drl_inherited;

enum {
    DRL_INHERITANCE_READERS = 5
};

typedef struct drl_inheritance {
    drl_world *world;
    drl_reader *readers[DRL_INHERITANCE_READERS]; /* NULL until some entity passes anything down */
    DRL_ARRAY(drl_inherited) entities;            /* by index */
    /* The entities whose proxies and lights must be described again. The owner clears this set. */
    drl_dirty_set changed;
} drl_inheritance;

/* Lets scene files find the components by name. */
drl_result drl_inheritance_init(drl_inheritance *inheritance, drl_world *world);
void drl_inheritance_free(drl_inheritance *inheritance);

/* Takes in the components and the parents that have changed. */
drl_result drl_inheritance_sync(drl_inheritance *inheritance);

/* Adds the tree of an entity that passes something down to `changed`. */
void drl_inheritance_touch_tree(drl_inheritance *inheritance, uint32_t root);

static inline drl_inherited drl_inherited_at(const drl_inheritance *inheritance, uint32_t index) {
    const bool is_known = index < inheritance->entities.count &&
                          inheritance->entities.items[index].generation ==
                              drl_store_of(inheritance->world)->generations[index];
    return is_known ? inheritance->entities.items[index] : (drl_inherited){0};
}

#endif
