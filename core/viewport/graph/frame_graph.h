/* A frame graph as data: the operations that features have declared, in order, with the images,
 * buffers and draw lists that they use. All of it lives in one arena, until the next frame. */
#ifndef DRL_VIEWPORT_GRAPH_FRAME_GRAPH_H
#define DRL_VIEWPORT_GRAPH_FRAME_GRAPH_H

#include "core/base/kept_text.h"
#include "core/device/read_backs.h"
#include "core/viewport/graph/history.h"
#include "core/viewport/graph/images.h"

typedef struct drl_buffer_node {
    const char *name;
    uint32_t id;
    size_t size;
    const void *bytes;          /* to start with, or NULL */
    drl_history_entry *storage; /* owns the device's buffer, even for a transient one */
    bool is_kept;
    bool is_written;
    bool is_needed; /* set by pruning */
} drl_buffer_node;

typedef struct drl_list_node {
    uint32_t visible_set; /* an index into the culler's sets */
    drl_draw_filter filter;
    drl_draw_sort sort;
    drl_material material;
    bool is_empty;
    bool is_on_screen;
    bool is_mirrored;
    const drl_pass_uniforms *uniforms; /* NULL if the list uses the camera's view */
    /* The index of the camera's entity if the list is culled as the camera's own lists are, and has
     * no material. Otherwise 0. */
    uint32_t camera_index;
} drl_list_node;

/* The ways in which an operation uses an image. All before DRL_FIRST_READ are writes. */
typedef enum drl_image_role {
    DRL_FIRST_COLOR,
    DRL_DEPTH_TARGET = DRL_FIRST_COLOR + DRL_PASS_COLOR_TARGETS,
    DRL_COLOR_RESOLVE,
    DRL_DEPTH_RESOLVE,
    DRL_FIRST_STORAGE,
    DRL_FIRST_READ = DRL_FIRST_STORAGE + DRL_PASS_STORAGE_IMAGES,
    DRL_FIRST_LIGHTING = DRL_FIRST_READ + DRL_PASS_INPUTS, /* plus a drl_lighting_image */
    DRL_SHADOW_MAP = DRL_FIRST_LIGHTING + DRL_LIGHTING_SUN_SHADOWS,
    DRL_PEELED_DEPTH = DRL_FIRST_LIGHTING + DRL_LIGHTING_AMBIENT_OCCLUSION, /* never both */
    DRL_IMAGE_ROLE_COUNT = DRL_FIRST_LIGHTING + DRL_LIGHTING_IMAGE_COUNT,
} drl_image_role;

enum {
    DRL_INDIRECT_BUFFER = DRL_PACKET_BUFFERS,
    DRL_BUFFER_ROLE_COUNT,
};

typedef struct drl_buffer_access {
    drl_buffer_node *buffer; /* NULL for none */
    bool writes;
} drl_buffer_access;

typedef enum drl_operation_type {
    DRL_OPERATION_PASS,
    DRL_OPERATION_COPY,      /* from the first read to the first colour */
    DRL_OPERATION_MIPMAPS,   /* of the first colour */
    DRL_OPERATION_READ_BACK, /* of the first read, or else of the first buffer */
} drl_operation_type;

typedef struct drl_pass_work {
    drl_pass_type type;
    const drl_pass_uniforms *uniforms;
    const drl_list_node *list;
    drl_texture own_target; /* see drl_batch_sink */
    bool is_lit;
    bool is_copy;
    uint32_t anisotropy;
    /* The list's `camera_index`, if the pass draws that list alone, into depths like the camera's,
     * and with the camera's uniforms. Otherwise 0. */
    uint32_t camera_index;
    drl_packet *packet; /* with no buffers yet; NULL if the pass has no code and no `run` */
    uint32_t group_count;
    drl_result (*run)(const drl_pass_context *context, void *user);
    void *user;
} drl_pass_work;

typedef struct drl_operation {
    drl_operation_type type;
    const char *name;    /* lasts as long as the graph */
    const char *feature; /* that declared it, or NULL */
    drl_image_use images[DRL_IMAGE_ROLE_COUNT];
    drl_buffer_access buffers[DRL_BUFFER_ROLE_COUNT];
    drl_pixel_rect rect;
    drl_pass_work pass;
    drl_read_back_receiver receiver;
    bool is_empty; /* it would neither draw nor clear, so it counts as writing nothing */
    bool is_live;  /* set by pruning */
} drl_operation;

typedef struct drl_frame_graph {
    drl_arena arena;
    drl_kept_texts pass_names;
    uint32_t frame; /* handles carry it, so that a stale one is noticed */
    /* A handle's id is its index in one of these, plus 1. */
    DRL_ARRAY(drl_image_node *) images;
    DRL_ARRAY(drl_buffer_node *) buffers;
    DRL_ARRAY(drl_list_node *) lists;
    DRL_ARRAY(drl_operation *) operations;
} drl_frame_graph;

void drl_frame_graph_reset(drl_frame_graph *graph);
void drl_frame_graph_free(drl_frame_graph *graph);

/* A copy in the graph's arena, or NULL when memory runs out. */
void *drl_frame_graph_copy(drl_frame_graph *graph, const void *bytes, size_t size);

/* These four add a copy of their argument, and return it. NULL when memory runs out. The image
 * starts with nothing written. The operation's writes are recorded in its images and buffers. */
drl_image_node *drl_frame_graph_add_image(drl_frame_graph *graph, const drl_image_node *image);
drl_buffer_node *drl_frame_graph_add_buffer(drl_frame_graph *graph, const drl_buffer_node *buffer);
drl_list_node *drl_frame_graph_add_list(drl_frame_graph *graph, const drl_list_node *list);
drl_operation *drl_frame_graph_add(drl_frame_graph *graph, const drl_operation *operation);

/* These three fail, and give NULL, for a handle that is none or stale. `what` names the handle in
 * the message. The first also checks the handle's level and layer. */
drl_image_node *drl_frame_graph_image(const drl_frame_graph *graph, drl_image handle,
                                      const char *what);
drl_buffer_node *drl_frame_graph_buffer(const drl_frame_graph *graph, drl_graph_buffer handle,
                                        const char *what);
drl_list_node *drl_frame_graph_list(const drl_frame_graph *graph, drl_draw_list handle);

/* The one level and layer that a handle picks, which are 0 by default. */
static inline drl_image_use drl_image_use_of(drl_image_node *image, drl_image handle) {
    const uint32_t level = handle.level_plus_one ? handle.level_plus_one - 1 : 0;
    return (drl_image_use){.image = image, .levels = {level, 1}, .layer = handle.layer};
}

#endif
