/* A frame's targets, and the passes that draw into them. */
#include "backends/opengl/state.h"

#include "core/base/clock.h"

/* Either name may be 0. */
static void attach(drl_gl *gl, GLuint color, GLuint depth, uint32_t layer) {
    const GladGLContext *api = &gl->native.api;
    api->BindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    api->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color, 0);
    api->FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth, 0, (GLint)layer);
    api->DrawBuffer(color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    api->ReadBuffer(color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
}

static void clear_depth(const GladGLContext *api) {
    api->DepthMask(GL_TRUE);
    api->ClearBufferfv(GL_DEPTH, 0, (const float[]){1});
}

static void clear_new_target(drl_gl *gl, const drl_gl_target *target) {
    const GladGLContext *api = &gl->native.api;
    api->Disable(GL_SCISSOR_TEST);
    if (target->desc.format != DRL_FORMAT_DEPTH) {
        attach(gl, target->name, 0, 0);
        api->ClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 0});
        return;
    }
    for (uint32_t layer = 0; layer < target->desc.layers; layer++) {
        attach(gl, 0, target->name, layer);
        clear_depth(api);
    }
}

static void drop_target(drl_gl *gl, drl_gl_target *target) {
    if (target->is_owned) {
        gl->native.api.DeleteTextures(1, &target->name);
    }
    *target = (drl_gl_target){0};
}

static drl_result update_target(drl_gl *gl, drl_gl_target *target, const drl_target *wanted) {
    if (!wanted->texture.generation && target->is_owned &&
        drl_targets_are_alike(&target->desc, wanted)) {
        return DRL_OK;
    }
    drop_target(gl, target);
    target->desc = *wanted;
    if (wanted->texture.generation) {
        return drl_gl_texture_for(gl, wanted->texture, &target->name);
    }
    DRL_TRY(drl_gl_image_create(gl, wanted, 1, &target->name));
    target->is_owned = true;
    clear_new_target(gl, target);
    return DRL_OK;
}

drl_result drl_gl_targets_update(drl_gl *gl, const drl_frame *frame) {
    while (gl->targets.count > frame->target_count) {
        drop_target(gl, &gl->targets.items[--gl->targets.count]);
    }
    if (!DRL_ARRAY_EXTEND(&gl->targets, frame->target_count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < frame->target_count; i++) {
        DRL_TRY(update_target(gl, &gl->targets.items[i], &frame->targets[i]));
    }
    return DRL_OK;
}

static GLuint name_or(const drl_gl *gl, drl_target_id id, GLuint stand_in) {
    return id == DRL_NO_TARGET ? stand_in : gl->targets.items[id].name;
}

void drl_gl_pass_restore(drl_gl *gl, const drl_pass *pass) {
    const GladGLContext *api = &gl->native.api;
    const drl_sampler clamped = {
        .mip = DRL_MIP_NONE, .wrap_u = DRL_WRAP_CLAMP, .wrap_v = DRL_WRAP_CLAMP};
    gl->bindings = (drl_gl_bindings){0};
    drl_gl_bind_uniforms(gl, DRL_GL_PASS_BLOCK, gl->pass_uniforms);
    drl_gl_bind_texture(gl, DRL_GL_PASS_COLOR_UNIT, GL_TEXTURE_2D,
                        name_or(gl, pass->color_input, gl->white),
                        drl_gl_sampler_for(gl, &clamped));
    drl_gl_bind_texture(gl, DRL_GL_PASS_DEPTH_UNIT, GL_TEXTURE_2D_ARRAY,
                        name_or(gl, pass->depth_input, gl->far_depth), 0);
    if (pass->type == DRL_PASS_COMPUTE) {
        return;
    }
    attach(gl, name_or(gl, pass->color, 0), name_or(gl, pass->depth, 0), pass->depth_layer);
    const drl_pixel_rect rect = pass->rect;
    api->Viewport((GLint)rect.x, (GLint)rect.y, (GLsizei)rect.width, (GLsizei)rect.height);
    api->Scissor((GLint)rect.x, (GLint)rect.y, (GLsizei)rect.width, (GLsizei)rect.height);
    api->Enable(GL_SCISSOR_TEST);
    api->Enable(GL_FRAMEBUFFER_SRGB);
    api->Enable(GL_PROGRAM_POINT_SIZE);
    api->Disable(GL_DITHER);
    api->DepthFunc(GL_LEQUAL);
    api->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    api->BindVertexArray(gl->vertex_array);
    api->VertexAttribDivisor(DRL_ITEM_LOCATION, 1);
}

drl_result drl_gl_pass_begin(drl_gl *gl, const drl_pass *pass) {
    const GladGLContext *api = &gl->native.api;
    DRL_TRY(drl_gl_stream(gl, pass->uniforms, pass->uniform_size, &gl->pass_uniforms));
    if (api->KHR_debug) {
        api->PushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, pass->name);
    }
    drl_gl_pass_restore(gl, pass);
    if (pass->clears_color && pass->color != DRL_NO_TARGET) {
        const drl_color color = pass->clear_color;
        api->ClearBufferfv(GL_COLOR, 0, (const float[]){color.r, color.g, color.b, color.a});
    }
    if (pass->clears_depth && pass->depth != DRL_NO_TARGET) {
        clear_depth(api);
    }
    return DRL_OK;
}

void drl_gl_pass_end(drl_gl *gl, const drl_pass *pass) {
    const GladGLContext *api = &gl->native.api;
    if (pass->type == DRL_PASS_COMPUTE && api->VERSION_4_3) {
        api->MemoryBarrier(GL_ALL_BARRIER_BITS);
    }
    if (api->KHR_debug) {
        api->PopDebugGroup();
    }
}

/* So that its bytes are copied as they are. */
static const drl_target *bind_output_for_reading(drl_gl *gl) {
    const drl_gl_target *output = &gl->targets.items[DRL_OUTPUT_TARGET];
    attach(gl, output->name, 0, 0);
    gl->native.api.Disable(GL_SCISSOR_TEST);
    gl->native.api.Disable(GL_FRAMEBUFFER_SRGB);
    return &output->desc;
}

void drl_gl_present(drl_gl *gl) {
    const GladGLContext *api = &gl->native.api;
    const drl_window *window = gl->desc.window;
    const drl_target *output = bind_output_for_reading(gl);
    const GLint width = (GLint)output->width;
    const GLint height = (GLint)output->height;
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    api->BlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    const double start = drl_clock_seconds();
    window->opengl_swap(gl->desc.vsync, window->user);
    gl->device.counters.wait_seconds += drl_clock_seconds() - start;
}

drl_result drl_gl_read_output(drl_gl *gl, uint8_t *pixels) {
    const drl_target *output = bind_output_for_reading(gl);
    gl->native.api.ReadPixels(0, 0, (GLsizei)output->width, (GLsizei)output->height, GL_RGBA,
                              GL_UNSIGNED_BYTE, pixels);
    gl->device.counters.idle_waits++;
    return drl_gl_check(gl, "read the picture");
}
