/* The calls that add nodes to the next page. */
#include "app/ui/ui.h"

#include "app/input/input.h"
#include "core/base/hash.h"

#include <stdarg.h>
#include <stdio.h>

static drl_ui_id mix(drl_ui_id id, uint64_t value) {
    return drl_hash_mix(id, value) | 1;
}

/* Twins are told apart by their order. */
static void identify(const drl_ui_page *page, drl_ui_node *node) {
    node->label_id = mix(node->scope, node->kind);
    for (const char *next = page->text.items + node->text; *next; next++) {
        node->label_id = mix(node->label_id, (uint64_t)(unsigned char)*next << 1);
    }
    const drl_ui_node *twin = node - 1;
    while (twin > page->nodes.items && twin->label_id != node->label_id) {
        twin--;
    }
    node->id = mix(twin > page->nodes.items ? twin->id : node->label_id, 0);
}

/* With room for `text_length` bytes of text, which the caller writes. NULL on failure. */
static drl_ui_node *add_node(drl_ui *ui, drl_ui_node_kind kind, size_t text_length) {
    if (ui->input->period == DRL_SINCE_STEP) {
        ui->misuse =
            "a widget was added in a fixed step, of which a frame may have none or several";
    }
    drl_ui_page *page = &ui->next;
    ui->lacks_memory = ui->lacks_memory ||
                       !DRL_ARRAY_RESERVE(&page->nodes, (size_t)page->nodes.count + 2) ||
                       !DRL_ARRAY_RESERVE(&page->text, page->text.count + text_length + 1);
    if (ui->lacks_memory) {
        return NULL;
    }
    if (page->nodes.count == 0) {
        page->nodes.items[page->nodes.count++] = (drl_ui_node){.kind = DRL_UI_SCREEN};
    }
    drl_ui_node *parent = &page->nodes.items[ui->open_box];
    if (ui->open_box + 1 == page->nodes.count) {
        parent->style = ui->style;
    }
    drl_ui_node *node = &page->nodes.items[page->nodes.count++];
    *node = (drl_ui_node){.kind = kind,
                          .scope = parent->scope,
                          .parent = ui->open_box,
                          .end = page->nodes.count,
                          .text = page->text.count,
                          .style = ui->style,
                          .is_in_menu = parent->is_in_menu,
                          .is_on_panel = parent->is_on_panel || kind == DRL_UI_PANEL};
    page->text.count += (uint32_t)text_length + 1;
    return node;
}

static drl_ui_node *add_labelled(drl_ui *ui, drl_ui_node_kind kind, const char *label) {
    label = label ? label : "";
    drl_ui_node *node = add_node(ui, kind, strlen(label));
    if (node) {
        memcpy(ui->next.text.items + node->text, label, strlen(label) + 1);
        identify(&ui->next, node);
    }
    if (node && ui->gives_focus && drl_ui_is_control(node)) {
        ui->wanted_focus = node->id;
        ui->gives_focus = false;
    }
    return node;
}

void drl_ui_focus_next(drl_ui *ui) {
    ui->gives_focus = true;
}

static float length_or_fit(float length) {
    return isfinite(length) ? length : 0;
}

static void begin_box(drl_ui *ui, drl_ui_node_kind kind, const drl_ui_box *box) {
    const drl_ui_box plain = {0};
    box = box ? box : &plain;
    drl_ui_node *node = add_labelled(ui, kind, box->name);
    if (!node) {
        return;
    }
    node->scope = box->name ? node->id : node->scope;
    node->wanted = (vec2s){{length_or_fit(box->width), length_or_fit(box->height)}};
    node->anchor = (uint32_t)box->anchor <= DRL_ANCHOR_BOTTOM_RIGHT ? box->anchor : plain.anchor;
    node->offset = (vec2s){{length_or_fit(box->offset.x), length_or_fit(box->offset.y)}};
    node->outer_style = ui->style;
    node->is_in_menu |= box->is_menu;
    ui->open_box = ui->next.nodes.count - 1;
}

