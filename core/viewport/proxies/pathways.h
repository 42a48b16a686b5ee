/* The pathways of a viewport, and the choice of one for each kind. */
#ifndef DRL_VIEWPORT_PROXIES_PATHWAYS_H
#define DRL_VIEWPORT_PROXIES_PATHWAYS_H

#include "core/base/message.h"
#include "core/device/recovery.h"
#include "core/viewport/proxies/render_scene.h"

typedef struct drl_pathway_table {
    drl_render_scene *scene;
    const drl_device_owner *owner;
    DRL_ARRAY(drl_pathway *) pathways; /* in the order of adding */
    char reason[DRL_MESSAGE_SIZE];     /* a buffer for a reason's text */
} drl_pathway_table;

/* As drl_pathway_add, drl_pathway_force and drl_pathway_at. The device must be open. */
drl_result drl_pathway_table_add(drl_pathway_table *table, const drl_pathway_desc *desc);
drl_result drl_pathway_table_force(drl_pathway_table *table, const char *name);
bool drl_pathway_table_describe(drl_pathway_table *table, uint32_t index, drl_pathway_info *info);

/* Chooses for the kinds that need it. Fails only when memory runs out or the device is lost. */
drl_result drl_pathway_table_choose(drl_pathway_table *table);

/* The context of a chosen pathway that has one of these names, which `|` separates. A `*` stands
 * for the device's backend. NULL if no kind has chosen any. */
const drl_pathway_context *drl_chosen_pathway(const drl_render_scene *scene,
                                              const drl_device *device, const char *names);

/* Warns, once, of each kind that has proxies and no pathway. */
void drl_pathway_table_report_missing(const drl_pathway_table *table);

/* Before the device closes. Every kind then needs a choice. */
void drl_pathway_table_stop(drl_pathway_table *table);
void drl_pathway_table_free(drl_pathway_table *table);

#endif
