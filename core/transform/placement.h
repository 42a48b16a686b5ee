/* An entity's place, for what follows it from frame to frame. */
#ifndef DRL_TRANSFORM_PLACEMENT_H
#define DRL_TRANSFORM_PLACEMENT_H

#include <drawlane/transform.h>

typedef struct drl_drawn_place {
    drl_affine matrix;   /* as from drl_drawn_matrix_compute */
    uint32_t ancestry;   /* a hash of the entity's ancestors; never 0 */
    bool has_teleported; /* the last step cleared `is_blending` on it or on an ancestor */
} drl_drawn_place;

drl_result drl_drawn_place_compute(const drl_world *world, drl_entity entity,
                                   drl_drawn_place *place);

#endif
