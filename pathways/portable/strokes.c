/* Lines and points as rectangles that face the screen. corners.glsl does the same on the GPU. */
#include "pathways/portable/portable.h"

#include <cglm/struct.h>

typedef struct stroke_builder {
    drl_builder builder;
    mat4s view_projection; /* from the builder's origin */
    vec2s size;
    /* Steps in the world that move a point one pixel right and up, at a clip w of 1. */
    vec3s pixel_steps[2];
    float cap;
} stroke_builder;

typedef struct stroke_end {
    vec3s position;
    vec4s clip;
    vec4s color;
} stroke_end;

static stroke_end interpolate_ends(const stroke_end ends[2], float along) {
    return (stroke_end){glms_vec3_lerp(ends[0].position, ends[1].position, along),
                        glms_vec4_lerp(ends[0].clip, ends[1].clip, along),
                        glms_vec4_lerp(ends[0].color, ends[1].color, along)};
}

static vec2s project_to_screen(const stroke_builder *self, vec4s clip) {
    return (vec2s){{clip.x / clip.w * self->size.x, clip.y / clip.w * self->size.y}};
}

static void add_segment(stroke_builder *self, const stroke_end ends[2], float width) {
    const float beyond[] = {ends[0].clip.z + 0.999f * ends[0].clip.w,
                            ends[1].clip.z + 0.999f * ends[1].clip.w};
    if (beyond[0] < 0 && beyond[1] < 0) {
        return;
    }
    const float crossing = beyond[0] < 0 || beyond[1] < 0 ? beyond[0] / (beyond[0] - beyond[1]) : 0;
    const stroke_end kept[] = {beyond[0] < 0 ? interpolate_ends(ends, crossing) : ends[0],
                               beyond[1] < 0 ? interpolate_ends(ends, crossing) : ends[1]};
    vec2s along =
        glms_vec2_sub(project_to_screen(self, kept[1].clip), project_to_screen(self, kept[0].clip));
    along = glms_vec2_norm(along) > 1e-3f ? glms_vec2_normalize(along) : (vec2s){{1, 0}};
    for (int corner = 0; corner < 4; corner++) {
        const stroke_end *end = &kept[corner % 2];
        const float forward = corner % 2 ? self->cap : -self->cap;
        const float sideways = corner / 2 ? 1.0f : -1.0f;
        const float reach = width / 2 * end->clip.w;
        vec3s position = end->position;
        position = glms_vec3_muladds(self->pixel_steps[0],
                                     (along.x * forward - along.y * sideways) * reach, position);
        position = glms_vec3_muladds(self->pixel_steps[1],
                                     (along.y * forward + along.x * sideways) * reach, position);
        drl_builder_add(&self->builder, position, (vec2s){{0, 0}},
                        (drl_color){end->color.x, end->color.y, end->color.z, end->color.w});
    }
    drl_builder_index_grid(&self->builder, 2);
}

static void add_strokes(stroke_builder *self, const drl_batch *batch, const drl_affine *placement,
                        const drl_stroke_parameters *stroke) {
    const drl_affine nearby = drl_affine_relative_to(placement, self->builder.origin);
    for (uint32_t segment = 0; segment < drl_segment_count(batch); segment++) {
        stroke_end ends[2];
        for (uint32_t end = 0; end < 2; end++) {
            const uint32_t vertex = drl_segment_vertex(batch, segment, end);
            const drl_color color =
                drl_color_times(drl_vertex_color(batch->geometry, vertex), stroke->tint);
            const vec3s position = drl_affine_point(&nearby, batch->geometry->positions[vertex]);
            ends[end] = (stroke_end){position,
                                     glms_mat4_mulv(self->view_projection, glms_vec4(position, 1)),
                                     {{color.r, color.g, color.b, color.a}}};
        }
        add_segment(self, ends, stroke->width);
    }
}

static drl_result emit(const drl_pathway_context *context, const drl_batch *batch,
                       drl_emitter *emitter) {
    const drl_pass_uniforms *pass = drl_emitter_uniforms(emitter);
    stroke_builder self = {.size = {{pass->size[0], pass->size[1]}},
                           .cap = drl_segment_cap(&batch->look)};
    const size_t count = (size_t)batch->count * drl_segment_count(batch);
    DRL_TRY(drl_builder_open(&self.builder, emitter, 4 * count, 6 * count));
    drl_builder_follow_eye(&self.builder, context, batch, emitter);
    mat4s offset_to_clip;
    memcpy(offset_to_clip.raw, pass->offset_to_clip, sizeof(offset_to_clip.raw));
    self.view_projection = drl_view_projection_at(
        glms_vec3_sub(drl_affine_position(&pass->eye), self.builder.origin), offset_to_clip);
    for (int axis = 0; axis < 2; axis++) {
        const vec3s direction = drl_affine_column(&pass->eye, axis);
        const float clip_step = glms_mat4_mulv3(self.view_projection, direction, 0).raw[axis];
        self.pixel_steps[axis] = glms_vec3_scale(direction, 2 / (pass->size[axis] * clip_step));
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        add_strokes(&self, batch, drl_proxy_placement(context->proxies, batch->slots[i]),
                    drl_proxy_parameters(context->proxies, batch->slots[i]));
    }
    const drl_triangles triangles = drl_triangles_like(&batch->look);
    return drl_builder_flush(&self.builder, emitter, &triangles);
}

const drl_pathway_desc drl_portable_strokes = {.emit = emit};
