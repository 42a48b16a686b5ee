/* Widths first, then the heights that wrapped text has at those widths, then places. For each
 * axis, sizes are summed from the leaves and shared out from the root. */
#include "app/ui/ui.h"

#include "core/base/try.h"

enum {
    X,
    Y,
};

/* In ems of the node's text. */
static const float control_height = 2;
static const float bar_height = 1.4f;
static const float least_track_width = 10;

static const float scroll_bar_width = 6;

drl_text drl_ui_text_of(const drl_ui_page *page, const drl_ui_node *node) {
    return (drl_text){.text = page->text.items + node->text,
                      .font = node->style.font,
                      .size = node->style.text_size,
                      .wrap_width = node->kind == DRL_UI_LABEL ? node->size.x : 0,
                      .align = node->style.align};
}

float drl_ui_inset(const drl_ui_node *node) {
    return 0.6f * node->style.text_size;
}

static float padding_of(const drl_ui_node *node) {
    return node->kind == DRL_UI_PANEL ? node->style.padding : 0;
}

/* Room for the scroll bar, in a box that is meant to scroll and has no padding to hold it. */
static float gutter_of(const drl_ui_node *node, int axis) {
    return axis == X && node->kind == DRL_UI_COLUMN && node->wanted.y != 0 ? 1.5f * scroll_bar_width
                                                                           : 0;
}

static bool runs_along(const drl_ui_node *box, int axis) {
    return box->kind != DRL_UI_SCREEN && (box->kind == DRL_UI_ROW) == (axis == X);
}

static bool fills(const drl_ui_node *node, int axis) {
    const bool is_track = node->kind == DRL_UI_BAR || node->kind == DRL_UI_SLIDER;
    return node->wanted.raw[axis] < 0 || (is_track && axis == X);
}

static float leaf_size(const drl_ui_node *node, vec2s text, int axis) {
    const float em = node->style.text_size;
    if (node->kind == DRL_UI_LABEL || node->kind == DRL_UI_IMAGE) {
        return text.raw[axis];
    }
    if (axis == Y) {
        return fmaxf((node->kind == DRL_UI_BAR ? bar_height : control_height) * em, text.y);
    }
    const float width = text.x + 2 * drl_ui_inset(node);
    if (node->kind == DRL_UI_CHECK_BOX) {
        return width + em + drl_ui_inset(node);
    }
    return node->kind == DRL_UI_BUTTON ? width : fmaxf(width, least_track_width * em);
}

static float content_size(const drl_ui_page *page, uint32_t index, int axis) {
    const drl_ui_node *nodes = page->nodes.items;
    const drl_ui_node *box = &nodes[index];
    float size = 0;
    for (uint32_t child = index + 1; child < box->end; child = nodes[child].end) {
        const float gap = child > index + 1 ? box->style.spacing : 0;
        const float own = nodes[child].size.raw[axis];
        size = runs_along(box, axis) ? size + gap + own : fmaxf(size, own);
    }
    return size + 2 * padding_of(box) + gutter_of(box, axis);
}

static drl_result sum_sizes(drl_ui *ui, drl_ui_page *page, int axis) {
    for (uint32_t i = page->nodes.count; i-- > 1;) {
        drl_ui_node *node = &page->nodes.items[i];
        if (node->wanted.raw[axis] > 0) {
            node->size.raw[axis] = node->wanted.raw[axis];
        } else if (drl_ui_is_box(node)) {
            node->size.raw[axis] = content_size(page, i, axis);
        } else {
            const drl_text text = drl_ui_text_of(page, node);
            vec2s size;
            DRL_TRY(drl_text_measure(ui->assets, &text, &size));
            node->size.raw[axis] = leaf_size(node, size, axis);
        }
    }
    return DRL_OK;
}

/* In a row that is too narrow, labels give way and wrap. */
static bool takes_share(const drl_ui_node *node, int axis, bool is_cramped) {
    return fills(node, axis) || (is_cramped && axis == X && node->kind == DRL_UI_LABEL);
}

static void share_along(drl_ui_page *page, uint32_t index, int axis) {
    drl_ui_node *nodes = page->nodes.items;
    float spare = nodes[index].size.raw[axis] - content_size(page, index, axis);
    const bool is_cramped = spare < -0.01f;
    float sharers = 0;
    float shared = 0;
    for (uint32_t child = index + 1; child < nodes[index].end; child = nodes[child].end) {
        if (takes_share(&nodes[child], axis, is_cramped)) {
            sharers++;
            shared += nodes[child].size.raw[axis];
        }
    }
    /* A share never shrinks to nothing: past this, the box scrolls or clips. */
    const float least = fminf(shared / fmaxf(sharers, 1), 4 * nodes[index].style.text_size);
    for (uint32_t child = index + 1; child < nodes[index].end; child = nodes[child].end) {
        if (takes_share(&nodes[child], axis, is_cramped)) {
            nodes[child].size.raw[axis] = fmaxf((shared + spare) / sharers, least);
        }
    }
}

