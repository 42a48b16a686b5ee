/* The frame graph. In each frame, features declare passes over named images and buffers. The passes
 * run in that order; the graph drops those whose results nothing uses, shares memory between
 * images, and places the barriers. The standard passes are features too:
 *
 *     DRL_BEFORE_CAMERAS   "light_probes", "local_shadows", "light_probes.capture"
 *     DRL_BEFORE_OPAQUE    "occlusion_culling", "shadows", "ambient_occlusion",
 *                          "light_probes.highlights"
 *     DRL_AT_OPAQUE        "opaque"
 *     DRL_AFTER_OPAQUE     "light_probes.background"
 *     DRL_AT_TRANSPARENT   "transmission", "glass_behind_glass", "transparent"
 *     DRL_AT_EFFECTS       "bloom", "tone_mapping", "fxaa"
 *     DRL_AT_OUTPUT        "output"
 *     DRL_AT_OVERLAY       "overlay"
 *     DRL_AFTER_CAMERAS    "picture_overlay"
 *
 * Occlusion culling, light probes, ambient occlusion and the three effects come from
 * drl_builtins_add.
 *
 * The drl_graph calls are for a feature's `build`. They need no checks: after a mistake they do
 * nothing, and the frame fails with a message that names the feature and the pass. */
#ifndef DRAWLANE_GRAPH_H
#define DRAWLANE_GRAPH_H

#include <drawlane/pathway.h>

DRL_BEGIN_API

typedef struct drl_graph drl_graph;

/* DRL_BEFORE_CAMERAS and DRL_AFTER_CAMERAS run once in a frame. The others run for each camera. */
typedef enum drl_feature_stage {
    DRL_BEFORE_CAMERAS = 1,
    DRL_BEFORE_OPAQUE,
    DRL_AT_OPAQUE,
    DRL_AFTER_OPAQUE,
    DRL_AT_TRANSPARENT,
    DRL_AFTER_TRANSPARENT,
    DRL_AT_EFFECTS, /* while a feature here is enabled, "color" is RGBA16F, and may have MSAA */
    DRL_AT_OUTPUT,
    DRL_AT_OVERLAY,
    DRL_AFTER_CAMERAS,
} drl_feature_stage;

/* The strings are copied. Outside the cameras' stages, `view` has only its rectangle and its
 * layers. Before the cameras, those are the layers that any camera sees. */
typedef struct drl_feature_desc {
    size_t size; /* sizeof(drl_feature_desc); zero means the same */
    const char *name;
    drl_feature_stage stage;
    int32_t order; /* higher runs later in the stage; equals run in the order of adding */
    void (*build)(drl_graph *graph, const drl_view *view, void *user);
    void *user;

    /* The rest are optional. */
    drl_capabilities needs; /* a device that lacks any of these leaves the feature out */
    /* The feature runs only while the pathway of this name is chosen. `|` separates alternatives.
     */
    const char *pathway;
    /* Called for each camera, before any feature builds for that camera. False skips the
     * feature. */
    bool (*is_enabled)(const drl_view *view, void *user);
    size_t state_size;  /* the size of drl_graph_state, in bytes */
    bool needs_stencil; /* makes the camera's "depth" DRL_FORMAT_DEPTH_STENCIL */
    /* Called when the feature is removed or replaced, or its viewport is destroyed. Not called if
     * adding the feature failed. */
    void (*destroy)(void *user);
    /* On a device that lacks any of `needs`, the frame fails and says what is missing. */
    bool is_required;
    /* The feature is part of drawing the world, so it also runs in drl_graph_draw_view. */
    bool runs_in_secondary_views;
} drl_feature_desc;

/* Features may be added, removed and replaced between any two frames. */
drl_result drl_feature_add(drl_viewport *viewport, const drl_feature_desc *desc);
drl_result drl_feature_remove(drl_viewport *viewport, const char *name);

/* Takes the place of the feature with the same name, and keeps that feature's stage and order. */
drl_result drl_feature_replace(drl_viewport *viewport, const drl_feature_desc *desc);

/* Lists the features in their order: call it with 0, 1, 2 and so on, until it returns NULL. */
const char *drl_feature_at(const drl_viewport *viewport, uint32_t index);

