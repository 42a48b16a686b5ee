#include "core/viewport/sighting.h"

#include "core/base/saved_error.h"
#include "core/viewport/proxies/changes.h"

/* Pathways leave out such a material, and keep no list of them. */
static bool has_unusable_shader(drl_device *device, const drl_material_desc *material) {
    if (!material->shader || !device->packets) {
        return false;
    }
    drl_saved_error earlier;
    drl_error_save(&earlier);
    drl_program program = {0};
    const drl_result result = device->packets->program_create(device, material->shader, &program);
    if (result == DRL_OK) {
        device->packets->program_release(device, program);
    }
    drl_error_restore(&earlier);
    return result != DRL_OK && result != DRL_ERROR_MEMORY;
}

static bool has_no_extent(const drl_affine *placement) {
    bool is_zero = true;
    for (int i = 0; i < 9; i++) {
        is_zero = is_zero && placement->rows[i / 3][i % 3] == 0;
    }
    return is_zero;
}

static const char *why_part_is_unseen(const drl_sighted_proxy *proxy, const drl_mesh_part *geometry,
                                      const drl_look_part *part, drl_sphere bounds) {
    const drl_kind_state *kind = proxy->kind;
    const drl_view_setup *setup = proxy->setup;
    drl_pass_uniforms view = {0};
    drl_view_setup_write(setup, &view);
    drl_sighting sighting = {
        .assets = kind->context->assets,
        .look = drl_kind_look_at(kind, proxy->slot)->look,
        .geometry = geometry,
        .parameters = drl_registry_payload(&kind->registry, proxy->slot),
        .data = drl_kind_data(kind, proxy->slot),
        .placement = *drl_kind_placement(kind, proxy->slot),
        .view = &view,
        .pick = proxy->pick,
    };
    sighting.is_multisampled = setup->view.msaa && !sighting.look.is_on_screen;
    sighting.look.material = part->material;
    sighting.look.blend = part->blend;
    const drl_batch_sink sink = {.scene = &proxy->viewport->scene,
                                 .own_target = setup->view.target};
    if (drl_shows_own_target(&sink, &sighting.look)) {
        return "it shows the texture that its camera draws into";
    }
    if (has_unusable_shader(proxy->viewport->owner.device,
                            drl_material_get(sighting.assets, part->material))) {
        return "its material's shader cannot be compiled";
    }
    if (kind->desc.explain) {
        return kind->desc.explain(&sighting, kind->desc.user);
    }
    return bounds.radius == 0 && has_no_extent(&sighting.placement) ? "its scale is zero" : NULL;
}

const char *drl_why_parts_are_unseen(const drl_sighted_proxy *proxy, bool *has_level) {
    const drl_kind_state *kind = proxy->kind;
    const drl_assets *assets = kind->context->assets;
    const drl_look *look = &drl_kind_look_at(kind, proxy->slot)->look;
    const drl_mesh_data *mesh = kind->desc.draws_meshes ? drl_mesh_get(assets, look->mesh) : NULL;
    const uint32_t count = mesh ? mesh->part_count : 1;
    const drl_sphere bounds =
        drl_index_entry(&kind->index, kind->index.places.items[proxy->slot]).bounds;
    const float size =
        look->is_on_screen ? FLT_MAX : drl_detail_size(&proxy->setup->detail, bounds);
    const char *reason =
        count ? "its mesh has no level of detail for its size in view" : "its mesh has no parts";
    *has_level = false;
    /* A pick goes on past the first part that is seen, as a later one may be nearer. */
    for (uint32_t i = 0; i < count && (reason || proxy->pick); i++) {
        const drl_mesh_part *geometry = mesh ? &mesh->parts[i] : NULL;
        const drl_look_part part = drl_look_part_of(assets, look, geometry);
        if (!drl_look_part_shows_at(&part, size)) {
            continue;
        }
        const float distance = proxy->pick ? proxy->pick->distance : 0;
        const char *own = why_part_is_unseen(proxy, geometry, &part, bounds);
        if (own && proxy->pick) {
            proxy->pick->distance = distance;
        }
        reason = !own || !*has_level ? own : reason;
        *has_level = true;
    }
    return reason;
}

drl_view_setup drl_whole_picture_view(const drl_viewport *viewport) {
    const drl_size size = viewport->drawn_size;
    return (drl_view_setup){.view.layers = DRL_ALL_LAYERS,
                            .target_size = size,
                            .rect = {0, 0, size.width, size.height},
                            .eye = drl_at_origin};
}
