/* Reading frames back, and comparing them. */
#include "core/assets/file.h"
#include "core/base/kept_error.h"
#include "core/base/text.h"
#include "core/viewport/state.h"

#include <stdlib.h>

static size_t byte_count(drl_size size) {
    return (size_t)size.width * size.height * 4;
}

static drl_result read_back(drl_viewport *viewport, drl_picture *picture) {
    const drl_backend *backend = viewport->device->backend;
    if (!backend->read_pixels) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the %s backend has no pixels to read",
                        backend->name);
    }
    if (byte_count(viewport->drawn_size) == 0) {
        return drl_fail(DRL_ERROR_CONFLICT,
                        "there is no picture to read, as this backend has drawn no frame");
    }
    if (!DRL_ARRAY_RESERVE(&viewport->pixels, byte_count(viewport->drawn_size))) {
        return DRL_ERROR_MEMORY;
    }
    DRL_TRY(backend->read_pixels(viewport->device, viewport->pixels.items));
    *picture = (drl_picture){viewport->drawn_size, viewport->pixels.items};
    return DRL_OK;
}

drl_result drl_viewport_read(drl_viewport *viewport, drl_picture *picture) {
    *picture = (drl_picture){0};
    DRL_TRY(drl_require_no_frame(viewport, "read the picture"));
    drl_kept_error earlier;
    drl_error_keep(&earlier);
    drl_result result = read_back(viewport, picture);
    while (drl_device_wants_retry(viewport, result)) {
        DRL_TRY(drl_viewport_draw(viewport));
        /* The program still has to hear of it, from a frame of its own. */
        viewport->recovery.has_new_device = true;
        result = read_back(viewport, picture);
    }
    return drl_error_settle(&earlier, result);
}

drl_result drl_viewport_save_png(drl_viewport *viewport, const char *path) {
    drl_picture picture;
    const drl_result result = drl_viewport_read(viewport, &picture);
    if (result != DRL_OK) {
        drl_file_blame(path);
        return result;
    }
    return drl_png_save(path, picture.size.width, picture.size.height, picture.pixels);
}

float drl_picture_difference(drl_picture first, drl_picture second) {
    const int tolerance = 16;
    const size_t size = byte_count(first.size);
    if (first.size.width != second.size.width || first.size.height != second.size.height ||
        size == 0) {
        return 1;
    }
    size_t different = 0;
    for (size_t pixel = 0; pixel < size; pixel += 4) {
        bool differs = false;
        for (size_t i = pixel; i < pixel + 4; i++) {
            differs = differs || abs(first.pixels[i] - second.pixels[i]) > tolerance;
        }
        different += differs;
    }
    return (float)((double)different * 4 / (double)size);
}

static drl_result use_backend(drl_viewport *viewport, const char *name) {
    const bool is_in_use =
        viewport->device && drl_text_equal_any_case(name, viewport->device->backend->name);
    DRL_TRY(is_in_use ? DRL_OK : drl_viewport_switch_backend(viewport, name));
    /* A device that is lost meanwhile must not be replaced by another backend's. */
    viewport->recovery.wanted = viewport->device->backend->name;
    return DRL_OK;
}

/* What a comparison must put back. */
typedef struct choices {
    const char *backend;
    drl_pathway **forced;
} choices;

static void restore_forcing(drl_viewport *viewport, const choices *usual) {
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        viewport->kinds.items[i]->forced = usual->forced[i];
        viewport->kinds.items[i]->needs_choice = true;
    }
}

static drl_result draw_by(drl_viewport *viewport, const choices *usual, drl_route route,
                          drl_picture *picture) {
    restore_forcing(viewport, usual);
    DRL_TRY(use_backend(viewport, route.backend ? route.backend : usual->backend));
    if (route.pathway) {
        DRL_TRY(drl_pathway_force(viewport, route.pathway));
    }
    DRL_TRY(drl_viewport_draw(viewport));
    if (viewport->report.status != DRL_FRAME_DRAWN) {
        return drl_fail(DRL_ERROR_CONFLICT, "there is nothing to compare, as %s",
                        viewport->report.reason);
    }
    return drl_viewport_read(viewport, picture);
}

drl_result drl_viewport_compare(drl_viewport *viewport, drl_route first, drl_route second,
                                float *difference) {
    *difference = 1;
    DRL_TRY(drl_require_no_frame(viewport, "compare pictures"));
    const choices usual = {viewport->device->backend->name,
                           drl_allocate(viewport->kinds.count, sizeof(drl_pathway *))};
    if (!usual.forced) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        usual.forced[i] = viewport->kinds.items[i]->forced;
    }
    const char *wanted = viewport->recovery.wanted;
    drl_picture pictures[2] = {0};
    drl_result result = draw_by(viewport, &usual, first, &pictures[0]);
    /* Taken over, so that the second reading does not overwrite it. */
    uint8_t *first_pixels = viewport->pixels.items;
    viewport->pixels.items = NULL;
    viewport->pixels.capacity = 0;
    if (result == DRL_OK) {
        result = draw_by(viewport, &usual, second, &pictures[1]);
    }
    if (result == DRL_OK) {
        *difference = drl_picture_difference(pictures[0], pictures[1]);
    }
    drl_free(first_pixels);
    restore_forcing(viewport, &usual);
    drl_free(usual.forced);
    const drl_result back = use_backend(viewport, usual.backend);
    viewport->recovery.wanted = wanted;
    return back == DRL_OK ? result : back;
}
