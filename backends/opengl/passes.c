#include "backends/opengl/passes.h"

#include "backends/opengl/bind.h"
#include "backends/opengl/framebuffers.h"
#include "backends/opengl/images.h"
#include "backends/opengl/timing.h"

/* Resets the state that no packet sets, and that raw calls may have changed. */
static void reset_other_state(const GladGLContext *api) {
    static const GLenum off[] = {
        GL_DITHER,          GL_RASTERIZER_DISCARD,       GL_DEPTH_CLAMP,
        GL_COLOR_LOGIC_OP,  GL_PRIMITIVE_RESTART,        GL_SAMPLE_MASK,
        GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_COVERAGE,
    };
    static const GLenum on[] = {GL_SCISSOR_TEST, GL_FRAMEBUFFER_SRGB, GL_PROGRAM_POINT_SIZE,
                                GL_MULTISAMPLE};
    for (uint32_t i = 0; i < DRL_COUNT_OF(off); i++) {
        api->Disable(off[i]);
    }
    for (uint32_t i = 0; i < DRL_COUNT_OF(on); i++) {
        api->Enable(on[i]);
    }
    api->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    api->DepthRange(0, 1);
    if (drl_gl_has_clip_control(api)) {
        api->ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
}

void drl_gl_pass_restore(drl_gl *gl, const drl_pass *pass) {
    const GladGLContext *api = &gl->native.api;
    gl->bindings = (drl_gl_bindings){0};
    api->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    api->Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    drl_gl_bind_pass(gl, pass->gpu);
    if (pass->type == DRL_PASS_COMPUTE) {
        return;
    }
    drl_gl_attach(gl, pass->gpu->colors, pass->gpu->color_count, pass->gpu->depth);
    const drl_pixel_rect rect = pass->rect;
    api->Viewport((GLint)rect.x, (GLint)rect.y, (GLsizei)rect.width, (GLsizei)rect.height);
    api->Scissor((GLint)rect.x, (GLint)rect.y, (GLsizei)rect.width, (GLsizei)rect.height);
    reset_other_state(api);
    api->BindVertexArray(gl->vertex_array);
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        api->VertexAttribDivisor(stream, 0);
    }
    api->VertexAttribDivisor(DRL_ITEM_LOCATION, 1);
}

/* Limits each input image to the levels that the pass reads or, with `shows_all`, lifts the
 * limit. */
static void show_input_levels(drl_gl *gl, const drl_gpu_pass *pass, bool shows_all) {
    for (uint32_t i = 0; i < DRL_GPU_INPUT_COUNT; i++) {
        const drl_gpu_input *input = &pass->inputs[i];
        const drl_range all = {0, input->texture.image->levels};
        if (input->levels.count < all.count) {
            drl_gl_image_show_levels(gl, input->texture.image, shows_all ? all : input->levels);
        }
    }
}

drl_result drl_gl_pass_begin(drl_device *device, const drl_pass *pass) {
    drl_gl *gl = drl_gl_of(device);
    const drl_gpu_pass *gpu = pass->gpu;
    if (gl->ring[gl->ring_index].stamp_count == 0) {
        drl_gl_stamp(gl);
    }
    if (gl->native.api.KHR_debug) {
        gl->native.api.PushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, pass->name);
    }
    show_input_levels(gl, gpu, false);
    drl_gl_pass_restore(gl, pass);
    for (uint32_t i = 0; i < gpu->color_count; i++) {
        if (gpu->colors[i].clears) {
            drl_gl_clear(gl, gpu->colors[i], i);
        }
    }
    if (gpu->depth.clears) {
        drl_gl_clear(gl, gpu->depth, 0);
    }
    return DRL_OK;
}

void drl_gl_pass_end(drl_device *device) {
    drl_gl *gl = drl_gl_of(device);
    const GladGLContext *api = &gl->native.api;
    const drl_pass *pass = drl_gpu_current_pass(device);
    const drl_gpu_pass *gpu = pass->gpu;
    show_input_levels(gl, gpu, true);
    if (gpu->color_resolve) {
        drl_gl_copy_image(device, gpu->colors[0], pass->rect, gpu->color_resolve);
    }
    if (gpu->depth_resolve) {
        drl_gl_copy_image(device, gpu->depth, pass->rect, gpu->depth_resolve);
    }
    if (pass->type == DRL_PASS_COMPUTE && api->VERSION_4_3) {
        api->MemoryBarrier(GL_ALL_BARRIER_BITS);
    }
    if (api->KHR_debug) {
        api->PopDebugGroup();
    }
    drl_gl_stamp(gl);
}
