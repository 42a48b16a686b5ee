/* World matrices live in a private pool. */
#ifndef DRL_SCENE_MATRICES_H
#define DRL_SCENE_MATRICES_H

#include "core/ecs/world.h"

#include <drawlane/transform.h>

typedef drl_affine drl_matrix;
DRL_COMPONENT_DECLARE(drl_matrix);

/* An event with no value, emitted after each update: for what follows other entities' matrices. */
DRL_TAG_DECLARE(drl_matrices_updated);

extern const drl_field drl_transform_fields[];

#endif
