/* The hierarchy, one level and one page at a time, as a world may hold millions. */
#include "demo/inspector/inspector.h"

#include <stdio.h>

enum {
    PAGE_LENGTH = 16
};

static void select_entity(demo_inspector *inspector, drl_entity entity) {
    inspector->selected = entity;
    inspector->page = 0;
}

void demo_entity_button(demo_inspector *inspector, drl_ui *ui, drl_entity entity) {
    const drl_world *world = inspector->stage->world;
    if (!drl_is_alive(world, entity)) {
        drl_ui_label(ui, "%s", drl_entity_is_none(entity) ? "none" : "gone");
        return;
    }
    const bool is_singletons = drl_entity_equal(entity, DRL_SINGLETONS);
    const char *name = is_singletons ? "singletons" : drl_name(world, entity);
    const drl_type *last = NULL;
    for (const drl_type *type = drl_component_after(world, entity, NULL); type && !name;
         type = drl_component_after(world, entity, type)) {
        last = type == DRL_TYPE(drl_transform) && last ? last : type;
    }
    char label[128];
    snprintf(label, sizeof(label), "#%u %.80s%s", entity.index,
             name   ? name
             : last ? drl_type_name(last)
                    : "",
             drl_is_prefab(world, entity) ? " (prefab)" : "");
    if (drl_ui_button(ui, label)) {
        select_entity(inspector, entity);
    }
}

/* Start from none. The roots are the children of none. */
static drl_entity next_child(const drl_world *world, drl_entity parent, drl_entity child) {
    if (!drl_entity_is_none(parent)) {
        return drl_entity_is_none(child) ? drl_first_child(world, parent)
                                         : drl_next_sibling(world, child);
    }
    do {
        child = drl_entity_after(world, child);
    } while (!drl_entity_is_none(child) && !drl_entity_is_none(drl_parent(world, child)));
    return child;
}

static void list_children(demo_inspector *inspector, drl_ui *ui, drl_entity parent) {
    const drl_world *world = inspector->stage->world;
    const uint32_t first = inspector->page * PAGE_LENGTH;
    drl_entity child = next_child(world, parent, DRL_NO_ENTITY);
    for (uint32_t i = 0; i < first + PAGE_LENGTH && !drl_entity_is_none(child); i++) {
        if (i >= first) {
            demo_entity_button(inspector, ui, child);
        }
        child = next_child(world, parent, child);
    }
    drl_ui_row(ui, NULL);
    if (!drl_entity_is_none(child) && drl_ui_button(ui, "Next page")) {
        inspector->page++;
    }
    if (first > 0 && drl_ui_button(ui, "Previous page")) {
        inspector->page--;
    }
    drl_ui_end(ui);
}

static void show_entity(demo_inspector *inspector, drl_ui *ui, drl_entity entity) {
    drl_world *world = inspector->stage->world;
    const char *name = drl_name(world, entity);
    bool is_on = drl_is_switched_on(world, entity);
    drl_ui_heading(ui, "#%u %s", entity.index, name ? name : "");
    if (drl_ui_check_box(ui, "switched on", &is_on)) {
        drl_set_active(world, entity, is_on);
    }
    const char *reason =
        drl_viewport_why_not_drawn(drl_app_viewport(inspector->stage->app), entity);
    drl_ui_label(ui, "%s%s", reason ? "Not drawn: " : "Drawn", reason ? reason : "");
    list_children(inspector, ui, entity);
}

void demo_inspect_entities(demo_inspector *inspector, drl_ui *ui) {
    drl_world *world = inspector->stage->world;
    const drl_entity entity = inspector->selected;
    if (!drl_is_alive(world, entity)) {
        bool is_paused = drl_world_loop(world)->is_paused;
        if (drl_ui_check_box(ui, "world is paused", &is_paused)) {
            drl_world_set_paused(world, is_paused);
        }
        demo_entity_button(inspector, ui, DRL_SINGLETONS);
        list_children(inspector, ui, DRL_NO_ENTITY);
        return;
    }
    const bool is_singletons = drl_entity_equal(entity, DRL_SINGLETONS);
    const bool goes_up = drl_ui_button(ui, "Up");
    if (!is_singletons) {
        show_entity(inspector, ui, entity);
    }
    demo_inspect_components(inspector, ui);
    if (goes_up) {
        select_entity(inspector, is_singletons ? DRL_NO_ENTITY : drl_parent(world, entity));
    }
}
