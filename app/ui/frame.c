/* The life of the UI, and the turn from one page to the next. */
#include "app/ui/ui.h"

#include "core/base/try.h"

void drl_ui_open(drl_ui *ui, drl_assets *assets, const drl_input *input) {
    *ui = (drl_ui){
        .assets = assets,
        .input = input,
        .display_scale = 1,
        .style = {.text_size = 16,
                  .heading_size = 26,
                  .padding = 12,
                  .spacing = 6,
                  .text = drl_srgb(0xF2F4F8),
                  .accent = drl_srgb(0x3D9BF0),
                  .panel = drl_srgb(0x12161F),
                  .widget = drl_srgb(0x2C3444)},
    };
    ui->style.panel.a = 0.985f;
}

static void free_page(drl_ui_page *page) {
    DRL_ARRAY_FREE(&page->nodes);
    DRL_ARRAY_FREE(&page->text);
}

void drl_ui_close(drl_ui *ui) {
    free_page(&ui->next);
    free_page(&ui->shown);
    DRL_ARRAY_FREE(&ui->signals);
    DRL_ARRAY_FREE(&ui->glyphs);
    DRL_ARRAY_FREE(&ui->quads);
    DRL_ARRAY_FREE(&ui->published);
}

drl_ui_style *drl_ui_current_style(drl_ui *ui) {
    return &ui->style;
}

void drl_ui_fit(drl_ui *ui, drl_size area) {
    ui->fitted = area;
}

void drl_ui_drop_page(drl_ui *ui) {
    ui->shown.nodes.count = 0;
    ui->signals.count = 0;
    ui->focus = 0;
    ui->held = 0;
}

drl_ui_node *drl_ui_find(const drl_ui_page *page, drl_ui_id id) {
    for (uint32_t i = 0; id && i < page->nodes.count; i++) {
        if (page->nodes.items[i].id == id) {
            return &page->nodes.items[i];
        }
    }
    return NULL;
}

static drl_result lay_out(drl_ui *ui, drl_size area) {
    drl_ui_page *page = &ui->next;
    const float width = fmaxf((float)area.width, 1);
    const float height = fmaxf((float)area.height, 1);
    page->pixels_per_unit =
        ui->fitted.width && ui->fitted.height
            ? fminf(width / (float)ui->fitted.width, height / (float)ui->fitted.height)
            : ui->display_scale;
    page->size = (vec2s){{width / page->pixels_per_unit, height / page->pixels_per_unit}};
    if (page->nodes.count == 0) {
        return DRL_OK;
    }
    page->nodes.items[0].end = page->nodes.count;
    DRL_TRY(drl_ui_measure(ui, page));
    for (uint32_t i = 0; i < page->nodes.count; i++) {
        drl_ui_node *node = &page->nodes.items[i];
        const drl_ui_node *before =
            drl_ui_overflow(node) > 0 ? drl_ui_find(&ui->shown, node->id) : NULL;
        node->scroll = before ? before->scroll : 0;
    }
    drl_ui_place(page);
    return DRL_OK;
}

static void turn_page(drl_ui *ui) {
    drl_ui_carry_focus(ui);
    const drl_ui_page old = ui->shown;
    ui->shown = ui->next;
    ui->next = old;
    ui->next.nodes.count = 0;
    ui->next.text.count = 0;
    ui->signals.count = 0;
    ui->lacks_memory = false;
    ui->misuse = NULL;
}

drl_result drl_ui_end_frame(drl_ui *ui, drl_size area, drl_world *world, drl_size picture) {
    const char *misuse = ui->open_box ? "a box was begun, and has no drl_ui_end" : ui->misuse;
    const bool lacked_memory = ui->lacks_memory;
    ui->lacks_memory = false;
    while (ui->open_box) {
        drl_ui_end(ui);
    }
    const drl_result result =
        lacked_memory ? drl_fail(DRL_ERROR_MEMORY, "out of memory for the UI") : lay_out(ui, area);
    if (result != DRL_OK) {
        ui->next.nodes.count = 0;
    }
    turn_page(ui);
    DRL_TRY(drl_ui_paint(ui, picture));
    DRL_TRY(drl_ui_publish(ui, world));
    return result == DRL_OK && misuse ? drl_fail(DRL_ERROR_CONFLICT, "in the UI, %s", misuse)
                                      : result;
}
