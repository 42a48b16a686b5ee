/* A drawable of each built-in kind for the stage, about one unit across, in a colour. */
#ifndef TESTS_FAULTS_CAST_H
#define TESTS_FAULTS_CAST_H

#include "tests/support/stage.h"

enum {
    CAST_KIND_COUNT = 10
};

/* Their names. */
extern const char *const cast_kinds[CAST_KIND_COUNT];

typedef struct cast_assets {
    uint32_t rgb;
    drl_texture texture;
    drl_material material;
    drl_mesh mesh;
} cast_assets;

/* `side` is the texture's, up to 16. */
cast_assets cast_assets_create(uint32_t rgb, uint32_t side);
void cast_assets_release(cast_assets assets);

void cast_give(drl_entity entity, const char *kind, cast_assets assets);

#endif
