#include "backends/opengl/bind.h"

#include "backends/opengl/buffers.h"
#include "backends/opengl/draw_state.h"
#include "backends/opengl/images.h"
#include "backends/opengl/programs.h"
#include "core/base/try.h"

static GLuint create_sampler(const GladGLContext *api, const drl_sampler *sampler) {
    static const GLint filters[][3] = {
        [DRL_FILTER_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR},
        [DRL_FILTER_NEAREST] = {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST},
    };
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    GLuint name = 0;
    api->GenSamplers(1, &name);
    api->SamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filters[sampler->magnify][DRL_MIP_NONE]);
    api->SamplerParameteri(name, GL_TEXTURE_MIN_FILTER, filters[sampler->minify][sampler->mip]);
    api->SamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[sampler->wrap_u]);
    api->SamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[sampler->wrap_v]);
    return name;
}

static GLuint sampler_for(drl_gl *gl, const drl_gpu_texture *texture) {
    GLuint *cached = &gl->samplers[drl_sampler_index(texture)];
    if (!*cached) {
        *cached = create_sampler(&gl->native.api, &texture->sampler);
        if (texture->anisotropy) {
            gl->native.api.SamplerParameterf(*cached, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                                             (float)texture->anisotropy);
        }
    }
    return *cached;
}

static GLuint shadow_sampler(drl_gl *gl) {
    const drl_sampler clamped = {
        .mip = DRL_MIP_NONE, .wrap_u = DRL_WRAP_CLAMP, .wrap_v = DRL_WRAP_CLAMP};
    if (!gl->shadow_sampler) {
        gl->shadow_sampler = create_sampler(&gl->native.api, &clamped);
        gl->native.api.SamplerParameteri(gl->shadow_sampler, GL_TEXTURE_COMPARE_MODE,
                                         GL_COMPARE_REF_TO_TEXTURE);
        gl->native.api.SamplerParameteri(gl->shadow_sampler, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    }
    return gl->shadow_sampler;
}

static void bind_texture(drl_gl *gl, GLuint unit, GLenum type, GLuint name, GLuint sampler) {
    drl_gl_bindings *bound = &gl->bindings;
    if (bound->textures[unit] != name || bound->samplers[unit] != sampler) {
        bound->textures[unit] = name;
        bound->samplers[unit] = sampler;
        gl->native.api.ActiveTexture(GL_TEXTURE0 + unit);
        gl->native.api.BindTexture(type, name);
        gl->native.api.BindSampler(unit, sampler);
    }
}

static void bind_image(drl_gl *gl, GLuint unit, const drl_gpu_image *image, GLuint sampler) {
    bind_texture(gl, unit, drl_gl_texture_type(image), drl_gl_image_name(image), sampler);
}

static void bind_uniforms(const GladGLContext *api, GLuint block, drl_gpu_slice slice) {
    api->BindBufferRange(GL_UNIFORM_BUFFER, block, drl_gl_buffer_of(slice.buffer)->name,
                         (GLintptr)slice.offset, DRL_MAX_UNIFORM_SIZE);
}

/* Binding takes time, so placeholders are skipped where no shader can read them. Only a depth pass
 * may read a DRL_INPUT that it lacks. */
static bool may_be_read(const drl_gpu_pass *pass, uint32_t input) {
    return pass->inputs[input].is_given ||
           (input < DRL_GPU_FIRST_INPUT + DRL_PASS_INPUTS && pass->color_count == 0);
}

void drl_gl_bind_pass(drl_gl *gl, const drl_gpu_pass *pass) {
    const GladGLContext *api = &gl->native.api;
    bind_uniforms(api, DRL_GL_PASS_BLOCK, pass->uniforms);
    for (GLuint i = 0; i < DRL_GPU_INPUT_COUNT; i++) {
        const drl_gpu_texture *input = &pass->inputs[i].texture;
        if (i >= DRL_GPU_FIRST_INPUT && !may_be_read(pass, i)) {
            continue;
        }
        bind_image(gl, DRL_GL_FIRST_INPUT_UNIT + i, input->image,
                   drl_gpu_input_compares(i) ? shadow_sampler(gl) : sampler_for(gl, input));
    }
    bind_texture(gl, DRL_GL_PASS_BUFFER_UNIT, GL_TEXTURE_BUFFER,
                 drl_gl_buffer_of(pass->buffer)->texels, 0);
    for (GLuint i = 0; i < DRL_PASS_STORAGE_IMAGES; i++) {
        const drl_gpu_target *target = &pass->storage_images[i];
        if (target->image) {
            api->BindImageTexture(i, drl_gl_image_name(target->image), (GLint)target->level,
                                  GL_TRUE, 0, GL_READ_WRITE,
                                  drl_gl_format_of(target->image->format)->stored);
        }
    }
}

static void bind_attribute(const GladGLContext *api, drl_stream stream,
                           const drl_gpu_attribute *attribute) {
    static const struct {
        GLint count;
        GLenum type;
    } formats[] = {
        [DRL_VERTEX_FLOAT1] = {1, GL_FLOAT},
        [DRL_VERTEX_FLOAT2] = {2, GL_FLOAT},
        [DRL_VERTEX_FLOAT3] = {3, GL_FLOAT},
        [DRL_VERTEX_FLOAT4] = {4, GL_FLOAT},
        [DRL_VERTEX_HALF2] = {2, GL_HALF_FLOAT},
        [DRL_VERTEX_HALF4] = {4, GL_HALF_FLOAT},
        [DRL_VERTEX_UNORM8X4] = {4, GL_UNSIGNED_BYTE},
        [DRL_VERTEX_SNORM8X4] = {4, GL_BYTE},
        [DRL_VERTEX_UNORM16X2] = {2, GL_UNSIGNED_SHORT},
        [DRL_VERTEX_UNORM16X4] = {4, GL_UNSIGNED_SHORT},
        [DRL_VERTEX_SNORM16X2] = {2, GL_SHORT},
        [DRL_VERTEX_SNORM16X4] = {4, GL_SHORT},
    };
    const drl_vertex_layout layout = attribute->layout;
    if (layout.stride == 0) {
        api->DisableVertexAttribArray(stream);
        api->VertexAttrib4fv(stream, drl_stream_format_of(stream)->absent);
        return;
    }
    api->EnableVertexAttribArray(stream);
    api->BindBuffer(GL_ARRAY_BUFFER, drl_gl_buffer_of(attribute->source.buffer)->name);
    api->VertexAttribPointer(stream, formats[layout.format].count, formats[layout.format].type,
                             layout.format >= DRL_VERTEX_UNORM8X4, (GLsizei)layout.stride,
                             drl_gl_offset(attribute->source.offset));
}

static bool are_same_slices(drl_gpu_slice first, drl_gpu_slice second) {
    return first.buffer == second.buffer && first.offset == second.offset;
}

static bool are_same_attributes(const drl_gpu_attribute *first, const drl_gpu_attribute *second) {
    return are_same_slices(first->source, second->source) &&
           first->layout.format == second->layout.format &&
           first->layout.stride == second->layout.stride;
}

static void bind_items(const GladGLContext *api, const drl_gl_bindings *bound,
                       drl_gpu_slice items) {
    if (!items.buffer) {
        api->DisableVertexAttribArray(DRL_ITEM_LOCATION);
        api->VertexAttribI4ui(DRL_ITEM_LOCATION, 0, 0, 0, 0);
        return;
    }
    if (!bound->has_draw || !bound->items.buffer) {
        api->EnableVertexAttribArray(DRL_ITEM_LOCATION);
    }
    api->BindBuffer(GL_ARRAY_BUFFER, drl_gl_buffer_of(items.buffer)->name);
    api->VertexAttribIPointer(DRL_ITEM_LOCATION, 1, GL_UNSIGNED_INT, 0,
                              drl_gl_offset(items.offset));
}

static void bind_vertices(const GladGLContext *api, drl_gl_bindings *bound,
                          const drl_gpu_packet *packet) {
    const drl_gpu_slice items = packet->has_items ? packet->items : (drl_gpu_slice){0};
    if (!bound->has_draw || !are_same_slices(bound->items, items)) {
        bind_items(api, bound, items);
        bound->items = items;
    }
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        const drl_gpu_attribute *attribute = &packet->attributes[stream];
        if (!bound->has_draw || !are_same_attributes(&bound->attributes[stream], attribute)) {
            bind_attribute(api, stream, attribute);
            bound->attributes[stream] = *attribute;
        }
    }
    bound->indices = bound->has_draw ? bound->indices : NULL;
    if (packet->indices.buffer && bound->indices != packet->indices.buffer) {
        api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, drl_gl_buffer_of(packet->indices.buffer)->name);
        bound->indices = packet->indices.buffer;
    }
}

