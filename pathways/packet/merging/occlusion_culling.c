/* Occlusion culling in two phases. The first draws the instances that were visible in the last
 * frame, in their new places, into a depth image of its own. The second tests every instance
 * against the pyramid of those depths. The camera's passes then draw the rest in their usual order.
 *
 * The last frame only suggests occluders, so nothing pops: after a cut, less is culled. */
#include "pathways/packet/merging/occlusion_culling.h"

#include "core/math/affine.h"
#include "pathways/packet/merging/depth_pyramid.h"
#include "pathways/packet/merging/merged_draws.h"
#include "pathways/packet/merging/merging_state.h"

#include <shaders/occlusion_first.h>
#include <shaders/occlusion_second.h>

#include <cglm/struct.h>

enum {
    /* With fewer `cullable_triangles`, the passes cost more than they can save. Once running,
     * culling stops below half this count. */
    FEWEST_TRIANGLES = 200000,
    /* Culling pauses if this many results in a row hid less than a third of the work: the occluders
     * are drawn twice. It tries again once the cameras have moved in so many frames. */
    POOR_RESULTS_TO_PAUSE = 8,
    MOVING_FRAMES_BEFORE_RETRY = 120,
    LAST_VISIBLE_WIDTH = 1024,
};

/* How far a receiver may be from a shadow that it samples, with the bias and the filter. */
static const float shadow_margin_texels = 6;

/* The feature's own state, for all cameras. */
typedef struct occlusion_culler {
    bool is_running;
    uint32_t poor_count; /* of the latest results */
    uint32_t moves_to_wait;
} occlusion_culler;

typedef struct camera_state {
    const drl_pathway_context *pathway;
    uint32_t camera_index;
    drl_affine eye; /* in the last frame */
    float untested_receiver_drop;
} camera_state;

/* The DRL_DRAW_BLOCK of occlusion_common.glsl, which describes the members. */
typedef struct occlusion_uniforms {
    vec3s to_light;
    float shadow_end;
    float pyramid_size[2];
    float shadow_margin;
    float untested_receiver_drop;
    uint32_t first_shape_texel;
    uint32_t first_occluder;
    uint32_t frame;
    uint32_t first_command;
    uint32_t tests_shadows;
} occlusion_uniforms;

typedef struct occlusion_results {
    uint32_t tested_work;
    uint32_t hidden_work;
    uint32_t receiver_drop_bits;
    uint32_t padding;
} occlusion_results;

static const drl_merging_state *state_of(const camera_state *camera) {
    return camera->pathway->state;
}

/* Steps through the camera's passes, starting from NULL. Returns NULL at the end. */
static const drl_pass_batches *next_pass(const camera_state *camera, const drl_pass_batches *last,
                                         bool of_casters) {
    const drl_merger *merger = &state_of(camera)->merger;
    for (size_t i = last ? (size_t)(last - merger->passes.items) + 1 : 0; i < merger->passes.count;
         i++) {
        const drl_pass_batches *opaque = &merger->passes.items[i];
        if (opaque->is_occlusion_culled && opaque->pass->camera_index == camera->camera_index &&
            opaque->pass->draws_casters == of_casters) {
            return opaque;
        }
    }
    return NULL;
}

/* The pass that gives the occluders, or NULL if nothing can be culled. That is so if a later
 * feature has changed the camera's matrices. */
static const drl_pass_batches *find_occluders(const camera_state *camera, const drl_pass *pass) {
    const drl_pass_uniforms *own = pass->uniforms;
    const drl_pass_batches *first = next_pass(camera, NULL, false);
    for (const drl_pass_batches *opaque = first; opaque;
         opaque = next_pass(camera, opaque, false)) {
        const drl_pass_uniforms *other = opaque->pass->uniforms;
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
        if (memcmp(own->offset_to_clip, other->offset_to_clip, sizeof(own->offset_to_clip)) != 0 ||
            !drl_affine_equal(&own->eye, &other->eye)) {
            return NULL;
        }
    }
    return first;
}

