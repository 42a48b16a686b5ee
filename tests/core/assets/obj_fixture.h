/* Loads OBJ files that a test writes. */
#ifndef TESTS_CORE_ASSETS_OBJ_FIXTURE_H
#define TESTS_CORE_ASSETS_OBJ_FIXTURE_H

#include "tests/core/assets/fixture.h"

#define OBJ_TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static inline void obj_write(const char *name, const char *text) {
    test_write_file(name, text, strlen(text));
}

/* From memory, as the store keeps one model for each path. */
static inline const drl_model_data *obj_try(const char *text) {
    const test_path path = test_write_file("model.obj", text, strlen(text));
    return drl_model_get(test_store,
                         drl_model_load_memory(test_store, text, strlen(text), path.text));
}

static inline const drl_model_data *obj_load(const char *text) {
    const drl_model_data *model = obj_try(text);
    cr_assert_not_null(model, "%s", drl_error_message());
    return model;
}

static inline const drl_mesh_part *obj_part(const drl_model_data *model, uint32_t node,
                                            uint32_t part) {
    cr_assert_lt(node, model->node_count);
    const drl_mesh_data *mesh = drl_mesh_get(test_store, model->nodes[node].mesh);
    cr_assert(mesh && part < mesh->part_count);
    return &mesh->parts[part];
}

#endif
