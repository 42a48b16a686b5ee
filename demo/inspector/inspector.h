/* A panel that looks into the running demo. */
#ifndef DEMO_INSPECTOR_INSPECTOR_H
#define DEMO_INSPECTOR_INSPECTOR_H

#include "demo/demo.h"

typedef struct demo_inspector {
    demo_stage *stage;
    bool is_shown;
    uint32_t tab;
    float frame_seconds; /* smoothed */
    const char *next_backend;
    char failure[512];   /* of the last thing that was tried */
    drl_entity selected; /* none for the roots */
    uint32_t page;       /* of its children */
} demo_inspector;

/* Once a frame, whether or not it is shown. */
void demo_inspector_update(demo_inspector *inspector, float seconds);

void demo_inspect_entities(demo_inspector *inspector, drl_ui *ui);

/* Each component of the selected entity, by its type's description of its fields. */
void demo_inspect_components(demo_inspector *inspector, drl_ui *ui);

/* Shows the entity's name, and selects it when it is pressed. */
void demo_entity_button(demo_inspector *inspector, drl_ui *ui, drl_entity entity);

#endif
