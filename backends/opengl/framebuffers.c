#include "backends/opengl/framebuffers.h"

#include "backends/opengl/buffers.h"
#include "backends/opengl/errors.h"
#include "backends/opengl/images.h"
#include "core/base/try.h"

static void attach_at(const GladGLContext *api, GLenum point, drl_gpu_target target) {
    const drl_gpu_image *image = target.image;
    const GLuint name = image ? drl_gl_image_name(image) : 0;
    const GLint level = (GLint)target.level;
    if (!image || drl_gl_is_renderbuffer(image)) {
        api->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
    } else if (image->type == DRL_IMAGE_ARRAY) {
        api->FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, point, name, level, (GLint)target.layer);
    } else {
        const GLenum face = image->type == DRL_IMAGE_CUBE
                                ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + target.layer
                                : drl_gl_texture_type(image);
        api->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, point, face, name, level);
    }
}

/* Attaches the targets to the bound draw framebuffer, and detaches all others. That framebuffer has
 * no more than `old_color_count` colour targets. */
static void attach_all(const GladGLContext *api, uint32_t old_color_count,
                       const drl_gpu_target *colors, uint32_t color_count, drl_gpu_target depth) {
    GLenum points[DRL_PASS_COLOR_TARGETS] = {GL_NONE};
    for (uint32_t i = 0; i < color_count; i++) {
        attach_at(api, GL_COLOR_ATTACHMENT0 + i, colors[i]);
        points[i] = GL_COLOR_ATTACHMENT0 + i;
    }
    for (uint32_t i = color_count; i < old_color_count; i++) {
        attach_at(api, GL_COLOR_ATTACHMENT0 + i, (drl_gpu_target){0});
    }
    const bool has_stencil = depth.image && depth.image->format == DRL_FORMAT_DEPTH_STENCIL;
    attach_at(api, GL_DEPTH_ATTACHMENT, depth);
    attach_at(api, GL_STENCIL_ATTACHMENT, has_stencil ? depth : (drl_gpu_target){0});
    api->DrawBuffers(color_count ? (GLsizei)color_count : 1, points);
}

static void attach_one(const GladGLContext *api, drl_gpu_target target) {
    const bool is_depth = drl_format_is_depth(target.image->format);
    attach_all(api, 0, &target, !is_depth, is_depth ? target : (drl_gpu_target){0});
}

void drl_gl_attach(drl_gl *gl, const drl_gpu_target *colors, uint32_t color_count,
                   drl_gpu_target depth) {
    const GladGLContext *api = &gl->native.api;
    api->BindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    attach_all(api, gl->attached_color_count, colors, color_count, depth);
    gl->attached_color_count = color_count;
    api->ReadBuffer(color_count ? GL_COLOR_ATTACHMENT0 : GL_NONE);
}

void drl_gl_attach_for_reading(drl_gl *gl, drl_gpu_target source) {
    const bool is_depth = drl_format_is_depth(source.image->format);
    drl_gl_attach(gl, &source, !is_depth, is_depth ? source : (drl_gpu_target){0});
    gl->native.api.Disable(GL_SCISSOR_TEST);
    gl->native.api.Disable(GL_FRAMEBUFFER_SRGB);
}

void drl_gl_clear(drl_gl *gl, drl_gpu_target target, uint32_t index) {
    const GladGLContext *api = &gl->native.api;
    const drl_format format = target.image->format;
    const drl_color color = target.clear_color;
    api->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    api->DepthMask(GL_TRUE);
    api->StencilMask(UINT8_MAX);
    if (format == DRL_FORMAT_DEPTH_STENCIL) {
        api->ClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
    } else if (format == DRL_FORMAT_DEPTH) {
        api->ClearBufferfv(GL_DEPTH, 0, (const float[]){0});
    } else if (format == DRL_FORMAT_R32UI) {
        api->ClearBufferuiv(GL_COLOR, (GLint)index, (const GLuint[4]){(GLuint)color.r});
    } else {
        api->ClearBufferfv(GL_COLOR, (GLint)index,
                           (const float[]){color.r, color.g, color.b, color.a});
    }
}

drl_result drl_gl_clear_image(drl_gl *gl, drl_gpu_image *image) {
    for (uint32_t i = 0; i < image->levels * image->layers; i++) {
        const drl_gpu_target target = {
            .image = image, .level = i / image->layers, .layer = i % image->layers};
        drl_gl_attach_for_reading(gl, target);
        if (gl->native.api.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            DRL_TRY(drl_gl_check(gl, "clear it"));
            return drl_fail(DRL_ERROR_UNSUPPORTED, "the driver cannot draw into %s",
                            drl_format_name(image->format));
        }
        drl_gl_clear(gl, target, 0);
    }
    return DRL_OK;
}

/* Pixels that are blended, by filtering or by resolving, are blended as linear light. */
static void blit(drl_gl *gl, drl_gpu_target source, drl_pixel_rect from, drl_gpu_target destination,
                 drl_pixel_rect to, GLenum filter) {
    const GladGLContext *api = &gl->native.api;
    const drl_format format = source.image->format;
    GLbitfield aspects = drl_format_is_depth(format) ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT;
    aspects |= format == DRL_FORMAT_DEPTH_STENCIL ? GL_STENCIL_BUFFER_BIT : 0;
    drl_gl_attach_for_reading(gl, source);
    if (source.image->is_multisampled || filter == GL_LINEAR) {
        api->Enable(GL_FRAMEBUFFER_SRGB);
    }
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, gl->copy_framebuffer);
    attach_one(api, destination);
    api->BlitFramebuffer((GLint)from.x, (GLint)from.y, (GLint)(from.x + from.width),
                         (GLint)(from.y + from.height), (GLint)to.x, (GLint)to.y,
                         (GLint)(to.x + to.width), (GLint)(to.y + to.height), aspects, filter);
    /* Detach the destination: OpenGL does not free a deleted image while it is attached. */
    attach_all(api, 1, NULL, 0, (drl_gpu_target){0});
}

void drl_gl_copy_image(drl_device *device, drl_gpu_target source, drl_pixel_rect rect,
                       drl_gpu_image *destination) {
    drl_gpu_target same_place = source;
    same_place.image = destination;
    blit(drl_gl_of(device), source, rect, same_place, rect, GL_NEAREST);
}

void drl_gl_downsample(drl_device *device, drl_gpu_target source, drl_pixel_rect from,
                       drl_pixel_rect to) {
    drl_gpu_target next_level = source;
    next_level.level++;
    blit(drl_gl_of(device), source, from, next_level, to, GL_LINEAR);
}

void drl_gl_read_pixels(drl_gl *gl, drl_gpu_target source, drl_pixel_rect rect, uint8_t *pixels) {
    const drl_gl_format *format = drl_gl_format_of(source.image->format);
    drl_gl_attach_for_reading(gl, source);
    gl->native.api.PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl->native.api.ReadPixels((GLint)rect.x, (GLint)rect.y, (GLsizei)rect.width,
                              (GLsizei)rect.height, format->channels, format->component, pixels);
}

void drl_gl_read_image(drl_device *device, drl_gpu_target source, drl_pixel_rect rect,
                       drl_gpu_buffer *destination) {
    drl_gl *gl = drl_gl_of(device);
    gl->native.api.BindBuffer(GL_PIXEL_PACK_BUFFER, drl_gl_buffer_of(destination)->name);
    drl_gl_read_pixels(gl, source, rect, NULL);
    gl->native.api.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}