/* Writes the last frame's passes and images, for Graphviz. Dropped passes are dashed. */
drl_result drl_viewport_dump_graph(const drl_viewport *viewport, const char *path);

/* Handles to images, buffers and draw lists are valid for one frame. An `id` of 0 is none. */
typedef struct drl_image {
    uint32_t id;
    uint32_t frame;           /* private */
    uint32_t level_plus_one;  /* private */
    uint32_t layer;           /* private */
    const char *unknown_name; /* private */
} drl_image;

typedef struct drl_graph_buffer {
    uint32_t id;
    uint32_t frame;           /* private */
    const char *unknown_name; /* private */
} drl_graph_buffer;

typedef struct drl_draw_list {
    uint32_t id;
    uint32_t frame; /* private */
} drl_draw_list;

/* The `levels` of an image that has all its mipmaps. */
#define DRL_ALL_LEVELS UINT32_MAX

typedef struct drl_image_desc {
    const char *name; /* drl_graph_find returns this image for the name from now on */
    drl_format format;
    /* With no size, the image is camera-sized: it is as large as the camera's whole target, times
     * `scale`, and passes use the part that the camera's rectangle covers. */
    uint32_t width;
    uint32_t height;
    float scale; /* 1 */
    drl_image_type type;
    uint32_t layers; /* of an array: 1 */
    uint32_t levels; /* 1 */
    bool is_multisampled;
    /* The first pass of a frame to draw into a level or a layer clears it: to this colour, to its
     * `r` for an integer format, or to the farthest depth. A compute pass does not clear, so it
     * finds undefined contents. */
    drl_color clear_color;
    /* The image is not cleared, and keeps its pixels for as long as this feature declares it for
     * this camera in every frame. It starts as zeros, or at the farthest depth: see
     * drl_graph_is_new. */
    bool is_kept;
} drl_image_desc;

drl_image drl_graph_image(drl_graph *graph, const drl_image_desc *desc);

/* Returns the last image that was given that name, or none. Each camera starts with three:
 * "output", its part of the picture or of its target texture, and the scene's "color" and "depth".
 * Without effects, "color" is the same image as "output". After the cameras, "color" and "output"
 * are the whole picture. Giving a pass the result of a failed search is a mistake, so test its `id`
 * if the image is optional. */
drl_image drl_graph_find(drl_graph *graph, const char *name);

/* Gives an image a further name, as when a result is to be the "color" of later features. */
void drl_graph_name(drl_graph *graph, drl_image image, const char *name);

/* Imports a texture asset, for passes to read or write. Sprites and materials show the written
 * pixels, until the asset is changed or the device is replaced. */
drl_image drl_graph_texture(drl_graph *graph, drl_texture texture);

/* Returns the image's descriptor, with its actual size, layers and levels filled in. */
drl_image_desc drl_graph_describe(drl_graph *graph, drl_image image);

/* Whether a kept image has lost its pixels, or never had any: in its first frame, after a resize,
 * and on a new device. */
bool drl_graph_is_new(drl_graph *graph, drl_image image);

/* Select one mipmap level, or one layer or cube face, of an image. By default a pass draws into
 * level 0 of layer 0. It always reads all layers. It can read one level while it writes another. */
drl_image drl_image_level(drl_image image, uint32_t level);
drl_image drl_image_layer(drl_image image, uint32_t layer);

/* Fills an image's other levels from its first. */
void drl_graph_mipmaps(drl_graph *graph, drl_image image);

typedef struct drl_graph_buffer_desc {
    const char *name;
    size_t size;
    /* Optional initial contents, `size` bytes, which are copied. A kept buffer gets them only when
     * it is new, and any other buffer in every frame. Without them, a kept buffer starts as zeros,
     * and any other is undefined. */
    const void *bytes;
    bool is_kept; /* as for images */
} drl_graph_buffer_desc;

drl_graph_buffer drl_graph_add_buffer(drl_graph *graph, const drl_graph_buffer_desc *desc);

/* The last buffer that was given that name, or none. */
drl_graph_buffer drl_graph_find_buffer(drl_graph *graph, const char *name);

