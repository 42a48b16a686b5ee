/* Compares placements, for features that keep work between frames. */
#ifndef DRL_PATHWAYS_FEATURES_PLACEMENTS_H
#define DRL_PATHWAYS_FEATURES_PLACEMENTS_H

#include <drawlane/math.h>

static inline bool drl_are_same_placements(const drl_affine *first, const drl_affine *second) {
    bool are_same = true;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            are_same = are_same && first->rows[row][column] == second->rows[row][column];
        }
    }
    return are_same;
}

#endif
