/* The mouse, on the page that is shown. */
#include "app/ui/ui.h"

static vec2s mouse_in_units(const drl_ui *ui) {
    const float scale = ui->shown.pixels_per_unit;
    return (vec2s){{ui->mouse.x / scale, ui->mouse.y / scale}};
}

static bool is_mouse_in(const drl_ui *ui, const drl_ui_node *node, drl_ui_rect rect) {
    const vec2s mouse = mouse_in_units(ui);
    const drl_ui_rect seen = drl_ui_intersect(rect, node->clip);
    return mouse.x >= seen.start.x && mouse.x < seen.end.x && mouse.y >= seen.start.y &&
           mouse.y < seen.end.y;
}

static bool is_on_scroll_bar(const drl_ui *ui, const drl_ui_node *node) {
    return drl_ui_overflow(node) > 0 && is_mouse_in(ui, node, drl_ui_scroll_bar(node));
}

/* Labels, bars and plain boxes let the mouse through, so that a HUD stops no shot. */
drl_ui_node *drl_ui_under_mouse(const drl_ui *ui) {
    drl_ui_node *found = NULL;
    for (uint32_t i = 1; ui->has_mouse && !ui->ignores_mouse && i < ui->shown.nodes.count;) {
        drl_ui_node *node = &ui->shown.nodes.items[i];
        const bool is_solid =
            node->kind == DRL_UI_PANEL || drl_ui_is_control(node) || drl_ui_overflow(node) > 0;
        found = is_solid && is_mouse_in(ui, node, node->rect) ? node : found;
        i = is_on_scroll_bar(ui, node) ? node->end : i + 1;
    }
    return found;
}

static void drag(drl_ui *ui, drl_ui_node *node) {
    const vec2s mouse = mouse_in_units(ui);
    if (node->kind == DRL_UI_SLIDER) {
        drl_ui_send(ui, node, (mouse.x - node->rect.start.x) / node->size.x);
    } else if (drl_ui_overflow(node) > 0) {
        const drl_ui_rect thumb = drl_ui_scroll_thumb(node);
        const float travel = node->size.y - (thumb.end.y - thumb.start.y);
        node->scroll = (mouse.y - ui->grip - node->rect.start.y) / travel * drl_ui_overflow(node);
        drl_ui_place(&ui->shown);
    }
}

void drl_ui_mouse_move(drl_ui *ui, vec2s position) {
    ui->mouse = position;
    ui->has_mouse = true;
    drl_ui_node *held = drl_ui_find(&ui->shown, ui->held);
    const drl_ui_node *hovered = held ? NULL : drl_ui_under_mouse(ui);
    if (held) {
        drag(ui, held);
    } else if (hovered && drl_ui_takes_focus(hovered)) {
        ui->focus = hovered->id;
    }
}

void drl_ui_mouse_press(drl_ui *ui, drl_ui_node *node) {
    if (is_on_scroll_bar(ui, node)) {
        const drl_ui_rect thumb = drl_ui_scroll_thumb(node);
        ui->grip = is_mouse_in(ui, node, thumb) ? mouse_in_units(ui).y - thumb.start.y
                                                : (thumb.end.y - thumb.start.y) / 2;
    } else if (!drl_ui_is_control(node)) {
        return;
    }
    ui->held = node->id;
    ui->focus = drl_ui_takes_focus(node) ? node->id : ui->focus;
    drag(ui, node);
}

void drl_ui_mouse_release(drl_ui *ui) {
    drl_ui_node *node = drl_ui_under_mouse(ui);
    if (node && node->id == ui->held) {
        drl_ui_activate(ui, node);
    }
    ui->held = 0;
}
