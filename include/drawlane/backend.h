/* The contract that a backend fulfils. One that runs shaders also uses gpu.h. */
#ifndef DRAWLANE_BACKEND_H
#define DRAWLANE_BACKEND_H

#include <drawlane/frame.h>
#include <drawlane/packet.h>
#include <drawlane/window.h>

DRL_BEGIN_API

/* Optional abilities of a device. Every device can draw its own pathways into the output target. */
typedef enum drl_capability {
    DRL_CAN_RUN_PACKETS = 1 << 0, /* shaders, depth passes and full-screen passes */
    DRL_CAN_COMPUTE = 1 << 1,     /* compute shaders and storage buffers */
    DRL_CAN_RUN_GEOMETRY_SHADERS = 1 << 2,
    DRL_CAN_DRAW_INDIRECT = 1 << 3, /* including multi-draw */
    /* Passes and images beyond those of frame.h, such as kept images. drl_gpu_start sets it. */
    DRL_CAN_RUN_ANY_PASS = 1 << 4,
    DRL_CAN_READ_SAMPLES = 1 << 5, /* shaders can read each sample of a multisampled image */
} drl_capability;

/* A set of drl_capability. */
typedef uint32_t drl_capabilities;

typedef void drl_validation_hook(const char *message, void *user);

typedef struct drl_device_desc {
    const drl_assets *assets;
    const drl_window *window; /* NULL for headless. The backend opens and closes it. */
    bool vsync;
    /* If set, the driver's validation is switched on, and opening fails if that is impossible. The
     * hook receives each error until the device has closed. */
    drl_validation_hook *on_validation_error;
    void *validation_user;
    const char *cache_folder; /* for compiled shaders, or NULL; it may not exist yet */
} drl_device_desc;

/* Running totals, which the backend keeps. */
typedef struct drl_device_counters {
    uint64_t draw_calls;
    uint64_t asset_bytes_uploaded;
    uint64_t record_bytes_uploaded; /* counted by the functions of drawing.h */
    uint64_t idle_waits; /* times that the CPU waited for the device to finish all its work */
    double wait_seconds; /* spent waiting for the device or the display */
    uint64_t
        new_targets; /* times that a texture has become a target; the device layer counts them */
} drl_device_counters;

/* The first member of a backend's own device struct. The backend fills it in during `open`. */
struct drl_device {
    const struct drl_backend *backend;
    char name[256]; /* of the hardware or driver */
    bool is_software;
    drl_capabilities capabilities;
    uint32_t max_texture_size;     /* pixels a side, for textures and targets */
    size_t max_buffer_size;        /* bytes */
    const drl_packet_api *packets; /* with DRL_CAN_RUN_PACKETS; drl_gpu_start sets it */
    drl_device_counters counters;

    /* The GPU time of each pass, in the last timed frame that is known to have finished. */
    float pass_seconds[DRL_MAX_TIMED_PASSES];
    uint32_t timed_pass_count;

    /* A backend or a native pathway sets this flag, and fails, when the device or its surface is
     * gone or the device's objects can no longer be trusted. The viewport then ends the pass and
     * the frame, stops the pathways, closes the device and opens another. */
    bool is_lost;

    struct drl_device_layer *layer; /* private */

    uint32_t max_samplers; /* that a fragment shader may use; less than 16 counts as 16 */

    /* Bit N is set if the device samples the compressed drl_format N. The device layer decodes the
     * others. */
    uint32_t compressed_formats;
    /* The most that a sampler can have, or 0. Without any, the built-in shaders take the samples
     * themselves. */
    uint32_t max_anisotropy;
};

/* Functions that fail say why through drl_fail. */
typedef struct drl_backend {
    size_t size;          /* sizeof(drl_backend) */
    const char *name;     /* in lower case */
    const char *remedy;   /* what to install if `open` fails; may be NULL */
    bool is_only_by_name; /* `auto` never chooses this backend */
    void *user;

    /* If `open` fails, it must free all that it created. `desc` is valid only during the call, but
     * the objects that it points to outlive the device. */
    drl_result (*open)(const drl_device_desc *desc, drl_device **device, void *user);
    void (*close)(drl_device *device);

    /* After begin_frame succeeds, the viewport lets pathways prepare, then goes through the passes
     * in order, with pathways drawing inside each. Every begin that succeeds gets its end, even
     * after a failure. `frame` is valid until end_frame, which shows the output in the window. */
    drl_result (*begin_frame)(drl_device *device, const drl_frame *frame);
    drl_result (*begin_pass)(drl_device *device, const drl_pass *pass);
    void (*end_pass)(drl_device *device);
    drl_result (*end_frame)(drl_device *device);

    /* Called between frames. Waits for the last frame, and copies its output, with rows from the
     * top. May be NULL if the backend produces no pixels. */
    drl_result (*read_pixels)(drl_device *device, uint8_t *pixels);
} drl_backend;

DRL_END_API

#endif
