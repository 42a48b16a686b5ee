#include "demo/examples/svg_backend/svg.h"

#include <stdlib.h>

static drl_result open_device(const drl_device_desc *desc, drl_device **device, void *user) {
    (void)desc;
    svg_device *svg = drl_allocate(1, sizeof(*svg));
    if (!svg) {
        return DRL_ERROR_MEMORY;
    }
    svg->device = (drl_device){.name = "an SVG file", .is_software = true};
    svg->path = user;
    *device = &svg->device;
    return DRL_OK;
}

static void close_device(drl_device *device) {
    drl_free(((svg_device *)device)->elements);
    drl_free(device);
}

static drl_result begin_frame(drl_device *device, const drl_frame *frame) {
    svg_device *svg = (svg_device *)device;
    svg->size = (drl_size){frame->targets[0].width, frame->targets[0].height};
    svg->count = 0;
    svg->markup = open_memstream(&svg->text, &svg->text_size);
    return svg->markup ? DRL_OK : drl_fail(DRL_ERROR_MEMORY, "out of memory for the markup");
}

drl_result svg_end_element(svg_device *svg, float depth) {
    if (svg->count == svg->capacity) {
        const size_t size = svg->capacity * sizeof(svg_element);
        svg_element *grown =
            drl_resize(svg->elements, size, 2 * size + sizeof(svg_element), _Alignof(svg_element));
        if (!grown) {
            return DRL_ERROR_MEMORY;
        }
        svg->elements = grown;
        svg->capacity = 2 * svg->capacity + 1;
    }
    const long start = svg->count ? svg->elements[svg->count - 1].end : 0;
    svg->elements[svg->count++] = (svg_element){depth, start, ftell(svg->markup)};
    return DRL_OK;
}

static long to_srgb(float linear) {
    linear = glm_clamp_zo(linear);
    return lroundf(
        255 * (linear < 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f));
}

void svg_write_fill(svg_device *svg, drl_color color) {
    fprintf(svg->markup, " fill=\"#%02lx%02lx%02lx\"", to_srgb(color.r), to_srgb(color.g),
            to_srgb(color.b));
    if (color.a < 1) {
        fprintf(svg->markup, " opacity=\"%.2f\"", (double)color.a);
    }
}

static drl_result begin_pass(drl_device *device, const drl_pass *pass) {
    svg_device *svg = (svg_device *)device;
    if (!pass->clears_color || pass->color != DRL_OUTPUT_TARGET) {
        return DRL_OK;
    }
    fprintf(svg->markup, "<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\"", pass->rect.x,
            pass->rect.y, pass->rect.width, pass->rect.height);
    svg_write_fill(svg, pass->clear_color);
    fputs("/>\n", svg->markup);
    return svg_end_element(svg, INFINITY);
}

static void end_pass(drl_device *device) {
    (void)device;
}

static int farthest_first(const void *first, const void *second) {
    const svg_element *one = first;
    const svg_element *other = second;
    return (one->depth == other->depth ? one->start > other->start : one->depth < other->depth)
               ? 1
               : -1;
}

static drl_result end_frame(drl_device *device) {
    svg_device *svg = (svg_device *)device;
    FILE *file = fclose(svg->markup) == 0 ? fopen(*svg->path, "w") : NULL;
    if (file) {
        fprintf(file,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" "
                "shape-rendering=\"crispEdges\" font-family=\"DejaVu Sans,sans-serif\">\n",
                svg->size.width, svg->size.height);
        qsort(svg->elements, svg->count, sizeof(svg_element), farthest_first);
        for (const svg_element *element = svg->elements; element < svg->elements + svg->count;
             element++) {
            fwrite(svg->text + element->start, 1, (size_t)(element->end - element->start), file);
        }
        fputs("</svg>\n", file);
    }
    free(svg->text);
    const bool has_failed = !file || ferror(file);
    return (file && fclose(file) != 0) || has_failed
               ? drl_fail(DRL_ERROR_IO, "cannot write %s", *svg->path)
               : DRL_OK;
}

drl_backend svg_backend(const char **path) {
    return (drl_backend){
        .size = sizeof(drl_backend),
        .name = "svg",
        .is_only_by_name = true,
        .user = path,
        .open = open_device,
        .close = close_device,
        .begin_frame = begin_frame,
        .begin_pass = begin_pass,
        .end_pass = end_pass,
        .end_frame = end_frame,
    };
}
