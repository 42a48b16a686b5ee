/* Uploads the assets of new looks ahead of need, so that turning towards them causes no hitch. */
#ifndef DRL_VIEWPORT_DRAW_LIST_PRELOAD_H
#define DRL_VIEWPORT_DRAW_LIST_PRELOAD_H

#include "core/viewport/proxies/render_scene.h"

static inline bool drl_kind_has_preloads(const drl_kind_state *kind) {
    return kind->pathway && kind->pathway->desc.preload &&
           !drl_dirty_set_is_empty(&kind->looks.unloaded);
}

/* After the pathways have prepared. Stops once the device's count of uploaded asset bytes is
 * `budget` above `uploaded_before`. */
drl_result drl_preload_looks(const drl_render_scene *scene, drl_device *device,
                             uint64_t uploaded_before, size_t budget);

#endif
