/* World matrices live in a private pool. Those of entities in a hierarchy have its first rows, in
 * breadth-first order, so that parents come before children and neighbours' children are
 * neighbours. The rest come and go behind them without disturbing that order. */
#ifndef DRL_SCENE_MATRICES_H
#define DRL_SCENE_MATRICES_H

#include "core/ecs/world.h"

#include <drawlane/transform.h>

typedef drl_affine drl_matrix;
DRL_COMPONENT_DECLARE(drl_matrix);

/* An event with no value, emitted after each update: for what follows other entities' matrices. */
DRL_TAG_DECLARE(drl_matrices_updated);

extern const drl_field drl_transform_fields[];

typedef struct drl_matrix_link {
    uint32_t parent_row; /* DRL_NO_ROW for a root */
    uint32_t first_child_row;
} drl_matrix_link;

typedef struct drl_matrix_order {
    /* One for each ordered row, then one that ends the last row's children. */
    DRL_ARRAY(drl_matrix_link) links;
    uint32_t row_count;
} drl_matrix_order;

/* Moves the rows into that order. `links` must have room for every node, and one more. */
void drl_matrix_order_build(drl_matrix_order *order, const drl_world *world, drl_pool *matrices);

#endif
