#include "backends/opengl/images.h"

#include "backends/opengl/context.h"
#include "backends/opengl/errors.h"
#include "core/base/try.h"

/* glTexImage allocates a compressed level if it is given no pixels, of any plain type. */
#define BLOCKS(name)                                                                               \
    { GL_COMPRESSED_##name, GL_RGBA, GL_UNSIGNED_BYTE }

const drl_gl_format *drl_gl_format_of(drl_format format) {
    static const drl_gl_format formats[] = {
        [DRL_FORMAT_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
        [DRL_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        [DRL_FORMAT_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
        [DRL_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
        [DRL_FORMAT_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
        [DRL_FORMAT_DEPTH_STENCIL] = {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL,
                                      GL_FLOAT_32_UNSIGNED_INT_24_8_REV},
        [DRL_FORMAT_RG16F] = {GL_RG16F, GL_RG, GL_HALF_FLOAT},
        [DRL_FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
        [DRL_FORMAT_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
        [DRL_FORMAT_BC1] = BLOCKS(RGBA_S3TC_DXT1_EXT),
        [DRL_FORMAT_BC1_SRGB] = BLOCKS(SRGB_ALPHA_S3TC_DXT1_EXT),
        [DRL_FORMAT_BC1_OPAQUE] = BLOCKS(RGB_S3TC_DXT1_EXT),
        [DRL_FORMAT_BC1_OPAQUE_SRGB] = BLOCKS(SRGB_S3TC_DXT1_EXT),
        [DRL_FORMAT_BC2] = BLOCKS(RGBA_S3TC_DXT3_EXT),
        [DRL_FORMAT_BC2_SRGB] = BLOCKS(SRGB_ALPHA_S3TC_DXT3_EXT),
        [DRL_FORMAT_BC3] = BLOCKS(RGBA_S3TC_DXT5_EXT),
        [DRL_FORMAT_BC3_SRGB] = BLOCKS(SRGB_ALPHA_S3TC_DXT5_EXT),
        [DRL_FORMAT_BC4] = BLOCKS(RED_RGTC1),
        [DRL_FORMAT_BC5] = BLOCKS(RG_RGTC2),
        [DRL_FORMAT_BC6H] = BLOCKS(RGB_BPTC_UNSIGNED_FLOAT),
        [DRL_FORMAT_BC6H_SIGNED] = BLOCKS(RGB_BPTC_SIGNED_FLOAT),
        [DRL_FORMAT_BC7] = BLOCKS(RGBA_BPTC_UNORM),
        [DRL_FORMAT_BC7_SRGB] = BLOCKS(SRGB_ALPHA_BPTC_UNORM),
    };
    return &formats[format];
}

GLenum drl_gl_texture_type(const drl_gpu_image *image) {
    static const GLenum types[] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP};
    return image->is_multisampled ? GL_TEXTURE_2D_MULTISAMPLE : types[image->type];
}

/* Binds the texture to a spare unit, to leave packets' bindings alone. Returns the binding
 * target. */
static GLenum bind_for_editing(const GladGLContext *api, const drl_gpu_image *image) {
    const GLenum type = drl_gl_texture_type(image);
    api->ActiveTexture(GL_TEXTURE0 + DRL_GL_UPLOAD_UNIT);
    api->BindTexture(type, drl_gl_image_name(image));
    return type;
}

/* Returns the target for glTexImage2D and glTexSubImage2D: a cube face, or GL_TEXTURE_2D. */
static GLenum face_of(const drl_gpu_image *image, uint32_t layer) {
    return image->type == DRL_IMAGE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer : GL_TEXTURE_2D;
}

static void allocate_level(const GladGLContext *api, const drl_gpu_image *image, uint32_t level) {
    const drl_gl_format *format = drl_gl_format_of(image->format);
    const GLsizei width = (GLsizei)drl_level_size(image->width, level);
    const GLsizei height = (GLsizei)drl_level_size(image->height, level);
    if (image->type == DRL_IMAGE_ARRAY) {
        api->TexImage3D(GL_TEXTURE_2D_ARRAY, (GLint)level, (GLint)format->stored, width, height,
                        (GLsizei)image->layers, 0, format->channels, format->component, NULL);
        return;
    }
    for (uint32_t layer = 0; layer < image->layers; layer++) {
        api->TexImage2D(face_of(image, layer), (GLint)level, (GLint)format->stored, width, height,
                        0, format->channels, format->component, NULL);
    }
}

static void allocate_texture(const GladGLContext *api, drl_gl_image *image) {
    api->GenTextures(1, &image->name);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    const GLenum type = bind_for_editing(api, &image->base);
    if (image->base.is_multisampled) {
        api->TexImage2DMultisample(
            type, DRL_SAMPLE_COUNT, drl_gl_format_of(image->base.format)->stored,
            (GLsizei)image->base.width, (GLsizei)image->base.height, GL_TRUE);
        return;
    }
    for (uint32_t level = 0; level < image->base.levels; level++) {
        allocate_level(api, &image->base, level);
    }
    api->TexParameteri(type, GL_TEXTURE_MAX_LEVEL, (GLint)image->base.levels - 1);
    /* Storage images have no sampler, and the default filters make an integer one incomplete. */
    api->TexParameteri(type, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    api->TexParameteri(type, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (drl_format_is_grey(image->base.format)) {
        api->TexParameteriv(type, GL_TEXTURE_SWIZZLE_RGBA,
                            (const GLint[]){GL_RED, GL_RED, GL_RED, GL_ONE});
    }
}

/* OpenGL 3.3 promises four samples of a renderbuffer, but not of a texture. */
static void allocate_renderbuffer(const GladGLContext *api, drl_gl_image *image) {
    api->GenRenderbuffers(1, &image->name);
    api->BindRenderbuffer(GL_RENDERBUFFER, image->name);
    api->RenderbufferStorageMultisample(GL_RENDERBUFFER, DRL_SAMPLE_COUNT,
                                        drl_gl_format_of(image->base.format)->stored,
                                        (GLsizei)image->base.width, (GLsizei)image->base.height);
}

drl_result drl_gl_image_allocate(drl_gl *gl, drl_gpu_image *image) {
    DRL_TRY(drl_gl_creation_begin(gl));
    drl_gl_image *own = (drl_gl_image *)image;
    own->is_renderbuffer =
        image->is_multisampled && !(gl->device.capabilities & DRL_CAN_READ_SAMPLES);
    (own->is_renderbuffer ? allocate_renderbuffer : allocate_texture)(&gl->native.api, own);
    drl_gl_name(gl, own->is_renderbuffer ? GL_RENDERBUFFER : GL_TEXTURE, own->name, image->name);
    return drl_gl_creation_end(gl, "create it");
}

void drl_gl_image_destroy(drl_device *device, drl_gpu_image *image) {
    drl_gl *gl = drl_gl_of(device);
    const GladGLContext *api = &gl->native.api;
    const GLuint name = drl_gl_image_name(image);
    if (gl->is_loaded && name) {
        (drl_gl_is_renderbuffer(image) ? api->DeleteRenderbuffers : api->DeleteTextures)(1, &name);
        /* OpenGL may reuse the deleted name, so the cached bindings are no longer valid. */
        gl->bindings = (drl_gl_bindings){0};
    }
}

void drl_gl_image_show_levels(drl_gl *gl, const drl_gpu_image *image, drl_range levels) {
    const GladGLContext *api = &gl->native.api;
    const GLenum type = bind_for_editing(api, image);
    api->TexParameteri(type, GL_TEXTURE_BASE_LEVEL, (GLint)levels.first);
    api->TexParameteri(type, GL_TEXTURE_MAX_LEVEL, (GLint)(levels.first + levels.count - 1));
}

static void write_blocks(const GladGLContext *api, drl_gpu_target destination, drl_range rows,
                         const uint8_t *blocks) {
    const drl_gpu_image *image = destination.image;
    const GLenum format = drl_gl_format_of(image->format)->stored;
    const GLint level = (GLint)destination.level;
    const GLsizei width = (GLsizei)drl_level_size(image->width, destination.level);
    const GLsizei size = (GLsizei)drl_written_size(destination, rows);
    if (image->type == DRL_IMAGE_ARRAY) {
        api->CompressedTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, (GLint)destination.layer,
                                     width, (GLsizei)rows.count, 1, format, size, blocks);
    } else {
        api->CompressedTexSubImage2D(face_of(image, destination.layer), level, 0, 0, width,
                                     (GLsizei)rows.count, format, size, blocks);
    }
}

drl_result drl_gl_image_write(drl_device *device, drl_gpu_target destination, drl_range rows,
                              const uint8_t *pixels) {
    const GladGLContext *api = &drl_gl_of(device)->native.api;
    const drl_gpu_image *image = destination.image;
    const drl_gl_format *format = drl_gl_format_of(image->format);
    const GLint level = (GLint)destination.level;
    const GLsizei width = (GLsizei)drl_level_size(image->width, destination.level);
    bind_for_editing(api, image);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    api->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (drl_format_is_compressed(image->format)) {
        write_blocks(api, destination, rows, pixels);
    } else if (image->type == DRL_IMAGE_ARRAY) {
        api->TexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, (GLint)rows.first,
                           (GLint)destination.layer, width, (GLsizei)rows.count, 1,
                           format->channels, format->component, pixels);
    } else {
        api->TexSubImage2D(face_of(image, destination.layer), level, 0, (GLint)rows.first, width,
                           (GLsizei)rows.count, format->channels, format->component, pixels);
    }
    return DRL_OK;
}