static drl_result dispatch(const drl_pass_context *context, const camera_state *camera,
                           const drl_pass_batches *opaque, occlusion_uniforms uniforms) {
    const drl_merging_state *state = state_of(camera);
    const drl_mesh_commands *list = &state->merger.list;
    const float *size = ((const drl_pass_uniforms *)context->pass->uniforms)->size;
    uniforms.pyramid_size[0] = size[0] / DRL_PYRAMID_TEXEL_SIZE;
    uniforms.pyramid_size[1] = size[1] / DRL_PYRAMID_TEXEL_SIZE;
    uniforms.first_shape_texel = drl_mesh_commands_first_shape_texel(list);
    uniforms.tests_shadows = opaque->pass->draws_casters;
    uniforms.first_occluder = list->instance_count;
    uniforms.frame = (uint32_t)state->base.epoch;
    drl_packet packet = *context->packet;
    drl_records_bind(&state->base.records, 0, &packet);
    packet.buffers[1] = list->slot_buffer.buffer;
    packet.buffers[2] = list->command_buffer.buffer;
    packet.buffers[3] = context->packet->buffers[3];
    packet.variant = 0;
    packet.uniforms = &uniforms;
    packet.uniform_size = sizeof(uniforms);
    return drl_mesh_commands_dispatch(context->device, opaque->commands, &packet,
                                      &uniforms.first_command);
}

static drl_result list_occluders(const drl_pass_context *context, void *user) {
    const drl_pass_batches *opaque = find_occluders(user, context->pass);
    return opaque ? dispatch(context, user, opaque, (occlusion_uniforms){0}) : DRL_OK;
}

static drl_result draw_occluders(const drl_pass_context *context, void *user) {
    const camera_state *camera = user;
    const drl_pass_batches *opaque = find_occluders(camera, context->pass);
    return opaque ? drl_merger_draw_occluders(camera->pathway, &state_of(camera)->merger,
                                              context->pass, opaque)
                  : DRL_OK;
}

/* Reads the light's direction, and the map's texel size and far end, from its projection. */
static occlusion_uniforms shadow_uniforms(const drl_pass_uniforms *camera,
                                          const drl_pass_uniforms *map) {
    const float(*matrix)[4] = map->offset_to_clip;
    const vec3s across = drl_vec3(matrix[0][0], matrix[1][0], matrix[2][0]);
    const vec3s along = drl_vec3(matrix[0][2], matrix[1][2], matrix[2][2]);
    const vec3s to_light = glms_vec3_normalize(along);
    const vec3s shift =
        glms_vec3_sub(drl_affine_position(&map->eye), drl_affine_position(&camera->eye));
    return (occlusion_uniforms){
        .to_light = to_light,
        .shadow_end = glms_vec3_dot(shift, to_light) - matrix[3][2] / glms_vec3_norm(along),
        .shadow_margin = shadow_margin_texels * 2 / (glms_vec3_norm(across) * map->size[0]),
    };
}

static drl_result remove_hidden(const drl_pass_context *context, void *user) {
    const camera_state *camera = user;
    const drl_pass_batches *opaque = find_occluders(camera, context->pass);
    if (!opaque) {
        return DRL_OK;
    }
    float untested_receiver_drop = camera->untested_receiver_drop;
    for (; opaque; opaque = next_pass(camera, opaque, false)) {
        untested_receiver_drop = opaque->has_exempt_batches ? FLT_MAX / 2 : untested_receiver_drop;
        DRL_TRY(dispatch(context, camera, opaque, (occlusion_uniforms){0}));
    }
    for (opaque = next_pass(camera, NULL, true); opaque; opaque = next_pass(camera, opaque, true)) {
        occlusion_uniforms uniforms =
            shadow_uniforms(context->pass->uniforms, opaque->pass->uniforms);
        uniforms.untested_receiver_drop = untested_receiver_drop;
        DRL_TRY(dispatch(context, camera, opaque, uniforms));
    }
    return DRL_OK;
}

static void judge_results(const void *bytes, size_t size, void *user) {
    (void)size;
    occlusion_culler *self = user;
    occlusion_results results;
    memcpy(&results, bytes, sizeof(results));
    self->poor_count = results.hidden_work > results.tested_work / 3 ? 0 : self->poor_count + 1;
    if (self->poor_count >= POOR_RESULTS_TO_PAUSE) {
        self->poor_count = 0;
        self->moves_to_wait = MOVING_FRAMES_BEFORE_RETRY;
    }
}

/* For each slot, the last frame in which the camera saw it. `slot_count` is the last frame's. */
static drl_image add_last_visible_frames(drl_graph *graph, uint32_t slot_count) {
    uint32_t height = 1;
    while (height < slot_count / LAST_VISIBLE_WIDTH + 1 &&
           2 * height <= drl_graph_device(graph)->max_texture_size) {
        height *= 2;
    }
    return drl_graph_image(graph, &(drl_image_desc){.name = "occlusion_culling.last_visible",
                                                    .format = DRL_FORMAT_R32UI,
                                                    .width = LAST_VISIBLE_WIDTH,
                                                    .height = height,
                                                    .is_kept = true});
}