/* Selects drawables by the blend of their own materials, even if the list replaces those. */
typedef enum drl_draw_filter {
    DRL_DRAW_ALL,
    DRL_DRAW_OPAQUE,       /* cutouts too */
    DRL_DRAW_TRANSPARENT,  /* all others, which are of the next two sorts */
    DRL_DRAW_TRANSMISSIVE, /* with a material that has `transmission`, whatever its blend */
    DRL_DRAW_BLENDED,
} drl_draw_filter;

typedef enum drl_draw_sort {
    DRL_SORT_BY_BLEND, /* opaque batches by their state, then transparent items back to front */
    DRL_SORT_BACK_TO_FRONT,
    DRL_SORT_FRONT_TO_BACK,
} drl_draw_sort;

/* A zeroed descriptor lists everything that the camera sees. */
typedef struct drl_draw_list_desc {
    /* Optional: another view or placement than the camera's, as for a reflection. Passes that draw
     * such a list get no shadows from the sun, unlike those of drl_graph_draw_view. */
    const drl_view *view;
    const drl_affine *placement; /* its scale is ignored, but it may mirror */
    drl_size size; /* in pixels, for the aspect ratio; by default that of the camera's target */

    drl_layers layers; /* in place of the view's own */
    drl_draw_filter filter;
    drl_draw_sort sort;
    /* Replaces every drawable's material, but not its tint: see `takes_materials` in pathway.h. */
    drl_material material;

    /* Lists the screen-space drawables, in their order, in place of those in the world. After the
     * cameras, it lists the drawables whose look has `is_over_cameras`. */
    bool is_on_screen;

    /* For shadow maps. The list has only opaque drawables that cast shadows. `volume`, which is
     * optional, is a view-projection matrix that culls in place of the view's, with no near plane.
     */
    bool only_casters;
    const mat4s *volume;
    vec3s to_light;         /* see drl_graph_reach */
    drl_entity excluded[2]; /* optional: entities whose drawables are left out, such as a bulb's */

    /* Optional, for a reflection: (normal, distance) of a plane that takes the place of the near
     * plane. Only points with dot(normal, point) + distance > 0 are drawn, and the eye must not be
     * one. drl_depth_to_distance does not hold for such a list's depths. */
    const float *clip_plane;
} drl_draw_list_desc;

/* Culls now, with the material's `bounds_margin`. Lists that differ only in their filter, or in
 * materials of equal margins, share that work. */
drl_draw_list drl_graph_draw_list(drl_graph *graph, const drl_draw_list_desc *desc);

/* True if culling found nothing for the list, so that a feature can skip its work. */
bool drl_graph_list_is_empty(drl_graph *graph, drl_draw_list list);

/* Returns how far the list's casters extend from the world's origin along its `to_light`, or
 * -INFINITY if it has no casters. */
float drl_graph_reach(drl_graph *graph, drl_draw_list list);

/* Returns the least Y that the bounds of the list's drawables reach, or INFINITY if it has none.
 * The opaque parts that the feature's own `pathway` draws do not count. */
float drl_graph_min_y(drl_graph *graph, drl_draw_list list);

/* For a feature that keeps a shadow map between frames: whether a shadow caster that touches
 * `bounds` has come, gone, moved or changed since the last frame. Changes are tracked only while
 * some feature asks in every frame, so the first answer is true. */
bool drl_graph_casters_changed(drl_graph *graph, drl_sphere bounds);

/* The same for a kept picture, such as a light probe's. It also counts meshes that cast no shadow,
 * and any drl_material_set of a mesh's material. */
bool drl_graph_meshes_changed(drl_graph *graph, drl_sphere bounds);

/* Whether one of the list's casters may change with no change to its entity: its shader reads the
 * time, or its pathway does not draw with materials. */
bool drl_graph_is_animated(drl_graph *graph, drl_draw_list list);

/* Another view of the world, for a mirror or a light probe. The members are a draw list's. */
typedef struct drl_secondary_view {
    const drl_view *view;
    const drl_affine *placement;
    drl_size size;
    const float *clip_plane;
} drl_secondary_view;

/* Draws the world with shadows, by the features up to DRL_AFTER_TRANSPARENT that have
 * `runs_in_secondary_views`. Returns an RGBA16F image of it. */
drl_image drl_graph_draw_view(drl_graph *graph, const drl_secondary_view *desc);

