#include "core/viewport/draw_list/preload.h"

#include "core/base/try.h"
#include "core/viewport/draw_list/batcher.h"

enum {
    /* Each look takes some time even if its assets are tiny. It counts as this many bytes more. */
    BYTES_PER_LOOK = 1024
};

static drl_result preload_look(const drl_kind_state *kind, uint32_t look) {
    static const drl_pass_uniforms uniforms;
    static const drl_pass pass = {.type = DRL_PASS_OPAQUE,
                                  .name = "preload",
                                  .uniforms = &uniforms,
                                  .uniform_size = sizeof(uniforms)};
    const drl_shared_look *shared = &kind->looks.entries.items[look];
    for (uint32_t part = 0; shared->users > 0 && !shared->fault && part < shared->parts.count;
         part++) {
        drl_batch batch = drl_batch_of(kind, 2 * look, part);
        batch.pass = &pass;
        DRL_TRY(kind->pathway->desc.preload(&kind->pathway->context, &batch));
    }
    return DRL_OK;
}

drl_result drl_preload_looks(const drl_render_scene *scene, drl_device *device,
                             uint64_t uploaded_before, size_t budget) {
    uint64_t overhead = 0;
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        drl_kind_state *kind = scene->kinds.items[i];
        drl_dirty_set *unloaded = &kind->looks.unloaded;
        if (!drl_kind_has_preloads(kind)) {
            continue;
        }
        for (uint32_t look = drl_dirty_set_find(unloaded, 0, true);
             look < drl_dirty_set_end(unloaded);
             look = drl_dirty_set_find(unloaded, look + 1, true)) {
            if (device->counters.asset_bytes_uploaded - uploaded_before + overhead >= budget) {
                return DRL_OK;
            }
            overhead += BYTES_PER_LOOK;
            drl_bits_assign(unloaded->words.items, look, false);
            /* An asset that the device refuses is reported if a frame comes to draw it. */
            const drl_result result = preload_look(kind, look);
            DRL_TRY(device->is_lost ? result : DRL_OK);
        }
        drl_dirty_set_clear(unloaded);
    }
    return DRL_OK;
}
