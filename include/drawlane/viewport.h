/* A viewport draws a world. It keeps a small copy of each drawable, called a proxy, and updates
 * only the proxies that change. It culls, sorts and batches them for each camera. Use it from one
 * thread. */
#ifndef DRAWLANE_VIEWPORT_H
#define DRAWLANE_VIEWPORT_H

#include <drawlane/backend.h>
#include <drawlane/ecs.h>
#include <drawlane/visibility.h>

DRL_BEGIN_API

typedef struct drl_viewport drl_viewport;

/* `backend`, the backends and the window are copied. The backends' strings, and whatever the user
 * pointers point to, must outlive the viewport. */
typedef struct drl_viewport_desc {
    drl_world *world;
    drl_assets *assets;

    /* The backends to choose from, best first. */
    const drl_backend *const *backends;
    uint32_t backend_count;
    /* A backend's name, in any letter case; there is then no fallback. NULL or "auto" takes the
     * first backend that opens on hardware, or else the first that opens at all. */
    const char *backend;

    const drl_window *window; /* NULL for headless */
    drl_size size;            /* when headless; a window's own size is followed */
    bool no_vsync;

    /* If set, the driver's validation is switched on, and the hook receives each error. */
    drl_validation_hook *on_validation_error;
    void *validation_user;

    /* Optional: a folder in which backends keep compiled shaders between runs. It is copied, and
     * created when it is first needed. */
    const char *cache_folder;
} drl_viewport_desc;

/* The new viewport has the standard features of graph.h, and knows no kind, camera or light: see
 * drawlane/builtins.h. On failure, the message has each backend's reason. */
drl_viewport *drl_viewport_create(const drl_viewport_desc *desc);

/* Accepts NULL. Must not be called during the viewport's own frame. The world and the assets may be
 * destroyed first, and the viewport then stops drawing. */
void drl_viewport_destroy(drl_viewport *viewport);

/* The device in use, with its backend, name and capabilities. It lasts until the backend is
 * switched or the device is lost, so ask again after each frame. NULL while none can be opened. */
const drl_device *drl_viewport_device(const drl_viewport *viewport);

/* Switches to another backend, named as in drl_viewport_desc. Every handle stays valid, and each
 * kind's pathway is chosen again. On failure the old backend stays in use. */
drl_result drl_viewport_switch_backend(drl_viewport *viewport, const char *backend);

/* The size of the next frame. */
drl_size drl_viewport_size(const drl_viewport *viewport);

/* Only for a headless viewport. */
drl_result drl_viewport_resize(drl_viewport *viewport, drl_size size);

/* While the viewport is blacked out, frames are black and the world is not read. */
void drl_viewport_black_out(drl_viewport *viewport, bool blacked_out);

/* Reads the world's changes, draws a frame and shows it. A skipped frame, as with no camera, is not
 * a failure: the report says whether the frame was drawn. After a failure, the next call tries
 * again.
 *
 * A device that is lost is rebuilt from the assets, and the frame is drawn on the new one. Under
 * "auto" the new device may be another backend's. A backend that loses three devices, each within
 * 300 frames of the last, is not used again until drl_viewport_switch_backend is called. */
drl_result drl_viewport_draw(drl_viewport *viewport);

/* Draws a frame that also compiles the shaders, and uploads the assets, of the drawables that are
 * out of view. Call it once a level, with its cameras and lights, is in the world: later frames
 * then do not stop for either. Fails if no frame can be drawn, as without a camera. */
drl_result drl_viewport_prepare(drl_viewport *viewport);

enum {
    DRL_DEFAULT_UPLOAD_BUDGET = 4 << 20
};

/* A frame uploads all that it draws. If that is less than `bytes`, it goes on with the assets of
 * drawables that are out of view, until it has passed that many. 0 uploads nothing ahead of need.
 */
void drl_viewport_set_upload_budget(drl_viewport *viewport, size_t bytes);

typedef enum drl_frame_status {
    DRL_FRAME_NOT_READY, /* there is no usable camera; only `is_over_cameras` looks show */
    DRL_FRAME_NO_SIZE,
    DRL_FRAME_BLACKED_OUT,
    DRL_FRAME_FAILED,
    DRL_FRAME_DRAWN,
} drl_frame_status;

