/* Picks a backend and opens its device. */
#ifndef DRL_VIEWPORT_DEVICE_CHOICE_H
#define DRL_VIEWPORT_DEVICE_CHOICE_H

#include <drawlane/backend.h>

/* `name` is as in drl_viewport_desc. The device's `backend` points into `backends`. `losses` says
 * how many devices each backend has lost of late: one that has lost too many is not tried. */
drl_device *drl_device_choose(const drl_backend *backends, const uint32_t *losses,
                              uint32_t backend_count, const char *name,
                              const drl_device_desc *desc);

bool drl_is_automatic(const char *name);

#endif
