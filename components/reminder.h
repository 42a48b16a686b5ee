/* An add-on's components do nothing until it is started, which is easy to forget. */
#ifndef DRL_COMPONENTS_REMINDER_H
#define DRL_COMPONENTS_REMINDER_H

#include <drawlane/type.h>

typedef struct drl_reminder {
    const drl_type *component;
    const drl_type *link; /* the singleton that starting adds */
    const char *start;    /* the function's name */
} drl_reminder;

/* A type's `setup`, with a drl_reminder as its `user`. Warns once if a fixed step finds the
 * component in use and the add-on not started. */
drl_result drl_reminder_set_up(drl_world *world, void *user);

#endif
