/* The registry of pathways, and the choice among them. */
#ifndef DRL_VIEWPORT_PATHWAYS_H
#define DRL_VIEWPORT_PATHWAYS_H

#include "core/viewport/kinds.h"

typedef struct drl_pathway {
    drl_pathway_desc desc;
    drl_pathway_context context;
    bool has_failed; /* to start, on this device */
    char failure[512];
} drl_pathway;

/* Chooses for the kinds that need it. Fails only when memory runs out or the device is lost. */
drl_result drl_pathways_choose(drl_viewport *viewport);

/* Before the device closes. Every kind then needs a choice. */
void drl_pathways_stop(drl_viewport *viewport);

#endif
