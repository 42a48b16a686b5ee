/* Binding all that a packet names, and the copies of meshes. */
#include "backends/opengl/state.h"

static drl_result replace_mesh_buffer(drl_device *device, drl_mesh_copy *copy, size_t size) {
    drl_gl *gl = drl_gl_of(device);
    drl_gl_mesh *mesh = (drl_gl_mesh *)copy;
    drl_gl_buffer made;
    DRL_TRY(drl_gl_buffer_create(gl, size, GL_STATIC_DRAW, &made));
    gl->native.api.DeleteBuffers(1, &mesh->buffer);
    mesh->buffer = made.name;
    return DRL_OK;
}

static drl_result write_mesh(drl_device *device, drl_mesh_copy *copy, size_t offset,
                             const void *bytes, size_t size) {
    drl_gl_buffer_write(drl_gl_of(device), ((drl_gl_mesh *)copy)->buffer, offset, bytes, size);
    return DRL_OK;
}

void drl_gl_meshes_sweep(drl_gl *gl) {
    for (uint32_t i = 0; i < gl->meshes.count; i++) {
        drl_gl_mesh *mesh = &gl->meshes.items[i];
        if (mesh->copy.mesh.generation && !drl_mesh_get(gl->desc.assets, mesh->copy.mesh)) {
            gl->native.api.DeleteBuffers(1, &mesh->buffer);
            DRL_ARRAY_FREE(&mesh->copy.parts);
            *mesh = (drl_gl_mesh){0};
        }
    }
}

/* A `buffer` of 0 means that the stream is absent. */
static void bind_stream(const GladGLContext *api, drl_stream stream, GLuint buffer, size_t offset) {
    const drl_stream_format *format = drl_stream_format_of(stream);
    if (!buffer) {
        api->DisableVertexAttribArray(stream);
        api->VertexAttrib4fv(stream, format->absent);
        return;
    }
    api->EnableVertexAttribArray(stream);
    api->BindBuffer(GL_ARRAY_BUFFER, buffer);
    api->VertexAttribPointer(stream, (GLint)format->width, GL_FLOAT, GL_FALSE, 0,
                             drl_gl_offset(offset));
}

static drl_result bind_mesh(drl_gl *gl, const drl_packet *packet, size_t *index_offset) {
    static const drl_mesh_writer writer = {replace_mesh_buffer, write_mesh};
    if (!DRL_ARRAY_EXTEND(&gl->meshes, packet->mesh.index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_gl_mesh *mesh = &gl->meshes.items[packet->mesh.index];
    DRL_TRY(drl_mesh_copy_update(&mesh->copy, &gl->device, gl->desc.assets, packet->mesh, &writer));
    const drl_part_layout *layout = &mesh->copy.parts.items[packet->part];
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        const size_t offset = layout->streams[stream];
        bind_stream(&gl->native.api, stream, offset == DRL_ABSENT ? 0 : mesh->buffer, offset);
    }
    gl->native.api.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffer);
    *index_offset = layout->indices;
    return DRL_OK;
}

static GLuint name_of(const drl_gl *gl, drl_buffer buffer) {
    return buffer.generation ? gl->buffers.items[buffer.index].name : 0;
}

static drl_result bind_vertices(drl_gl *gl, const drl_packet *packet, size_t *index_offset) {
    const GladGLContext *api = &gl->native.api;
    if (packet->items.buffer.generation) {
        api->EnableVertexAttribArray(DRL_ITEM_LOCATION);
        api->BindBuffer(GL_ARRAY_BUFFER, name_of(gl, packet->items.buffer));
        api->VertexAttribIPointer(DRL_ITEM_LOCATION, 1, GL_UNSIGNED_INT, 0,
                                  drl_gl_offset(packet->items.offset));
    } else {
        api->DisableVertexAttribArray(DRL_ITEM_LOCATION);
        api->VertexAttribI4ui(DRL_ITEM_LOCATION, 0, 0, 0, 0);
    }
    if (packet->mesh.generation) {
        return bind_mesh(gl, packet, index_offset);
    }
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        const drl_slice slice = packet->streams[stream];
        bind_stream(api, stream, name_of(gl, slice.buffer), slice.offset);
    }
    if (packet->indices.buffer.generation) {
        api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, name_of(gl, packet->indices.buffer));
        *index_offset = packet->indices.offset;
    }
    return DRL_OK;
}

static drl_result bind_inputs(drl_gl *gl, const drl_packet *packet) {
    for (GLuint i = 0; i < DRL_PACKET_TEXTURES; i++) {
        GLuint name = 0;
        DRL_TRY(drl_gl_texture_for(gl, packet->textures[i].texture, &name));
        drl_gl_bind_texture(gl, i, GL_TEXTURE_2D, name,
                            drl_gl_sampler_for(gl, &packet->textures[i].sampler));
    }
    for (GLuint i = 0; i < DRL_PACKET_BUFFERS; i++) {
        const drl_buffer handle = packet->buffers[i];
        const drl_gl_buffer buffer =
            handle.generation ? gl->buffers.items[handle.index] : gl->zeros;
        const GLuint unit = DRL_GL_FIRST_BUFFER_UNIT + i;
        if (gl->bindings.textures[unit] != buffer.texels && gl->native.api.VERSION_4_3) {
            gl->native.api.BindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffer.name);
        }
        drl_gl_bind_texture(gl, unit, GL_TEXTURE_BUFFER, buffer.texels, 0);
    }
    drl_slice uniforms;
    DRL_TRY(drl_gl_stream(gl, packet->uniforms, packet->uniform_size, &uniforms));
    drl_gl_bind_uniforms(gl, DRL_GL_DRAW_BLOCK, uniforms);
    return DRL_OK;
}

static void set_state(const GladGLContext *api, const drl_draw_state *state) {
    (state->cull == DRL_CULL_BACK ? api->Enable : api->Disable)(GL_CULL_FACE);
    (state->depth != DRL_DEPTH_IGNORE ? api->Enable : api->Disable)(GL_DEPTH_TEST);
    (state->blends ? api->Enable : api->Disable)(GL_BLEND);
    api->DepthMask(state->depth == DRL_DEPTH_TEST_AND_WRITE);
    /* The picture is drawn upside down, as OpenGL sees it. */
    api->FrontFace(state->is_clockwise ? GL_CCW : GL_CW);
}

drl_result drl_gl_bind(drl_gl *gl, const drl_packet *packet, size_t *index_offset) {
    GLuint program = 0;
    *index_offset = DRL_ABSENT;
    DRL_TRY(drl_gl_variant_for(gl, &gl->programs.items[packet->program.index], packet->variant,
                               &program));
    if (gl->bindings.program != program) {
        gl->bindings.program = program;
        gl->native.api.UseProgram(program);
    }
    DRL_TRY(bind_inputs(gl, packet));
    if (gl->checks.pass.type == DRL_PASS_COMPUTE) {
        return DRL_OK;
    }
    set_state(&gl->native.api, &packet->state);
    return bind_vertices(gl, packet, index_offset);
}
