/* Visibility that does not follow the tree. */
#ifndef DRL_VIEWPORT_PROXIES_VISIBILITY_H
#define DRL_VIEWPORT_PROXIES_VISIBILITY_H

#include <drawlane/visibility.h>

/* Hides an entity whenever another is hidden. A skinned mesh that hangs from its model's root has
 * this, to follow its own node. */
typedef struct drl_hidden_with {
    drl_entity entity;
} drl_hidden_with;

DRL_COMPONENT_DECLARE(drl_hidden_with);

#endif
