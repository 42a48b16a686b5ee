/* Lines and points as shapes that face the screen. stroke_corners.glsl does the same on the GPU,
 * and has a drawing of the joins. Lengths on the screen are in half pixels. */
#include "pathways/packet/strip_joins.h"
#include "pathways/portable/portable.h"

#include <cglm/struct.h>

typedef struct stroke_builder {
    drl_builder builder;
    mat4s view_projection; /* from the builder's origin */
    vec2s size;
    /* Steps in the world that move a point one pixel right and up, at a clip w of 1. */
    vec3s pixel_steps[2];
    float cap;
    bool has_joins;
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

/* Positive just past the near plane. A point behind the eye cannot be projected. */
static float beyond_near_plane(vec4s clip) {
    return 0.999f * clip.w + clip.z;
}

/* Moves the end that is behind the near plane, if there is one, along the line onto it. */
static void clip_ends(stroke_end ends[2]) {
    const float beyond[] = {beyond_near_plane(ends[0].clip), beyond_near_plane(ends[1].clip)};
    if (beyond[0] < 0 || beyond[1] < 0) {
        ends[beyond[1] < 0] = interpolate_ends(ends, beyond[0] / (beyond[0] - beyond[1]));
    }
}

static vec2s screen_step(const stroke_builder *self, const stroke_end ends[2]) {
    return glms_vec2_sub(project_to_screen(self, ends[1].clip),
                         project_to_screen(self, ends[0].clip));
}

/* A segment on the screen. */
typedef struct segment_shape {
    stroke_end ends[2];
    vec2s to_neighbors[2]; /* from each end to the next point of the strip, or zero */
    vec2s along;           /* of length 1 */
    float span;
    float width;
} segment_shape;

/* One side of one end. */
typedef struct join {
    bool exists;
    bool is_inside;
    float sine; /* these two are of half the angle by which the strip turns */
    float cosine;
    float cut; /* on the inside, how far along the segment the bisector reaches */
} join;

typedef enum join_point {
    JOIN_CENTER,
    JOIN_KNEE,
    JOIN_EDGE,
} join_point;

static vec2s inward_from(const segment_shape *shape, int end) {
    return end ? glms_vec2_negate(shape->along) : shape->along;
}

static join join_at(const segment_shape *shape, int end, float side) {
    const float neighbor_span = glms_vec2_norm(shape->to_neighbors[end]);
    const float shorter = fminf(shape->span, neighbor_span);
    if (shorter <= 1e-3f) {
        return (join){.cosine = 1};
    }
    const vec2s onward = glms_vec2_divs(shape->to_neighbors[end], neighbor_span);
    const vec2s inward = inward_from(shape, end);
    const float sine = fmaxf(glms_vec2_norm(glms_vec2_add(inward, onward)) / 2, 1e-6f);
    const float cosine = fmaxf(glms_vec2_norm(glms_vec2_sub(inward, onward)) / 2, 1e-6f);
    /* The margin makes both segments choose alike where the strip doubles back. */
    const bool is_inside = (glms_vec2_cross(shape->along, onward) > -1e-5f) == (side > 0);
    const float cut = fminf(shape->width * sine / cosine, shorter);
    return (join){true, is_inside, sine, cosine, is_inside ? cut : 0};
}

/* Returns distances inward from the end, and from the axis. */
static vec2s place_point(const segment_shape *shape, int end, float side, join_point point,
                         float cap) {
    const float mitre_limit = 1.5f;
    const float width = shape->width;
    const join own = join_at(shape, end, side);
    if (!own.exists || point == JOIN_CENTER) {
        return (vec2s){{own.exists ? 0 : -cap * width, point == JOIN_CENTER ? 0 : width}};
    }
    if (own.is_inside) {
        /* Where both ends cut the same side, each stops where the two bisectors cross. */
        const join other = join_at(shape, !end, side);
        const float share = own.sine * other.cosine;
        const float crossing = shape->span * share / (share + other.sine * own.cosine);
        const float cut = fminf(own.cut, fmaxf(crossing, shape->span - other.cut));
        return (vec2s){{cut, point == JOIN_KNEE ? cut * own.cosine / own.sine : width}};
    }
    if (own.cosine * mitre_limit >= 1) {
        return (vec2s){{-width * own.sine / own.cosine, width}};
    }
    return point == JOIN_KNEE
               ? glms_vec2_scale((vec2s){{-own.sine, own.cosine}}, width * mitre_limit)
               : (vec2s){{width * (own.cosine - mitre_limit) / own.sine, width}};
}

static void add_point(stroke_builder *self, const segment_shape *shape, int end, float side,
                      join_point which) {
    const vec2s point = place_point(shape, end, side, which, self->cap);
    stroke_end base = shape->ends[end];
    if (point.x > 0) {
        const stroke_end ends[] = {base, shape->ends[!end]};
        const float on_screen = point.x / shape->span;
        base = interpolate_ends(ends, on_screen * base.clip.w /
                                          glm_lerp(ends[1].clip.w, base.clip.w, on_screen));
    }
    const vec2s left = {{-shape->along.y, shape->along.x}};
    const vec2s offset = glms_vec2_muladds(
        left, side * point.y, glms_vec2_scale(inward_from(shape, end), fminf(point.x, 0)));
    for (int axis = 0; axis < 2; axis++) {
        base.position = glms_vec3_muladds(self->pixel_steps[axis],
                                          offset.raw[axis] / 2 * base.clip.w, base.position);
    }
    drl_builder_add(&self->builder, base.position, (vec2s){{0, 0}},
                    (drl_color){base.color.x, base.color.y, base.color.z, base.color.w});
}

/* Adds one quad from end to end, between two lines that are each given by a side and a point. Its
 * diagonal starts on the second line, at `first_end`. */
static void add_band(stroke_builder *self, const segment_shape *shape, int first_end,
                     const float sides[2], const join_point points[2]) {
    for (int corner = 0; corner < 4; corner++) {
        add_point(self, shape, (first_end + corner) % 2, sides[corner / 2], points[corner / 2]);
    }
    drl_builder_index_grid(&self->builder, 2);
}

static void add_segment(stroke_builder *self, segment_shape *shape) {
    clip_ends(shape->ends);
    const vec2s step = screen_step(self, shape->ends);
    shape->span = glms_vec2_norm(step);
    shape->along = shape->span > 1e-3f ? glms_vec2_divs(step, shape->span) : (vec2s){{1, 0}};
    if (!self->has_joins) {
        add_band(self, shape, 0, (const float[]){-1, 1},
                 (const join_point[]){JOIN_EDGE, JOIN_EDGE});
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        const float sides[] = {(float)side, (float)side};
        /* The hexagon may be concave at its lower knee, so the diagonals start there. */
        const int lower = place_point(shape, 1, sides[0], JOIN_KNEE, self->cap).y <
                          place_point(shape, 0, sides[0], JOIN_KNEE, self->cap).y;
        add_band(self, shape, lower, sides, (const join_point[]){JOIN_CENTER, JOIN_KNEE});
        add_band(self, shape, lower, sides, (const join_point[]){JOIN_KNEE, JOIN_EDGE});
    }
}

static stroke_end end_at(const stroke_builder *self, const drl_mesh_part *part, uint32_t vertex,
                         const drl_affine *placement, drl_color tint) {
    const drl_color color = drl_color_times(drl_vertex_color(part, vertex), tint);
    const vec3s position = drl_affine_point(placement, part->positions[vertex]);
    return (stroke_end){position,
                        glms_mat4_mulv(self->view_projection, glms_vec4(position, 1)),
                        {{color.r, color.g, color.b, color.a}}};
}

static void add_strokes(stroke_builder *self, const drl_batch *batch, const drl_affine *placement,
                        const drl_stroke_parameters *stroke) {
    const drl_mesh_part *part = batch->geometry;
    const drl_affine nearby = drl_affine_relative_to(placement, self->builder.origin);
    for (uint32_t segment = 0; segment < drl_segment_count(batch); segment++) {
        segment_shape shape = {.width = stroke->width};
        uint32_t vertices[2];
        uint32_t neighbor = DRL_NO_CORNER;
        bool is_in_front = false;
        for (uint32_t end = 0; end < 2; end++) {
            vertices[end] = drl_segment_vertex(batch, segment, end);
            shape.ends[end] = end_at(self, part, vertices[end], &nearby, stroke->tint);
            neighbor = self->has_joins ? drl_strip_neighbor(part, segment, end) : DRL_NO_CORNER;
            if (beyond_near_plane(shape.ends[end].clip) < 0) {
                continue;
            }
            is_in_front = true;
            if (neighbor != DRL_NO_CORNER) {
                stroke_end next[] = {
                    shape.ends[end],
                    end_at(self, part, drl_corner_vertex(part, neighbor), &nearby, stroke->tint)};
                clip_ends(next);
                shape.to_neighbors[end] = screen_step(self, next);
            }
        }
        const bool is_repeat =
            neighbor != DRL_NO_CORNER &&
            glms_vec3_eqv(part->positions[vertices[0]], part->positions[vertices[1]]);
        if (is_in_front && !is_repeat) {
            add_segment(self, &shape);
        }
    }
}

static drl_result emit(const drl_pathway_context *context, const drl_batch *batch,
                       drl_emitter *emitter) {
    const drl_pass_uniforms *pass = drl_emitter_uniforms(emitter);
    stroke_builder self = {.size = {{pass->size[0], pass->size[1]}},
                           .cap = drl_segment_cap(&batch->look),
                           .has_joins = drl_batch_has_joins(context, batch)};
    const size_t count = (size_t)batch->count * drl_segment_count(batch) * (self.has_joins ? 4 : 1);
    DRL_TRY(drl_builder_open(&self.builder, emitter, 4 * count, 6 * count));
    drl_builder_follow_eye(&self.builder, emitter);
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
