#include "backends/opengl/draw_state.h"

#include <string.h>

static void set_enabled(const GladGLContext *api, GLenum capability, bool is_on) {
    (is_on ? api->Enable : api->Disable)(capability);
}

/* From DRL_COMPARE_NEVER on, drl_compare lists its values in the order of GL_NEVER to GL_ALWAYS. */
static GLenum compare_function(drl_compare compare) {
    return GL_NEVER + (GLenum)(compare - DRL_COMPARE_NEVER);
}

static void set_blending(const GladGLContext *api, drl_blend_mode mode) {
    static const struct {
        GLenum source_color;
        GLenum source_alpha;
        GLenum target;
        GLenum equation;
    } modes[] = {
        [DRL_BLEND_MODE_PREMULTIPLIED] = {GL_ONE, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_FUNC_ADD},
        [DRL_BLEND_MODE_STRAIGHT] = {GL_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_FUNC_ADD},
        [DRL_BLEND_MODE_ADD] = {GL_ONE, GL_ONE, GL_ONE, GL_FUNC_ADD},
        [DRL_BLEND_MODE_MULTIPLY] = {GL_DST_COLOR, GL_DST_ALPHA, GL_ZERO, GL_FUNC_ADD},
        [DRL_BLEND_MODE_MIN] = {GL_ONE, GL_ONE, GL_ONE, GL_MIN},
        [DRL_BLEND_MODE_MAX] = {GL_ONE, GL_ONE, GL_ONE, GL_MAX},
    };
    api->BlendFuncSeparate(modes[mode].source_color, modes[mode].target, modes[mode].source_alpha,
                           modes[mode].target);
    api->BlendEquation(modes[mode].equation);
}

static void set_stencil(const GladGLContext *api, const drl_stencil *stencil) {
    static const GLenum operations[] = {GL_KEEP,      GL_ZERO,      GL_REPLACE,
                                        GL_INCR_WRAP, GL_DECR_WRAP, GL_INVERT};
    api->StencilFunc(compare_function(stencil->compare), stencil->reference,
                     (uint8_t)~stencil->ignored_bits);
    api->StencilOp(operations[stencil->on_fail], operations[stencil->on_depth_fail],
                   operations[stencil->on_pass]);
    api->StencilMask((uint8_t)~stencil->protected_bits);
}

static bool is_biased(const drl_draw_state *state) {
    return state->depth_bias != 0 || state->depth_slope_bias != 0;
}

/* In this function and the next two, `last` is NULL if it is unknown. */
static void set_faces(const GladGLContext *api, const drl_draw_state *last,
                      const drl_draw_state *state) {
    if (!last || last->cull != state->cull) {
        set_enabled(api, GL_CULL_FACE, state->cull != DRL_CULL_NONE);
        api->CullFace(state->cull == DRL_CULL_FRONT ? GL_FRONT : GL_BACK);
    }
    if (!last || last->is_clockwise != state->is_clockwise) {
        /* Shaders flip Y so that row 0 is the top, and that reverses the winding. */
        api->FrontFace(state->is_clockwise ? GL_CCW : GL_CW);
    }
}

static void set_depth(const GladGLContext *api, const drl_draw_state *last,
                      const drl_draw_state *state) {
    if (!last || last->depth != state->depth) {
        set_enabled(api, GL_DEPTH_TEST, state->depth != DRL_DEPTH_IGNORE);
        api->DepthMask(state->depth == DRL_DEPTH_TEST_AND_WRITE);
    }
    if (!last || last->depth_compare != state->depth_compare) {
        api->DepthFunc(compare_function(state->depth_compare));
    }
    if (!last || last->depth_bias != state->depth_bias ||
        last->depth_slope_bias != state->depth_slope_bias) {
        set_enabled(api, GL_POLYGON_OFFSET_FILL, is_biased(state));
        api->PolygonOffset(state->depth_slope_bias, state->depth_bias);
    }
}

static void set_color(const GladGLContext *api, const drl_draw_state *last,
                      const drl_draw_state *state) {
    if (!last || last->no_color != state->no_color) {
        const GLboolean writes_color = !state->no_color;
        api->ColorMask(writes_color, writes_color, writes_color, writes_color);
    }
    if (!last || last->blends != state->blends) {
        set_enabled(api, GL_BLEND, state->blends);
    }
    if (!last || last->blend_mode != state->blend_mode) {
        set_blending(api, state->blend_mode);
    }
}

void drl_gl_set_draw_state(const GladGLContext *api, drl_gl_bindings *bound,
                           const drl_gpu_packet *packet) {
    const drl_draw_state *last = bound->has_draw ? &bound->state : NULL;
    const drl_pixel_rect scissor = packet->scissor;
    if (!last || memcmp(&bound->scissor, &scissor, sizeof(scissor)) != 0) {
        api->Scissor((GLint)scissor.x, (GLint)scissor.y, (GLsizei)scissor.width,
                     (GLsizei)scissor.height);
    }
    set_faces(api, last, &packet->state);
    set_depth(api, last, &packet->state);
    set_color(api, last, &packet->state);
    if (!last || bound->uses_stencil != packet->uses_stencil) {
        set_enabled(api, GL_STENCIL_TEST, packet->uses_stencil);
    }
    if (packet->uses_stencil) {
        set_stencil(api, &packet->state.stencil);
    }
    bound->state = packet->state;
    bound->scissor = scissor;
    bound->uses_stencil = packet->uses_stencil;
}
