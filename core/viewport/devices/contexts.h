/* The OpenGL contexts to ask for, with a window or without, best first. */
#ifndef DRL_DEVICES_CONTEXTS_H
#define DRL_DEVICES_CONTEXTS_H

#include <drawlane/api.h>

typedef struct drl_gl_context_wish {
    int major;
    int minor;
    bool tells_of_resets;
} drl_gl_context_wish;

enum {
    DRL_GL_CONTEXT_WISHES = 4
};

/* A driver may give exactly the version that is asked for, and 4.3 brings compute shaders. */
static inline drl_gl_context_wish drl_gl_context_wish_at(uint32_t index) {
    static const drl_gl_context_wish wishes[DRL_GL_CONTEXT_WISHES] = {
        {4, 3, true}, {4, 3, false}, {3, 3, true}, {3, 3, false}};
    return wishes[index];
}

#endif
