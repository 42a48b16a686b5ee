#include "backends/opengl/state.h"

static const struct {
    GLint stored;
    GLenum channels;
} formats[] = {
    [DRL_FORMAT_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA},
    [DRL_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA},
    [DRL_FORMAT_R8] = {GL_R8, GL_RED},
    [DRL_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA},
    [DRL_FORMAT_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT},
};

static void bind_for_upload(const GladGLContext *api, GLenum type, GLuint name) {
    api->ActiveTexture(GL_TEXTURE0 + DRL_GL_UPLOAD_UNIT);
    api->BindTexture(type, name);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    api->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

static void allocate_depth(const GladGLContext *api, const drl_target *shape) {
    const GLenum type = GL_TEXTURE_2D_ARRAY;
    api->TexImage3D(type, 0, formats[DRL_FORMAT_DEPTH].stored, (GLsizei)shape->width,
                    (GLsizei)shape->height, (GLsizei)shape->layers, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                    NULL);
    api->TexParameteri(type, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    api->TexParameteri(type, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    api->TexParameteri(type, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    api->TexParameteri(type, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

static GLsizei level_size(uint32_t size, uint32_t level) {
    return size >> level ? (GLsizei)(size >> level) : 1;
}

static void allocate_color(const GladGLContext *api, const drl_target *shape, uint32_t levels) {
    for (uint32_t level = 0; level < levels; level++) {
        api->TexImage2D(GL_TEXTURE_2D, (GLint)level, formats[shape->format].stored,
                        level_size(shape->width, level), level_size(shape->height, level), 0,
                        formats[shape->format].channels, GL_UNSIGNED_BYTE, NULL);
    }
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)levels - 1);
    if (shape->format == DRL_FORMAT_R8) {
        api->TexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA,
                            (const GLint[]){GL_RED, GL_RED, GL_RED, GL_ONE});
    }
}

drl_result drl_gl_image_create(drl_gl *gl, const drl_target *shape, uint32_t levels, GLuint *name) {
    const GladGLContext *api = &gl->native.api;
    const uint32_t limit = gl->device.max_texture_size;
    if (shape->width > limit || shape->height > limit) {
        return drl_fail(DRL_ERROR_LIMIT, "a texture is %ux%u, and the device allows %ux%u at most",
                        shape->width, shape->height, limit, limit);
    }
    DRL_TRY(drl_gl_making_begin(gl));
    api->GenTextures(1, name);
    /* The name may be one that was deleted while bound. */
    gl->bindings = (drl_gl_bindings){0};
    if (shape->format == DRL_FORMAT_DEPTH) {
        bind_for_upload(api, GL_TEXTURE_2D_ARRAY, *name);
        allocate_depth(api, shape);
    } else {
        bind_for_upload(api, GL_TEXTURE_2D, *name);
        allocate_color(api, shape, levels);
    }
    const drl_result result = drl_gl_making_end(gl, "create an image");
    if (result != DRL_OK) {
        api->DeleteTextures(1, name);
        *name = 0;
    }
    return result;
}

/* OpenGL 3.3 promises four samples of a renderbuffer, but not of a texture. */
drl_result drl_gl_samples_create(drl_gl *gl, const drl_target *shape, GLuint *name) {
    const GladGLContext *api = &gl->native.api;
    DRL_TRY(drl_gl_making_begin(gl));
    api->GenRenderbuffers(1, name);
    api->BindRenderbuffer(GL_RENDERBUFFER, *name);
    api->RenderbufferStorageMultisample(GL_RENDERBUFFER, DRL_SAMPLE_COUNT,
                                        (GLenum)formats[shape->format].stored,
                                        (GLsizei)shape->width, (GLsizei)shape->height);
    const drl_result result = drl_gl_making_end(gl, "create a multisampled image");
    if (result != DRL_OK) {
        api->DeleteRenderbuffers(1, name);
        *name = 0;
    }
    return result;
}

drl_result drl_gl_stand_ins_create(drl_gl *gl) {
    const GladGLContext *api = &gl->native.api;
    const float ones[4] = {1, 1, 1, 1};
    const float zeros[4] = {0};
    drl_target shape = {.width = 1, .height = 1, .format = DRL_FORMAT_RGBA8, .layers = 1};
    DRL_TRY(drl_gl_image_create(gl, &shape, 1, &gl->white));
    api->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, ones);
    shape.format = DRL_FORMAT_DEPTH;
    DRL_TRY(drl_gl_image_create(gl, &shape, 1, &gl->far_depth));
    api->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, 1, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT,
                       ones);
    DRL_TRY(drl_gl_buffer_create(gl, sizeof(zeros), GL_DYNAMIC_DRAW, &gl->zeros));
    drl_gl_buffer_write(gl, gl->zeros.name, 0, zeros, sizeof(zeros));
    return DRL_OK;
}

static void upload(drl_gl *gl, drl_gl_texture *copy, const drl_texture_data *data) {
    const GladGLContext *api = &gl->native.api;
    bind_for_upload(api, GL_TEXTURE_2D, copy->name);
    const uint32_t first = drl_first_level(&gl->device, data);
    for (uint32_t level = first; level < data->level_count; level++) {
        const drl_range rows =
            drl_texture_changes(gl->desc.assets, copy->texture, level, copy->revision);
        const size_t pitch = (size_t)data->levels[level].width * data->pixel_size;
        api->TexSubImage2D(GL_TEXTURE_2D, (GLint)(level - first), 0, (GLint)rows.first,
                           (GLsizei)data->levels[level].width, (GLsizei)rows.count,
                           formats[data->format].channels,
                           data->format == DRL_FORMAT_RGBA16F ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE,
                           data->levels[level].pixels + rows.first * pitch);
        gl->device.counters.asset_bytes_uploaded += rows.count * pitch;
    }
    copy->revision = data->revision;
}

static void drop(drl_gl *gl, drl_gl_texture *copy) {
    gl->native.api.DeleteTextures(1, &copy->name);
    *copy = (drl_gl_texture){0};
}

drl_result drl_gl_texture_for(drl_gl *gl, drl_texture texture, GLuint *name) {
    const drl_texture_data *data = drl_texture_get(gl->desc.assets, texture);
    *name = gl->white;
    if (!data) {
        return DRL_OK;
    }
    if (!DRL_ARRAY_EXTEND(&gl->textures, texture.index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_gl_texture *copy = &gl->textures.items[texture.index];
    const uint32_t first = drl_first_level(&gl->device, data);
    const uint32_t level_count = data->level_count - first;
    const drl_target shape = {.width = data->levels[first].width,
                              .height = data->levels[first].height,
                              .format = data->format};
    if (copy->texture.generation != texture.generation ||
        !drl_targets_are_alike(&copy->shape, &shape) || copy->level_count != level_count) {
        drop(gl, copy);
        DRL_TRY(drl_gl_image_create(gl, &shape, level_count, &copy->name));
        drl_gl_name(gl, GL_TEXTURE, copy->name, drl_texture_name(gl->desc.assets, texture));
        copy->texture = texture;
        copy->shape = shape;
        copy->level_count = level_count;
    }
    if (copy->revision != data->revision) {
        upload(gl, copy, data);
    }
    *name = copy->name;
    return DRL_OK;
}

void drl_gl_textures_sweep(drl_gl *gl) {
    for (uint32_t i = 0; i < gl->textures.count; i++) {
        drl_gl_texture *copy = &gl->textures.items[i];
        if (copy->name && !drl_texture_get(gl->desc.assets, copy->texture)) {
            drop(gl, copy);
        }
    }
}

GLuint drl_gl_sampler_for(drl_gl *gl, const drl_sampler *sampler) {
    static const GLint filters[][3] = {
        [DRL_FILTER_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR},
        [DRL_FILTER_NEAREST] = {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST},
    };
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const GladGLContext *api = &gl->native.api;
    GLuint *name = &gl->samplers[drl_sampler_index(sampler)];
    if (!*name) {
        api->GenSamplers(1, name);
        api->SamplerParameteri(*name, GL_TEXTURE_MAG_FILTER,
                               filters[sampler->magnify][DRL_MIP_NONE]);
        api->SamplerParameteri(*name, GL_TEXTURE_MIN_FILTER,
                               filters[sampler->minify][sampler->mip]);
        api->SamplerParameteri(*name, GL_TEXTURE_WRAP_S, wraps[sampler->wrap_u]);
        api->SamplerParameteri(*name, GL_TEXTURE_WRAP_T, wraps[sampler->wrap_v]);
    }
    return *name;
}

void drl_gl_bind_texture(drl_gl *gl, GLuint unit, GLenum type, GLuint name, GLuint sampler) {
    drl_gl_bindings *bound = &gl->bindings;
    if (bound->textures[unit] != name || bound->samplers[unit] != sampler) {
        bound->textures[unit] = name;
        bound->samplers[unit] = sampler;
        gl->native.api.ActiveTexture(GL_TEXTURE0 + unit);
        gl->native.api.BindTexture(type, name);
        gl->native.api.BindSampler(unit, sampler);
    }
}
