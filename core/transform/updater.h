/* The state that keeps world matrices up to date.
 *
 * While the hierarchy is unchanged, the matrices of its entities fill the pool's first rows in
 * breadth-first order: parents come before children, and the children of adjacent rows are
 * adjacent. Entities outside any hierarchy follow those rows. A change to the hierarchy makes the
 * order stale. Updates then traverse the tree, until the traversals have cost as much as rebuilding
 * the order. */
#ifndef DRL_TRANSFORM_UPDATER_H
#define DRL_TRANSFORM_UPDATER_H

#include "core/base/dirty_set.h"
#include "core/ecs/change_bits.h"
#include "core/transform/matrices.h"

typedef struct drl_matrix_link {
    uint32_t parent_row; /* DRL_NO_ROW for a root */
    uint32_t first_child_row;
} drl_matrix_link;

typedef struct drl_matrix_order {
    /* One link for each ordered row, plus a sentinel that ends the last row's children. */
    DRL_ARRAY(drl_matrix_link) links;
    uint32_t row_count;
} drl_matrix_order;

/* A private singleton component. Its readers report the changes since the last update. */
typedef struct drl_updater {
    drl_reader *transforms;
    drl_reader *nodes;
    drl_reader *interpolations;
    drl_pool *matrices;
    drl_matrix_order order;
    bool is_order_stale;
    uint64_t nodes_visited; /* by traversals, since the hierarchy last changed */
    drl_dirty_set dirty_rows;
    float fraction;
    uint64_t recompute_count; /* of updates that changed a matrix */
} drl_updater;

#endif