/* The placement of a list that draws one layer of a cube image, with a square size and a field of
 * view of 90 degrees. */
drl_affine drl_cube_face_placement(vec3s position, uint32_t face);

typedef struct drl_pass_context {
    drl_device *device;
    const drl_pass *pass;
    /* The packet that the pass would submit or dispatch if it had no `run`. The graph's buffers are
     * already resolved to device buffers. */
    const drl_packet *packet;
} drl_pass_context;

/* A pass with no colour or depth target is a compute pass. Everything that the descriptor points to
 * is copied, except `code`, which must last as long as the feature. */
typedef struct drl_graph_pass_desc {
    const char *name;

    drl_image colors[DRL_PASS_COLOR_TARGETS]; /* drl_output, then DRL_OUTPUT(1) and on */
    drl_image depth;
    bool clears;         /* clears the targets even if they have been drawn into */
    drl_pixel_rect rect; /* the viewport; by default the camera's part, or else all */

    /* DRL_INPUT(0) and on in shaders, filtered and clamped; the first is also drl_pass_color. The
     * pass gets a copy of an image that it also writes, or that is multisampled. */
    drl_image reads[DRL_PASS_INPUTS];
    drl_image storage_images[DRL_PASS_STORAGE_IMAGES]; /* DRL_IMAGE(0) and on, for compute */
    drl_graph_buffer buffers[DRL_PACKET_BUFFERS];      /* drl_buffer0 or DRL_STORAGE(0), and on */
    bool writes_buffers[DRL_PACKET_BUFFERS];           /* for compute */

    /* The pass draws the list, if it has one, and then runs the code, if it has any. */
    drl_draw_list draws;
    const drl_pass_uniforms *pass_uniforms; /* replace the camera's or the list's */
    /* Optional, for depth peeling: depths of the targets' size. Where that image has a surface,
     * drl_write_color keeps only the fragments behind it. The pass gets no ambient occlusion.
     */
    drl_image behind;

    /* A compute shader, or a program that draws three vertices: see full_screen.glsl. */
    const drl_program_code *code;
    uint32_t variant;     /* for `code`: the sixteen bits of DRL_VARIANT from DRL_VARIANT_OWN up */
    const void *uniforms; /* the DRL_DRAW_BLOCK of `code` */
    uint32_t uniform_size;
    drl_sampled_texture textures[DRL_PACKET_TEXTURES];
    bool blends;
    drl_blend_mode blend_mode;
    bool is_lit;        /* `code` may call lighting.glsl, as a list's shaders may */
    uint32_t groups[3]; /* of a compute shader; Y and Z are 1 by default */
    /* In place of `groups`: three uint32_t counts at the start of this buffer. With `run`, it may
     * hold draw commands. */
    drl_graph_buffer indirect;

    /* Promises that `code` only copies reads[0], pixel for pixel. The graph may then drop this
     * pass, and make the previous pass draw straight into this pass's target. */
    bool is_copy;

    /* Optional: submits its own packets, in place of the pass's single packet. A pass that has
     * `run` and declares no writes is never dropped. With single-sampled colours and a multisampled
     * depth, `run` may be called a second time, with that depth as the only target. */
    drl_result (*run)(const drl_pass_context *context, void *user);
    void *user;
} drl_graph_pass_desc;

void drl_graph_pass(drl_graph *graph, const drl_graph_pass_desc *desc);

/* Adds a full-screen pass whose result becomes "color". The old "color" is its first read, so leave
 * `reads[0]` and the targets empty. Code that does not compile leaves the picture as it was. */
void drl_graph_effect(drl_graph *graph, const drl_graph_pass_desc *desc);

/* Receives the bytes, which are valid during the call. An image's rows run from the top, with no
 * padding. */
typedef void drl_read_back_hook(const void *bytes, size_t size, void *user);

typedef struct drl_read_back_desc {
    drl_image image;         /* must not have a depth format */
    drl_pixel_rect rect;     /* from the image's top left; by default the camera's part, or all */
    drl_graph_buffer buffer; /* in place of an image */
    drl_read_back_hook *on_done;
    void *user;
} drl_read_back_desc;