void drl_ui_panel(drl_ui *ui, const drl_ui_box *box) {
    begin_box(ui, DRL_UI_PANEL, box);
}

void drl_ui_column(drl_ui *ui, const drl_ui_box *box) {
    begin_box(ui, DRL_UI_COLUMN, box);
}

void drl_ui_row(drl_ui *ui, const drl_ui_box *box) {
    begin_box(ui, DRL_UI_ROW, box);
}

void drl_ui_end(drl_ui *ui) {
    if (ui->lacks_memory) {
        return;
    }
    if (ui->open_box == 0) {
        ui->misuse = "drl_ui_end has no box to end";
        return;
    }
    drl_ui_node *box = &ui->next.nodes.items[ui->open_box];
    box->end = ui->next.nodes.count;
    ui->style = box->outer_style;
    ui->open_box = box->parent;
}

__attribute__((format(printf, 2, 0))) static drl_ui_node *add_text(drl_ui *ui, const char *format,
                                                                   va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    drl_ui_node *node = length >= 0 ? add_node(ui, DRL_UI_LABEL, (size_t)length) : NULL;
    if (node) {
        vsnprintf(ui->next.text.items + node->text, (size_t)length + 1, format, arguments);
    }
    return node;
}

void drl_ui_label(drl_ui *ui, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_text(ui, format, arguments);
    va_end(arguments);
}

void drl_ui_heading(drl_ui *ui, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    drl_ui_node *node = add_text(ui, format, arguments);
    va_end(arguments);
    if (node) {
        node->style.text_size = node->style.heading_size;
        node->style.text = node->style.accent;
    }
}

void drl_ui_image(drl_ui *ui, drl_texture texture, float width, float height) {
    drl_ui_node *node = add_labelled(ui, DRL_UI_IMAGE, NULL);
    if (node) {
        node->texture = texture;
        node->wanted = (vec2s){{length_or_fit(width), length_or_fit(height)}};
    }
}

static void set_fraction(drl_ui_node *node, float fraction) {
    if (node) {
        node->fraction = fraction > 0 ? fminf(fraction, 1) : 0;
    }
}

void drl_ui_bar(drl_ui *ui, const char *label, float fraction) {
    set_fraction(add_labelled(ui, DRL_UI_BAR, label), fraction);
}

/* The latest that was sent to it, or NULL. */
static const drl_ui_signal *signal_for(const drl_ui *ui, const drl_ui_node *node) {
    for (uint32_t i = ui->signals.count; node && i-- > 0;) {
        if (ui->signals.items[i].id == node->id) {
            return &ui->signals.items[i];
        }
    }
    return NULL;
}

bool drl_ui_button(drl_ui *ui, const char *label) {
    return signal_for(ui, add_labelled(ui, DRL_UI_BUTTON, label)) != NULL;
}

bool drl_ui_check_box(drl_ui *ui, const char *label, bool *is_on) {
    drl_ui_node *node = add_labelled(ui, DRL_UI_CHECK_BOX, label);
    const drl_ui_signal *signal = signal_for(ui, node);
    const bool was_on = *is_on;
    *is_on = signal ? signal->fraction > 0 : was_on;
    set_fraction(node, *is_on ? 1 : 0);
    return *is_on != was_on;
}

bool drl_ui_slider(drl_ui *ui, const char *label, float *value, float least, float most) {
    drl_ui_node *node = add_labelled(ui, DRL_UI_SLIDER, label);
    const drl_ui_signal *signal = signal_for(ui, node);
    /* In this form, both ends are exact. */
    const float moved = signal ? least * (1 - signal->fraction) + most * signal->fraction : *value;
    const bool has_changed = isfinite(moved) && moved != *value;
    *value = has_changed ? moved : *value;
    set_fraction(node, (*value - least) / (most - least));
    return has_changed;
}