static void bind_resources(drl_gl *gl, const drl_gpu_packet *packet, uint32_t used_textures) {
    for (GLuint i = 0; i < DRL_GPU_TEXTURE_COUNT; i++) {
        const drl_gpu_texture *texture = &packet->textures[i];
        if (texture->image && (used_textures >> i & 1)) {
            bind_image(gl, i, texture->image, sampler_for(gl, texture));
        }
    }
    for (GLuint i = 0; i < DRL_PACKET_BUFFERS; i++) {
        const drl_gl_buffer *buffer = drl_gl_buffer_of(packet->buffers[i]);
        const GLuint unit = DRL_GL_FIRST_BUFFER_UNIT + i;
        if (gl->bindings.textures[unit] != buffer->texels && gl->native.api.VERSION_4_3) {
            gl->native.api.BindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffer->name);
        }
        bind_texture(gl, unit, GL_TEXTURE_BUFFER, buffer->texels, 0);
    }
    if (!are_same_slices(gl->bindings.uniforms, packet->uniforms)) {
        gl->bindings.uniforms = packet->uniforms;
        bind_uniforms(&gl->native.api, DRL_GL_DRAW_BLOCK, packet->uniforms);
    }
}

drl_result drl_gl_bind(drl_gl *gl, const drl_gpu_packet *packet, bool computes) {
    const GladGLContext *api = &gl->native.api;
    drl_gl_variant variant;
    DRL_TRY(drl_gl_variant_for(gl, (drl_gl_program *)packet->program, packet->variant, &variant));
    if (gl->bindings.program != variant.name) {
        gl->bindings.program = variant.name;
        api->UseProgram(variant.name);
    }
    bind_resources(gl, packet, variant.used_textures);
    if (packet->indirect.buffer) {
        api->BindBuffer(computes ? GL_DISPATCH_INDIRECT_BUFFER : GL_DRAW_INDIRECT_BUFFER,
                        drl_gl_buffer_of(packet->indirect.buffer)->name);
    }
    if (computes) {
        return DRL_OK;
    }
    if (packet->has_new_state || !gl->bindings.has_draw) {
        drl_gl_set_draw_state(api, &gl->bindings, packet);
    }
    bind_vertices(api, &gl->bindings, packet);
    gl->bindings.has_draw = true;
    return DRL_OK;
}
