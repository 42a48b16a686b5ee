/* A whole backend, which writes each frame to an SVG file. */
#ifndef SVG_H
#define SVG_H

#include <drawlane/drawlane.h>

#include <cglm/struct.h>
#include <stdio.h>

/* SVG has no depth buffer, so elements are kept until the frame ends, and written back to front. */
typedef struct svg_element {
    float depth;
    long start; /* in `markup` */
    long end;
} svg_element;

typedef struct svg_device {
    drl_device device;
    const char *const *path;
    drl_size size;
    FILE *markup;
    char *text; /* what `markup` writes to */
    size_t text_size;
    svg_element *elements;
    size_t count;
    size_t capacity;
} svg_device;

/* `path` points to where the file's name will be by the first frame. */
drl_backend svg_backend(const char **path);

/* Makes an element of all that has been written to `markup` since the last one. */
drl_result svg_end_element(svg_device *svg, float depth);

/* Writes a fill of that colour, as attributes. */
void svg_write_fill(svg_device *svg, drl_color color);

/* For triangles, which is all that the backend needs, and for text, so that it stays text. */
drl_result svg_pathways_add(drl_viewport *viewport);

#endif