/* Copies to the CPU, with no wait. `on_done` is called at the end of drl_viewport_draw,
 * two frames later, unless the feature or the device has gone by then. It is part of the frame, so
 * it cannot add or remove features. */
void drl_graph_read_back(drl_graph *graph, const drl_read_back_desc *desc);

/* The feature's `state_size` bytes for this camera. They start as zeros, and last for as long as
 * the feature runs for the camera in every frame. */
void *drl_graph_state(drl_graph *graph);

/* Returns the current camera's entity, or none outside the cameras' stages. */
drl_entity drl_graph_camera(const drl_graph *graph);

/* Whether this is the frame of drl_viewport_prepare. A feature that runs only now and then should
 * run in that one, so that its shaders are compiled. */
bool drl_graph_is_preparing(const drl_graph *graph);

const drl_device *drl_graph_device(const drl_graph *graph);

/* Returns the context of the feature's `pathway`, or NULL. During `build`, use only its `state` and
 * `user`. */
const drl_pathway_context *drl_graph_pathway(const drl_graph *graph);

/* The camera's uniforms. A change holds for the passes that are declared after it. */
drl_pass_uniforms *drl_graph_uniforms(drl_graph *graph);

/* One of the frame's lights. */
typedef struct drl_light_info {
    const drl_light *light;
    const drl_affine *placement; /* its entity's world matrix */
    drl_entity entity;
    drl_entity parent;
    drl_sphere bounds; /* around all that it lights, so the radius may be INFINITY */
    float range;       /* of a point or spot light: its own, or else where it becomes too faint */
    uint64_t revision; /* a hash that changes whenever the light is edited or moves */
} drl_light_info;

/* Lists the frame's lights: call it with 0, 1, 2 and so on, until it returns NULL. The first
 * directional light that has a shadow distance is light 0 of the uniforms. */
const drl_light_info *drl_graph_light(const drl_graph *graph, uint32_t index);

/* The largest share of a camera's height that the sphere spans, or 0 if no camera sees it. A sphere
 * that is far to the side counts as smaller. */
float drl_graph_screen_size(const drl_graph *graph, drl_sphere bounds);

/* Where a point or spot light's shadow lies in DRL_LIGHTING_LOCAL_SHADOWS. A light probe has only a
 * `layer`, of DRL_LIGHTING_PROBES. */
typedef struct drl_light_map {
    uint32_t layer;
    /* A square. A cube has six, in two rows of three from this one, which are drawn from
     * drl_cube_face_placement. */
    drl_pixel_rect tile;
    bool is_cube;
    drl_affine placement; /* of the map's perspective view. A cube's must not be rotated. */
    float half_extent;    /* the tangent of half the view's angle */
    float near_plane;
    float far_plane;
} drl_light_map;

/* Gives the light at `index` its map for this frame. Call it before the cameras. */
void drl_graph_set_light_map(drl_graph *graph, uint32_t index, const drl_light_map *map);

/* The images that lighting.glsl reads, by their names in shaders. */
typedef enum drl_lighting_image {
    /* drl_pass_depth: an array of depths, which the `shadow_` members of the uniforms describe. */
    DRL_LIGHTING_SUN_SHADOWS,
    /* drl_pass_local_shadows: an array of depths, with the maps of point and spot lights. */
    DRL_LIGHTING_LOCAL_SHADOWS,
    /* drl_pass_probes: an array of colours, with a layer for each light probe. */
    DRL_LIGHTING_PROBES,
    /* drl_pass_occlusion: camera-sized. Its red multiplies the indirect light of opaque surfaces.
     * Its green is 0, or the distance ahead, by which each surface at an MSAA edge finds its own.
     */
    DRL_LIGHTING_AMBIENT_OCCLUSION,
    /* drl_pass_background: camera-sized. It is what transmissive surfaces show. Rough ones read its
     * mipmaps, so it needs them all. */
    DRL_LIGHTING_BACKGROUND,
    DRL_LIGHTING_IMAGE_COUNT,
} drl_lighting_image;

/* Gives an image to the camera's later lit passes or, before the cameras, to those of all cameras.
 * A list with a view of its own gets only the local shadows and the probes. */
void drl_graph_set_lighting_image(drl_graph *graph, drl_lighting_image role, drl_image image);

DRL_END_API

#endif
