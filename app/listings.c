#include "app/state.h"

#include <drawlane/pathway.h>

#include <stdio.h>

void drl_list_backends(drl_app *app) {
    const drl_device_desc desc = {.assets = app->assets,
                                  .window = app->window ? drl_desktop_window_callbacks(app->window)
                                                        : NULL};
    for (uint32_t i = 0; i < app->backends.count; i++) {
        const drl_backend *backend = app->backends.items[i];
        drl_device *device = NULL;
        if (backend->open(&desc, &device, backend->user) == DRL_OK) {
            printf("%s\t%s\n", backend->name, device->name);
            backend->close(device);
        } else {
            printf("%s\tcannot run: %s\n", backend->name, drl_error_message());
        }
    }
}

void drl_list_pathways(drl_viewport *viewport) {
    static const char *const statuses[] = {"chosen", "available", "unsupported"};
    drl_pathway_info info;
    for (uint32_t i = 0; drl_pathway_at(viewport, i, &info); i++) {
        printf("%s\t%s\t%s\t%s\n", info.kind, info.name, statuses[info.status], info.reason);
    }
}