static void share_across(drl_ui_page *page, uint32_t index, int axis) {
    drl_ui_node *nodes = page->nodes.items;
    const drl_ui_node *box = &nodes[index];
    for (uint32_t child = index + 1; child < box->end; child = nodes[child].end) {
        drl_ui_node *node = &nodes[child];
        const bool is_outermost = box->kind == DRL_UI_SCREEN;
        const float edge = is_outermost ? node->style.padding : padding_of(box);
        const float room = fmaxf(box->size.raw[axis] - 2 * edge - gutter_of(box, axis), 0);
        const bool stretches = !is_outermost && axis == X && node->wanted.x == 0;
        if (node->wanted.raw[axis] < 0 || stretches) {
            node->size.raw[axis] = room;
        } else if (is_outermost) {
            node->size.raw[axis] = fminf(node->size.raw[axis], room);
        }
    }
}

drl_result drl_ui_measure(drl_ui *ui, drl_ui_page *page) {
    page->nodes.items[0].size = page->size;
    for (int axis = X; axis <= Y; axis++) {
        DRL_TRY(sum_sizes(ui, page, axis));
        for (uint32_t i = 0; i < page->nodes.count; i++) {
            drl_ui_node *node = &page->nodes.items[i];
            if (!drl_ui_is_box(node)) {
                continue;
            }
            (runs_along(node, axis) ? share_along : share_across)(page, i, axis);
            node->content_height = axis == Y && i > 0 ? content_size(page, i, Y) : 0;
        }
    }
    return DRL_OK;
}

drl_ui_rect drl_ui_intersect(drl_ui_rect first, drl_ui_rect second) {
    return (drl_ui_rect){
        {{fmaxf(first.start.x, second.start.x), fmaxf(first.start.y, second.start.y)}},
        {{fminf(first.end.x, second.end.x), fminf(first.end.y, second.end.y)}},
    };
}

static vec2s anchored_start(const drl_ui_page *page, const drl_ui_node *node) {
    const uint32_t halves[] = {node->anchor % 3, node->anchor / 3};
    vec2s start;
    for (int axis = X; axis <= Y; axis++) {
        const float spare = page->size.raw[axis] - 2 * node->style.padding - node->size.raw[axis];
        start.raw[axis] =
            node->style.padding + spare * (float)halves[axis] / 2 + node->offset.raw[axis];
    }
    return start;
}

static void place_children(drl_ui_page *page, uint32_t index) {
    drl_ui_node *nodes = page->nodes.items;
    const drl_ui_node *box = &nodes[index];
    const float padding = padding_of(box);
    vec2s pen = {{box->rect.start.x + padding, box->rect.start.y + padding - box->scroll}};
    for (uint32_t child = index + 1; child < box->end; child = nodes[child].end) {
        drl_ui_node *node = &nodes[child];
        vec2s start = pen;
        if (box->kind == DRL_UI_SCREEN) {
            start = anchored_start(page, node);
        } else if (box->kind == DRL_UI_ROW) {
            start.y += (fmaxf(box->size.y, box->content_height) - node->size.y) / 2;
            pen.x += node->size.x + box->style.spacing;
        } else {
            const float room = box->size.x - 2 * padding - gutter_of(box, X);
            start.x += (room - node->size.x) * (float)node->style.align / 2;
            pen.y += node->size.y + box->style.spacing;
        }
        node->rect = (drl_ui_rect){start, {{start.x + node->size.x, start.y + node->size.y}}};
        node->clip = drl_ui_intersect(box->clip, box->rect);
    }
}

void drl_ui_place(drl_ui_page *page) {
    drl_ui_node *nodes = page->nodes.items;
    nodes[0].rect = (drl_ui_rect){.end = page->size};
    nodes[0].clip = nodes[0].rect;
    for (uint32_t i = 0; i < page->nodes.count; i++) {
        nodes[i].scroll = drl_ui_clamp(nodes[i].scroll, 0, drl_ui_overflow(&nodes[i]));
        place_children(page, i);
    }
}

float drl_ui_overflow(const drl_ui_node *node) {
    const float overflow = node->content_height - node->size.y;
    return overflow > 0.5f ? overflow : 0;
}

drl_ui_rect drl_ui_scroll_bar(const drl_ui_node *node) {
    return (drl_ui_rect){{{node->rect.end.x - scroll_bar_width, node->rect.start.y}},
                         node->rect.end};
}

drl_ui_rect drl_ui_scroll_thumb(const drl_ui_node *node) {
    const float height = node->size.y;
    const float length = fmaxf(height * height / node->content_height, fminf(20, height / 2));
    drl_ui_rect thumb = drl_ui_scroll_bar(node);
    thumb.start.y += (height - length) * node->scroll / drl_ui_overflow(node);
    thumb.end.y = thumb.start.y + length;
    return thumb;
}