typedef struct drl_frame_report {
    drl_frame_status status;
    const char *reason; /* why the frame was not drawn, or "" */
    uint32_t proxies;   /* drawables that the viewport knows */
    uint32_t visible;   /* drawables that passed culling, summed over the cameras */
    uint32_t proxies_updated;
    uint32_t bounds_tested; /* in culling, over all passes */
    uint32_t items_sorted;
    uint32_t passes;
    uint32_t draw_calls;
    uint64_t asset_bytes_uploaded;
    uint64_t record_bytes_uploaded; /* proxy data, sent by the functions of drawing.h */
    double wait_seconds;            /* spent waiting for the device or the display */
    /* The frame is the first on a device that replaces a lost one. Textures that cameras drew into
     * have lost those pixels until the cameras draw again. */
    bool is_on_new_device;
} drl_frame_report;

/* Describes the last call of drl_viewport_draw. The reason strings of this function,
 * drl_viewport_why_not_drawn and drl_pathway_at last as long as the viewport. Once a thousand
 * different reasons are stored, a new one lasts only until the next new one. */
drl_frame_report drl_viewport_report(const drl_viewport *viewport);

/* Where a frame's time went. */
typedef struct drl_frame_times {
    /* CPU seconds for each stage of the frame, in order. `drawing` excludes waiting. */
    float transforms;
    float registering;
    float planning; /* culling, sorting and batching */
    float uploading;
    float drawing;

    /* The frame's first DRL_MAX_TIMED_PASSES passes. GPU times are one or two frames old, and are
     * given only while the number of passes stays the same. */
    drl_pass_time passes[DRL_MAX_TIMED_PASSES];
    uint32_t pass_count;
} drl_frame_times;

/* Describes the last call of drl_viewport_draw, and is valid until the next call. */
const drl_frame_times *drl_viewport_times(const drl_viewport *viewport);

/* Switches GPU timestamps on or off, for `gpu_seconds`. They start off. */
void drl_viewport_time_device(drl_viewport *viewport, bool is_on);

/* Returns why the last frame did not draw the entity, or NULL if some camera did. A drawable that
 * is only hidden behind another counts as drawn. An entity that has no drawable, such as a model's
 * root, counts as drawn if one of its descendants was. */
const char *drl_viewport_why_not_drawn(drl_viewport *viewport, drl_entity entity);

/* Returns the drawable that the last frame showed at that pixel of the picture, of those on
 * `layers`, or none. `point` is optional, and gets the place on it in the world. The built-in kinds
 * are picked by their triangles, as posed, and other kinds by their bounds. */
drl_entity drl_viewport_pick(drl_viewport *viewport, vec2s pixel, drl_layers layers, vec3s *point);

typedef struct drl_picture {
    drl_size size;
    const uint8_t *pixels; /* DRL_FORMAT_SRGBA8, rows from the top */
} drl_picture;

/* Waits for the last frame and reads it back. The pixels of the last eight pictures stay valid;
 * copy them to keep them longer. Repeated reads of one picture count as one. If the frame was lost
 * with its device, the world is drawn again in its current state. */
drl_result drl_viewport_read(drl_viewport *viewport, drl_picture *picture);

/* Saves the last frame. */
drl_result drl_viewport_save_png(drl_viewport *viewport, const char *path);

/* The share of pixels, from 0 to 1, in which some channel differs by more than 16 of 255. Pictures
 * of different sizes differ in all. Backends and pathways are held to 0.005. */
float drl_picture_difference(drl_picture first, drl_picture second);

/* A backend and a pathway to draw with, by name. NULL keeps the current choice. */
typedef struct drl_route {
    const char *backend;
    const char *pathway;
} drl_route;

/* Draws the current world once by each route, and gives the pictures' drl_picture_difference. It
 * then restores the viewport's backend and pathways. */
drl_result drl_viewport_compare(drl_viewport *viewport, drl_route first, drl_route second,
                                float *difference);

DRL_END_API

#endif
