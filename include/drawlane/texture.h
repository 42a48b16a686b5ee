/* Images. Rows run from the top, and UV (0, 0) is the top left corner. */
#ifndef DRAWLANE_TEXTURE_H
#define DRAWLANE_TEXTURE_H

#include <drawlane/assets.h>
#include <drawlane/color.h>

DRL_BEGIN_API

typedef struct drl_texture {
    uint32_t index;
    uint32_t generation;
} drl_texture;

typedef enum drl_format {
    DRL_FORMAT_SRGBA8,  /* colours: sRGB, with linear alpha that is not premultiplied */
    DRL_FORMAT_RGBA8,   /* data, such as normals */
    DRL_FORMAT_R8,      /* one channel of data; shaders read (r, r, r, 1) */
    DRL_FORMAT_RGBA16F, /* linear light of high range, as four 16-bit floats */
    /* The next five are only for the images of a frame graph. */
    DRL_FORMAT_DEPTH,
    DRL_FORMAT_DEPTH_STENCIL,
    DRL_FORMAT_RG16F,
    DRL_FORMAT_R32F,  /* neither filtered nor blended */
    DRL_FORMAT_R32UI, /* whole numbers, such as ids; neither filtered nor blended */
    /* The rest are only for textures, and are compressed in blocks of 4 by 4 texels. */
    DRL_FORMAT_BC1, /* DXT1: a texel is opaque, or transparent black */
    DRL_FORMAT_BC1_SRGB,
    DRL_FORMAT_BC1_OPAQUE, /* the same blocks, with opaque black */
    DRL_FORMAT_BC1_OPAQUE_SRGB,
    DRL_FORMAT_BC2, /* DXT3 */
    DRL_FORMAT_BC2_SRGB,
    DRL_FORMAT_BC3, /* DXT5 */
    DRL_FORMAT_BC3_SRGB,
    DRL_FORMAT_BC4,  /* shaders read (r, r, r, 1) */
    DRL_FORMAT_BC5,  /* shaders read (r, g, 0, 1); a material's normal map works out its Z */
    DRL_FORMAT_BC6H, /* linear light of high range */
    DRL_FORMAT_BC6H_SIGNED,
    DRL_FORMAT_BC7,
    DRL_FORMAT_BC7_SRGB,
} drl_format;

typedef enum drl_image_type {
    DRL_IMAGE_2D,
    DRL_IMAGE_ARRAY,   /* layers of one size */
    DRL_IMAGE_CUBE,    /* six square layers: +X, -X, +Y, -Y, +Z and -Z */
    DRL_IMAGE_SAMPLES, /* only for a shader's sampler2DMS input: a multisampled image, unresolved */
} drl_image_type;

typedef enum drl_filter {
    DRL_FILTER_LINEAR,
    DRL_FILTER_NEAREST,
} drl_filter;

typedef enum drl_mip_filter {
    DRL_MIP_LINEAR,
    DRL_MIP_NEAREST,
    DRL_MIP_NONE,
} drl_mip_filter;

typedef enum drl_wrap {
    DRL_WRAP_REPEAT,
    DRL_WRAP_CLAMP,
    DRL_WRAP_MIRROR,
} drl_wrap;

/* How a texture that has alpha is filtered. One that was drawn into, that `is_premultiplied` or
 * that is compressed reads as it is stored. */
typedef enum drl_alpha_mode {
    /* Straight, but for a drawable's colour that is blended or cut out. That has no fringes, and
     * keeps its coverage at a distance. */
    DRL_ALPHA_AUTOMATIC,
    DRL_ALPHA_STRAIGHT,      /* each channel alone, so the colours of transparent texels count */
    DRL_ALPHA_PREMULTIPLIED, /* shaders read colours times alpha */
} drl_alpha_mode;

/* How a texture is read. Zeroed, it is trilinear and repeats. A trilinear sampler also has its
 * camera's `anisotropy`. */
typedef struct drl_sampler {
    drl_filter magnify;
    drl_filter minify;
    drl_mip_filter mip;
    drl_wrap wrap_u;
    drl_wrap wrap_v;
    drl_alpha_mode alpha;
} drl_sampler;

typedef struct drl_sampled_texture {
    drl_texture texture; /* none reads as white */
    drl_sampler sampler;
} drl_sampled_texture;