static drl_image add_occluder_depths(drl_graph *graph, camera_state *camera, bool is_multisampled) {
    const float *size = drl_graph_uniforms(graph)->size;
    const drl_image_desc desc = {.name = "occlusion_culling.depth",
                                 .format = DRL_FORMAT_DEPTH,
                                 .width = (uint32_t)size[0],
                                 .height = (uint32_t)size[1],
                                 .is_multisampled = is_multisampled};
    const drl_image depth = drl_graph_image(graph, &desc);
    drl_graph_pass(graph,
                   &(drl_graph_pass_desc){
                       .name = desc.name, .depth = depth, .run = draw_occluders, .user = camera});
    return depth;
}

static void add_passes(drl_graph *graph, occlusion_culler *self, camera_state *camera,
                       bool is_multisampled) {
    drl_graph_pass_desc pass = {
        .name = "occlusion_culling.first",
        .storage_images = {add_last_visible_frames(graph, state_of(camera)->slot_count)},
        .code = &occlusion_first_code,
        .run = list_occluders,
        .user = camera,
    };
    drl_graph_pass(graph, &pass);

    const occlusion_results zeros = {0};
    pass.name = "occlusion_culling.second";
    pass.reads[0] =
        drl_add_depth_pyramid(graph, add_occluder_depths(graph, camera, is_multisampled));
    pass.buffers[3] = drl_graph_add_buffer(
        graph, &(drl_graph_buffer_desc){
                   .name = "occlusion_culling.results", .size = sizeof(zeros), .bytes = &zeros});
    pass.writes_buffers[3] = true;
    pass.code = &occlusion_second_code;
    pass.run = remove_hidden;
    drl_graph_pass(graph, &pass);
    drl_graph_read_back(
        graph,
        &(drl_read_back_desc){.buffer = pass.buffers[3], .on_done = judge_results, .user = self});
}

/* A paused culler waits for movement, so that a still scene never starts it, and allocates
 * nothing. */
static bool is_worth_running(occlusion_culler *self, camera_state *camera, const drl_affine *eye) {
    if (self->moves_to_wait > 0 && !drl_affine_equal(&camera->eye, eye)) {
        self->moves_to_wait--;
    }
    camera->eye = *eye;
    const uint32_t fewest = self->is_running ? FEWEST_TRIANGLES / 2 : FEWEST_TRIANGLES;
    self->is_running =
        self->moves_to_wait == 0 && state_of(camera)->merger.cullable_triangles >= fewest;
    return self->is_running;
}

static void build(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    drl_merging_state *state = drl_merging_state_of(drl_graph_pathway(graph));
    if (!state) {
        return;
    }
    /* If the pathway draws nothing in this frame, it has no `prepare` to do this. */
    state->merger.passes.count = 0;
    camera_state *camera = drl_graph_state(graph);
    camera->pathway = drl_graph_pathway(graph);
    camera->camera_index = drl_graph_camera(graph).index;
    const drl_affine *eye = &drl_graph_uniforms(graph)->eye;
    const bool is_multisampled =
        drl_graph_describe(graph, drl_graph_find(graph, "depth")).is_multisampled;
    const bool can_read_depths =
        !is_multisampled || drl_graph_device(graph)->capabilities & DRL_CAN_READ_SAMPLES;
    const bool is_wanted = is_worth_running(user, camera, eye) || drl_graph_is_preparing(graph);
    if (!is_wanted || !can_read_depths) {
        return;
    }
    const float lowest = drl_graph_min_y(graph, drl_graph_draw_list(graph, NULL));
    camera->untested_receiver_drop = glm_clamp(drl_affine_position(eye).y - lowest, 0, FLT_MAX / 2);
    state->culls_occluded = true;
    add_passes(graph, user, camera, is_multisampled);
}

drl_result drl_occlusion_culling_add(drl_viewport *viewport) {
    const drl_feature_desc desc = {
        .name = "occlusion_culling",
        .stage = DRL_BEFORE_OPAQUE,
        .order = -100,
        .needs = DRL_CAN_RUN_ANY_PASS | DRL_CAN_DRAW_INDIRECT | DRL_CAN_COMPUTE,
        .pathway = "static_mesh.*.merged|static_mesh.*.indirect",
        .state_size = sizeof(camera_state),
        .build = build,
        .user = drl_allocate(1, sizeof(occlusion_culler)),
        .destroy = drl_free,
    };
    const drl_result result = desc.user ? drl_feature_add(viewport, &desc) : DRL_ERROR_MEMORY;
    if (result != DRL_OK) {
        drl_free(desc.user);
    }
    return result;
}
