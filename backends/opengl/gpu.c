#include "backends/opengl/gpu.h"

#include "backends/opengl/bind.h"
#include "backends/opengl/buffers.h"
#include "backends/opengl/framebuffers.h"
#include "backends/opengl/images.h"
#include "backends/opengl/programs.h"
#include "core/base/try.h"

static drl_result image_create(drl_device *device, drl_gpu_image *image) {
    DRL_TRY(drl_gl_image_allocate(drl_gl_of(device), image));
    return image->is_target ? drl_gl_clear_image(drl_gl_of(device), image) : DRL_OK;
}

static drl_result draw(drl_device *device, const drl_gpu_packet *packet) {
    static const GLenum modes[] = {GL_TRIANGLES, GL_LINES, GL_POINTS};
    DRL_TRY(drl_gl_bind(drl_gl_of(device), packet, false));
    const GladGLContext *api = &drl_gl_of(device)->native.api;
    const GLenum mode = modes[packet->state.topology];
    const GLenum index_type = packet->has_short_indices ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    const size_t index_size = packet->has_short_indices ? sizeof(uint16_t) : sizeof(uint32_t);
    const drl_range range = packet->range;
    const GLsizei instances = (GLsizei)packet->instance_count;
    const void *commands = drl_gl_offset(packet->indirect.offset);
    const GLsizei draw_count = (GLsizei)packet->draw_count;
    const GLsizei stride = (GLsizei)packet->indirect_stride;
    if (packet->indirect.buffer && packet->indices.buffer) {
        api->MultiDrawElementsIndirect(mode, index_type, commands, draw_count, stride);
    } else if (packet->indirect.buffer) {
        api->MultiDrawArraysIndirect(mode, commands, draw_count, stride);
    } else if (packet->indices.buffer) {
        const size_t offset = packet->indices.offset + range.first * index_size;
        api->DrawElementsInstancedBaseVertex(mode, (GLsizei)range.count, index_type,
                                             drl_gl_offset(offset), instances, packet->base_vertex);
    } else {
        api->DrawArraysInstanced(mode, (GLint)range.first, (GLsizei)range.count, instances);
    }
    return DRL_OK;
}

static drl_result dispatch(drl_device *device, const drl_gpu_packet *packet) {
    DRL_TRY(drl_gl_bind(drl_gl_of(device), packet, true));
    const GladGLContext *api = &drl_gl_of(device)->native.api;
    if (packet->indirect.buffer) {
        api->DispatchComputeIndirect((GLintptr)packet->indirect.offset);
    } else {
        api->DispatchCompute(packet->groups[0], packet->groups[1], packet->groups[2]);
    }
    api->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                       GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
    return DRL_OK;
}

const drl_gpu_api drl_gl_gpu_api = {
    .size = sizeof(drl_gpu_api),
    .buffer_size = sizeof(drl_gl_buffer),
    .image_size = sizeof(drl_gl_image),
    .program_size = sizeof(drl_gl_program),
    .buffer_create = drl_gl_buffer_create,
    .buffer_destroy = drl_gl_buffer_destroy,
    .image_create = image_create,
    .image_destroy = drl_gl_image_destroy,
    .program_create = drl_gl_program_create,
    .program_destroy = drl_gl_program_destroy,
    .buffer_write = drl_gl_buffer_write,
    .image_write = drl_gl_image_write,
    .buffer_read = drl_gl_buffer_read,
    .draw = draw,
    .dispatch = dispatch,
    .copy_image = drl_gl_copy_image,
    .downsample = drl_gl_downsample,
    .read_image = drl_gl_read_image,
    .read_buffer = drl_gl_read_buffer,
};
