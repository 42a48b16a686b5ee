#include <drawlane/sprite.h>

#include "components/components.h"
#include "components/float_clock.h"

#include <math.h>

static drl_pixel_rect advance(drl_flipbook *book, float dt) {
    const double length = book->frame_count / fabs((double)book->rate);
    const double time = drl_float_clock_get(book->time, book->time_rest) + (double)dt;
    drl_float_clock_set(&book->time, &book->time_rest,
                        book->loops ? fmod(time, length) : fmin(time, length));
    const float position = fmaxf(0, book->time * fabsf(book->rate));
    uint32_t frame =
        position < (float)book->frame_count ? (uint32_t)position : book->frame_count - 1;
    frame = book->rate < 0 ? book->frame_count - 1 - frame : frame;
    const uint32_t columns = book->columns ? book->columns : book->frame_count;
    drl_pixel_rect cell = book->first_cell;
    cell.x += frame % columns * cell.width;
    cell.y += frame / columns * cell.height;
    return cell;
}

static void advance_flipbooks(drl_span *span, const drl_tick *tick) {
    drl_flipbook *books = drl_write(span, drl_flipbook);
    const drl_sprite *sprites = drl_read(span, drl_sprite);
    for (uint32_t i = 0; books && sprites && i < span->count; i++) {
        if (books[i].frame_count == 0) {
            continue;
        }
        const drl_pixel_rect cell = advance(&books[i], tick->dt);
        if (memcmp(&cell, &sprites[i].region, sizeof(cell)) != 0) {
            drl_write_at(span, drl_sprite, i)->region = cell;
        }
    }
}

static drl_result add_system(drl_world *world, void *user) {
    (void)user;
    const drl_system_desc desc = {.name = "flipbooks",
                                  .writes = DRL_TYPES(drl_flipbook, drl_sprite),
                                  .run = advance_flipbooks};
    return drl_system_add(world, &desc).id ? DRL_OK : drl_error_code();
}

static const drl_field fields[] = {
    DRL_FIELD_AS(drl_flipbook, first_cell, DRL_AS_STRUCT(drl_pixel_rect_fields)),
    DRL_FIELD(drl_flipbook, frame_count),
    DRL_FIELD(drl_flipbook, columns),
    DRL_FIELD(drl_flipbook, rate),
    DRL_FIELD(drl_flipbook, loops),
    DRL_FIELD(drl_flipbook, time),
    DRL_FIELD(drl_flipbook, time_rest),
    {0},
};

DRL_COMPONENT_DEFINE(drl_flipbook, .required = DRL_TYPES(drl_sprite), .setup = add_system,
                     .fields = fields);
