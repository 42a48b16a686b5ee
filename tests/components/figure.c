#include "tests/components/figure.h"

#define FLOATS(...) ((const float[]){__VA_ARGS__})

enum {
    HIPS,
    LEG,
    SHOULDER,
    ELBOW,
    HAND,
    CIRCLE_KEYS = 33,
};

static drl_track track_of(uint32_t node, drl_track_property property, uint32_t count,
                          const float *times, const float *values) {
    return (drl_track){
        .node = node, .property = property, .key_count = count, .times = times, .values = values};
}

drl_model figure_model(drl_assets *assets) {
    const drl_model_node nodes[] = {drl_model_node_at("hips", DRL_NO_NODE, DRL_UP),
                                    drl_model_node_at("leg", HIPS, glms_vec3_zero()),
                                    drl_model_node_at("shoulder", HIPS, glms_vec3_zero()),
                                    drl_model_node_at("elbow", SHOULDER, DRL_RIGHT),
                                    drl_model_node_at("hand", ELBOW, DRL_RIGHT)};
    const drl_track_property position = DRL_TRACK_POSITION;
    const drl_track_property rotation = DRL_TRACK_ROTATION;
    const drl_track idle = track_of(LEG, position, 2, FLOATS(0, 2), FLOATS(0, 0, 0, 0, 0, 0));
    const drl_track walk[] = {
        track_of(HIPS, position, 2, FLOATS(0, 1), FLOATS(0, 1, 0, 0, 1, 2)),
        track_of(LEG, position, 3, FLOATS(0, 0.5f, 1), FLOATS(0, 0, 0, 1, 0, 0, 0, 0, 0))};
    const drl_track run[] = {
        track_of(HIPS, position, 2, FLOATS(0, 0.5f), FLOATS(0, 1, 0, 0, 1, 3)),
        track_of(LEG, position, 3, FLOATS(0, 0.25f, 0.5f), FLOATS(0, 0, 0, 2, 0, 0, 0, 0, 0))};
    const drl_track skip =
        track_of(LEG, position, 3, FLOATS(0, 0.5f, 1), FLOATS(1, 0, 0, 0, 0, 0, 1, 0, 0));
    const drl_rotation raised[] = {drl_rotation_about(drl_vec3(0, 0, 1), glm_rad(30)),
                                   drl_rotation_about(drl_vec3(0, 0, 1), glm_rad(90))};
    const drl_track wave[] = {track_of(SHOULDER, rotation, 2, FLOATS(0, 1), (const float *)raised),
                              track_of(LEG, position, 1, FLOATS(0), FLOATS(5, 0, 0))};
    float times[CIRCLE_KEYS];
    float half_times[CIRCLE_KEYS];
    vec3s path[CIRCLE_KEYS];
    drl_rotation headings[CIRCLE_KEYS];
    drl_rotation turns[CIRCLE_KEYS];
    for (int i = 0; i < CIRCLE_KEYS; i++) {
        times[i] = (float)i / (CIRCLE_KEYS - 1);
        half_times[i] = times[i] / 2;
        const float angle = times[i] * GLM_PI_2f;
        path[i] = drl_vec3(2 - 2 * cosf(angle), 1, 2 * sinf(angle));
        headings[i] = drl_rotation_about(DRL_UP, angle);
        turns[i] = drl_rotation_about(DRL_UP, 4 * angle);
    }
    const drl_track circle[] = {
        track_of(HIPS, position, CIRCLE_KEYS, times, (const float *)path),
        track_of(HIPS, rotation, CIRCLE_KEYS, times, (const float *)headings)};
    const drl_track spin =
        track_of(SHOULDER, rotation, CIRCLE_KEYS, half_times, (const float *)turns);
    const drl_clip clips[] = {{"idle", &idle, 1, 0}, {"walk", walk, 2, 0}, {"run", run, 2, 0},
                              {"skip", &skip, 1, 0}, {"wave", wave, 2, 0}, {"circle", circle, 2, 0},
                              {"spin", &spin, 1, 0}};
    return drl_model_create(assets, &(drl_model_data){.nodes = nodes,
                                                      .node_count = DRL_COUNT_OF(nodes),
                                                      .clips = clips,
                                                      .clip_count = DRL_COUNT_OF(clips)});
}

drl_entity figure_spawn(void) {
    const drl_entity root = drl_model_spawn(stage.world, stage.assets, figure_model(stage.assets));
    cr_assert(!drl_entity_is_none(root), "%s", drl_error_message());
    return root;
}

const drl_transform *joint_at(drl_entity root, const char *name) {
    return drl_get(stage.world, drl_find_under(stage.world, root, name), drl_transform);
}

vec3s joint_position(drl_entity root, const char *name) {
    drl_affine matrix;
    assert_ok(
        drl_world_matrix_compute(stage.world, drl_find_under(stage.world, root, name), &matrix));
    return drl_affine_position(&matrix);
}

float degrees_between(drl_rotation first, drl_rotation second) {
    const versors difference = glms_quat_mul(drl_rotation_to_versor(first),
                                             glms_quat_conjugate(drl_rotation_to_versor(second)));
    return glm_deg(2 * atan2f(glms_quat_imaglen(difference), fabsf(difference.w)));
}

float degrees_of(drl_entity root, const char *name) {
    return degrees_between(joint_at(root, name)->rotation, (drl_rotation){.w = 1});
}

void pass_frames(int count, double seconds_each) {
    for (int i = 0; i < count; i++) {
        assert_ok(drl_world_advance(stage.world, seconds_each));
    }
}
