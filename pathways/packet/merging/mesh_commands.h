/* A frame's indirect draw commands for meshes, and the instances that they draw. Compute shaders
 * may thin the instances out before they are drawn: see mesh_commands.glsl.
 *
 * The slot buffer has three regions. The CPU lists instances in the first, and the GPU lists the
 * candidates that it keeps in the second. Occluders are copied to the third, which is as long as
 * the other two together. */
#ifndef DRL_PATHWAYS_PACKET_MERGING_MESH_COMMANDS_H
#define DRL_PATHWAYS_PACKET_MERGING_MESH_COMMANDS_H

#include "pathways/packet/merging/material_table.h"

enum {
    DRL_COMMAND_LANES = 64 /* the most instances in a command that the GPU culls */
};

#define DRL_NO_ENTRY UINT32_MAX
#define DRL_NO_ROW_IN_TABLE UINT32_MAX

typedef struct drl_mesh_command {
    /* A draw with no indices reads this as a drl_vertex_command, so `base_vertex` then repeats
     * `first_item`. */
    drl_indexed_command draw;
    uint32_t listed_count; /* the instances in the slot buffer, before occlusion culling */
    uint32_t first_entry;  /* of its candidates in the cells, or DRL_NO_ENTRY */
    uint32_t shape;        /* an index into `cull_data`, if the GPU culls it */
} drl_mesh_command;

/* All that the GPU needs to cull the commands of one batch. */
typedef struct drl_cull_data {
    vec3s box_min;
    float min_size;
    vec3s box_max;
    float max_size;
    uint32_t row;           /* in the material table, or DRL_NO_ROW_IN_TABLE */
    uint32_t may_be_hidden; /* 0 if a shader may move it out of its box */
    uint32_t padding[2];
} drl_cull_data;

/* One batch's share of the commands. */
typedef struct drl_command_source {
    drl_indexed_command draw; /* for all of its instances */
    uint32_t count;           /* of commands; 0 if the batch is drawn without any */
    uint32_t shape;
    bool has_candidates;
    bool has_no_indices;
} drl_command_source;

typedef DRL_ARRAY(uint32_t) drl_word_list;

/* Zeroed, it is empty. */
typedef struct drl_mesh_commands {
    DRL_ARRAY(drl_mesh_command) commands;
    DRL_ARRAY(drl_cull_data) cull_data;
    drl_word_list slots; /* these two have a word for each instance that the CPU lists */
    drl_word_list rows;
    uint32_t cpu_slot_capacity; /* the length of the slot buffer's first region */
    uint32_t instance_count;    /* the length of the first two */
    uint32_t command_count;     /* of all sources so far, which may not be written yet */

    drl_growing_buffer command_buffer; /* `commands`, and then `cull_data` */
    drl_growing_buffer slot_buffer;
    drl_growing_buffer table_buffer; /* a row number for each instance, and then the table */
    uint32_t first_table_texel;      /* it leaves room to spare, so that the table seldom moves */
    /* Holds 0, 1, 2 and so on. As an attribute it gives a shader the instance's number with the
     * command's first instance added, which gl_InstanceID leaves out. */
    drl_growing_buffer instance_id_buffer;
} drl_mesh_commands;

/* `cpu_slot_capacity` is at least the number of instances that the CPU will list. */
void drl_mesh_commands_begin_frame(drl_mesh_commands *list, uint32_t cpu_slot_capacity);

/* Whether the buffers can take the batch, with one more material in a table of `texel_count`. */
bool drl_mesh_commands_have_room(const drl_mesh_commands *list, const drl_device *device,
                                 const drl_batch *batch, uint32_t texel_count);

/* Lists the batch's instances, and sets the source's `first_item` and `count`. With a `shape`, the
 * GPU can cull its commands. False when memory runs out. */
bool drl_mesh_commands_add_instances(drl_mesh_commands *list, const drl_batch *batch, uint32_t row,
                                     const drl_cull_data *shape, drl_command_source *source);

/* Writes the source's `count` commands. */
void drl_mesh_commands_write(const drl_batch *batch, const drl_command_source *source,
                             drl_mesh_command *commands);

drl_result drl_mesh_commands_upload(drl_mesh_commands *list, drl_device *device,
                                    drl_material_table *table, bool has_occluders);

/* Where `cull_data` starts in the command buffer, in texels. */
static inline uint32_t drl_mesh_commands_first_shape_texel(const drl_mesh_commands *list) {
    return list->commands.count * (uint32_t)(sizeof(drl_mesh_command) / 16);
}

/* Draws the packet with a range of the commands. */
drl_result drl_mesh_commands_submit(const drl_pathway_context *context,
                                    const drl_mesh_commands *list, drl_range commands,
                                    drl_packet *packet);

/* Runs a group for each command of a range. The packet's uniforms hold `*first_command`, which is
 * set for each dispatch. */
drl_result drl_mesh_commands_dispatch(drl_device *device, drl_range commands,
                                      const drl_packet *packet, uint32_t *first_command);

void drl_mesh_commands_free(drl_device *device, drl_mesh_commands *list);

#endif
