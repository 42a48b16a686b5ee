#ifndef DRAWLANE_COLOR_H
#define DRAWLANE_COLOR_H

#include <drawlane/api.h>

DRL_BEGIN_API

/* Linear light, not premultiplied. Channels may pass 1. */
typedef struct drl_color {
    float r;
    float g;
    float b;
    float a;
} drl_color;

/* An opaque colour from sRGB, as paint programs give it: drl_srgb(0xFF8800). */
drl_color drl_srgb(uint32_t rgb);

DRL_END_API

#endif