enum {
    DRL_TEXTURE_MAX_SIZE = 16384,
    DRL_TEXTURE_MAX_LEVELS = 15,
    DRL_TEXTURE_MAX_LAYERS = 256,
    DRL_MAX_ANISOTROPY = 16,
};

typedef struct drl_texture_desc {
    uint32_t width;
    uint32_t height;
    drl_format format;
    const uint8_t *pixels; /* rows with no padding, which are copied; NULL for all zeros */
    bool no_mipmaps;
    /* Arrays and cubes are for a packet's `array_texture` and `cube_texture`, and for the frame
     * graph. Their rows run on from one layer into the next. */
    drl_image_type type;
    uint32_t layers; /* of an array: 1 */
    /* If not 0, `pixels` holds this many levels, largest first and each with all its layers, and no
     * mipmaps are made. None are ever made for a compressed format. */
    uint32_t level_count;
    bool is_premultiplied; /* the colours in `pixels` are already multiplied by alpha */
} drl_texture_desc;

/* The bytes of one layer of one level, in whole blocks if the format is compressed. It is 0 for a
 * format that no texture can have. */
size_t drl_texture_layer_size(drl_format format, uint32_t width, uint32_t height);

/* Each side is from 1 to DRL_TEXTURE_MAX_SIZE. */
drl_texture drl_texture_create(drl_assets *assets, const drl_texture_desc *desc);

/* Reads a colour image (PNG, JPEG, WebP, TGA, BMP, GIF, PSD, PIC, PNM or Radiance), and makes its
 * mipmaps. A JPEG is turned upright by its EXIF orientation. A DDS or KTX2 file keeps its own
 * compression, mipmaps and layers. */
drl_texture drl_texture_load(drl_assets *assets, const char *path);

/* DRL_FORMAT_SRGBA8 for colours, or DRL_FORMAT_RGBA8 for data, such as a normal map. A Radiance
 * file gives DRL_FORMAT_RGBA16F for either, and a compressed file its sRGB or its linear format. */
drl_texture drl_texture_load_as(drl_assets *assets, const char *path, drl_format format);
drl_texture drl_texture_load_memory(drl_assets *assets, const void *bytes, size_t size,
                                    drl_format format);

/* Reads its file again, at whatever size that now has. On failure it is as it was. */
drl_result drl_texture_reload(drl_assets *assets, drl_texture texture);

/* The absolute path of its file, until it is freed. NULL if it has none, or is stale. */
const char *drl_texture_path(const drl_assets *assets, drl_texture texture);

/* Replaces whole rows, and brings the mipmaps up to date. A compressed texture is refused. */
drl_result drl_texture_write(drl_assets *assets, drl_texture texture, drl_range rows,
                             const uint8_t *pixels);

/* Undoes one create or load. */
drl_result drl_texture_release(drl_assets *assets, drl_texture texture);

typedef struct drl_texture_level {
    uint32_t width;
    uint32_t height;
    const uint8_t *pixels;
} drl_texture_level;

typedef struct drl_texture_data {
    drl_format format;
    uint32_t pixel_size; /* bytes; 0 if compressed, when a level's `pixels` are rows of blocks */
    uint32_t level_count;
    drl_texture_level levels[DRL_TEXTURE_MAX_LEVELS];
    uint32_t revision; /* starts at 1, and rises with each change */
    drl_image_type type;
    uint32_t layers; /* a level's `height` is that of one layer, and its `pixels` hold them all */
    bool is_premultiplied;
} drl_texture_data;

/* NULL, with no failure recorded, for none or a stale handle. Valid until the texture is changed or
 * freed. */
const drl_texture_data *drl_texture_get(const drl_assets *assets, drl_texture texture);

/* Decodes one texel of any format, to linear light. Rows run on from one layer into the next.
 * Returns zeros for a texel that the texture lacks. */
drl_color drl_texture_texel(const drl_texture_data *data, uint32_t level, uint32_t x, uint32_t y);

/* The rows of a level that a copy made at `revision` lacks: all of them if that was long ago. */
drl_range drl_texture_changes(const drl_assets *assets, drl_texture texture, uint32_t level,
                              uint32_t revision);

/* Saves DRL_FORMAT_SRGBA8 pixels, rows from the top, as a PNG file. */
drl_result drl_png_save(const char *path, uint32_t width, uint32_t height, const uint8_t *pixels);

DRL_END_API

#endif
