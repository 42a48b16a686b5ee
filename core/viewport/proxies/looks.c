#include "core/viewport/proxies/looks.h"

#include "core/assets/material/maps.h"
#include "core/assets/material/usage.h"
#include "core/assets/mesh/corners.h"
#include "core/assets/shader/shader.h"
#include "core/assets/store/change_log.h"
#include "core/assets/texture/sampler.h"
#include "core/base/hash.h"
#include "core/math/box.h"
#include "core/math/frustum.h"
#include "core/viewport/proxies/sort.h"

#include <drawlane/pathway.h>

#include <cglm/struct.h>
#include <string.h>

enum {
    /* Removing a slot searches its look's list, so the lists must stay short. */
    MOST_LISTED_SLOTS = 256
};

/* The members of a look that come before any padding. */
static const size_t unpadded_size = offsetof(drl_look, blend) + sizeof(drl_blend);

bool drl_looks_are_alike(const drl_look *first, const drl_look *second) {
    return memcmp(first, second, unpadded_size) == 0 &&
           first->ignores_materials == second->ignores_materials &&
           first->variant == second->variant && first->is_on_screen == second->is_on_screen &&
           first->is_over_cameras == second->is_over_cameras;
}

static bool has_look_of(const drl_shared_look *shared, const drl_proxy *proxy) {
    return drl_looks_are_alike(&shared->look, &proxy->look) &&
           shared->visibility.layers == proxy->visibility.layers &&
           shared->visibility.is_hidden == proxy->visibility.is_hidden &&
           shared->visibility.casts_shadow == proxy->visibility.casts_shadow &&
           shared->given_fault == proxy->fault;
}

bool drl_look_matches(const drl_shared_look *shared, const drl_proxy *proxy) {
    return has_look_of(shared, proxy) && shared->replaced.count == 0;
}

static bool is_look(const drl_shared_look *shared, const drl_proxy *proxy,
                    const drl_part_materials *replaced) {
    const size_t size = replaced->count * sizeof(drl_material);
    return shared->users > 0 && has_look_of(shared, proxy) &&
           shared->replaced.count == replaced->count &&
           (size == 0 || memcmp(shared->replaced.items, replaced->items, size) == 0);
}

/* Leaves out the flags and the fault, in which only a few looks can differ. */
static uint64_t hash_of(const drl_look *look, drl_layers layers,
                        const drl_part_materials *replaced) {
    return drl_hash_mix(drl_hash_words(look, unpadded_size),
                        (uint64_t)look->variant << 32 | layers) ^
           drl_hash_words(replaced->items, replaced->count * sizeof(drl_material));
}

const char *drl_look_fault(const drl_assets *assets, const drl_look *look, bool needs_mesh) {
    if (needs_mesh) {
        const drl_mesh_data *mesh = drl_mesh_get(assets, look->mesh);
        if (!mesh) {
            return look->mesh.generation ? "its mesh has been released" : "it has no mesh";
        }
        if (mesh->part_count > UINT32_C(1) << DRL_PART_BITS) {
            return "its mesh has too many parts";
        }
    }
    if (!drl_material_get(assets, look->material)) {
        return "its material has been released";
    }
    const drl_texture_data *texture = drl_texture_get(assets, look->texture.texture);
    if (look->texture.texture.generation && !texture) {
        return "its texture has been released";
    }
    if (texture && texture->type != DRL_IMAGE_2D) {
        return "its texture is an array or a cube";
    }
    if (!drl_sampler_is_known(look->texture.sampler)) {
        return "its sampler has an unknown filter or wrap";
    }
    if ((uint32_t)look->blend > DRL_BLEND_ADDITIVE) {
        return "its blend is not a drl_blend";
    }
    return NULL;
}

/* Whether a transmissive material lets so much light through that it casts no shadow. Shadows have
 * steps of a quarter. */
static bool is_clear_glass(const drl_material_desc *desc) {
    const float passed = (desc->color.r + desc->color.g + desc->color.b) / 3;
    const bool absorbs = desc->thickness > 0 && desc->attenuation_distance > 0;
    return passed * desc->transmission * (1 - desc->metallic) > 7.0f / 8 && !absorbs &&
           !desc->color_map.texture.generation && !desc->transmission_map.texture.generation &&
           !desc->shader;
}

drl_look_part drl_look_part_of(const drl_assets *assets, const drl_look *look,
                               const drl_mesh_part *mesh_part) {
    drl_look_part part = {
        .blend = look->blend,
        .alpha = 1,
        .min_size = mesh_part ? mesh_part->min_size : 0,
        .max_size = mesh_part && mesh_part->max_size > 0 ? mesh_part->max_size : INFINITY,
    };
    bool is_clear = false;
    if (look->material.generation || (mesh_part && !look->ignores_materials)) {
        part.material = look->material.generation ? look->material : mesh_part->material;
        const drl_stored_material *stored = drl_material_find(assets, part.material);
        const drl_material_desc *desc = stored ? &stored->desc : NULL;
        part.is_transmissive = stored && stored->usage.features & DRL_USES_TRANSMISSION;
        is_clear = part.is_transmissive && is_clear_glass(desc);
        part.blend = desc ? desc->blend : DRL_BLEND_OPAQUE;
        part.alpha = desc ? desc->color.a : 1;
        part.bounds_margin = desc ? desc->bounds_margin : 0;
    }
    const bool may_be_solid =
        mesh_part && part.blend == DRL_BLEND_ALPHA && part.alpha >= DRL_SOLID_ALPHA;
    part.casts_shadow = (drl_blend_is_opaque(part.blend) || may_be_solid) && !is_clear;
    return part;
}

/* Goes by the indices, as parts may share one array of vertices. */
static vec3s center_of(const drl_mesh_part *part) {
    drl_box box = drl_box_empty();
    for (uint32_t i = 0; i < drl_corner_count(part); i++) {
        drl_box_add_point(&box, part->positions[drl_corner_vertex(part, i)]);
    }
    return drl_sphere_around(drl_box_or_zeros(box)).center;
}

static void measure_mesh(drl_shared_look *shared, const drl_mesh_data *mesh) {
    const drl_sphere bounds = drl_sphere_around(mesh->bounds);
    shared->bounds_changed |= !drl_spheres_are_equal(bounds, shared->mesh_bounds);
    shared->mesh_bounds = bounds;
    shared->is_flat =
        glms_vec3_min(glms_vec3_sub(mesh->bounds.max, mesh->bounds.min)) <= 1e-5f * bounds.radius;
    const bool needs_centers = shared->has_transparent_parts && mesh->part_count > 1;
    if (needs_centers && shared->measured_revision != mesh->revision) {
        for (uint32_t i = 0; i < mesh->part_count; i++) {
            shared->parts.items[i].center = center_of(&mesh->parts[i]);
        }
    }
    shared->measured_revision = needs_centers ? mesh->revision : 0;
}

static bool resolve(drl_looks *looks, drl_shared_look *shared) {
    shared->fault = shared->given_fault
                        ? shared->given_fault
                        : drl_look_fault(looks->assets, &shared->look, looks->need_meshes);
    if (shared->fault) {
        return true;
    }
    const drl_mesh_data *mesh =
        looks->need_meshes ? drl_mesh_get(looks->assets, shared->look.mesh) : NULL;
    const uint32_t part_count = mesh ? mesh->part_count : 1;
    if (!DRL_ARRAY_RESERVE(&shared->parts, part_count)) {
        return false;
    }
    shared->parts.count = part_count;
    shared->geometry = mesh ? mesh->parts : NULL;
    shared->has_opaque_parts = false;
    shared->has_transparent_parts = false;
    shared->has_casting_parts = false;
    shared->has_levels = false;
    float margin = 0;
    for (uint32_t i = 0; i < part_count; i++) {
        drl_look look = shared->look;
        if (i < shared->replaced.count && shared->replaced.items[i].generation) {
            look.material = shared->replaced.items[i];
        }
        drl_look_part part = drl_look_part_of(looks->assets, &look, mesh ? &mesh->parts[i] : NULL);
        if (mesh && shared->measured_revision == mesh->revision) {
            part.center = shared->parts.items[i].center;
        }
        shared->parts.items[i] = part;
        shared->has_levels |= part.min_size > 0 || isfinite(part.max_size);
        shared->has_opaque_parts |= drl_look_part_is_opaque(&part);
        shared->has_transparent_parts |= !drl_look_part_is_opaque(&part);
        shared->has_casting_parts |= part.casts_shadow;
        looks->has_alpha_blending |= part.blend == DRL_BLEND_ALPHA;
        margin = fmaxf(margin, part.bounds_margin);
    }
    shared->bounds_changed |= margin != shared->bounds_margin;
    shared->bounds_margin = margin;
    looks->has_margins |= margin > 0;
    if (mesh) {
        measure_mesh(shared, mesh);
    }
    return true;
}

static void update_shape(const drl_assets *assets, drl_shared_look *shared) {
    drl_look_shape shape = {0};
    if (!shared->fault && shared->visibility.casts_shadow && shared->has_casting_parts) {
        shape = drl_look_shape_start(assets, &shared->look);
        for (uint32_t i = 0; i < shared->parts.count; i++) {
            shape.hash = drl_hash_mix(shape.hash, shared->parts.items[i].blend);
            if (shared->parts.items[i].casts_shadow) {
                drl_look_shape_add(&shape, assets, shared->parts.items[i].material);
            }
        }
    }
    shared->shape_changed |= shape.casts != shared->shape.casts || shape.hash != shared->shape.hash;
    shared->shape = shape;
}

static void summarize(drl_looks *looks, uint32_t index) {
    const drl_shared_look *shared = &looks->entries.items[index];
    looks->summaries.items[index] = (drl_look_summary){
        .layers = drl_look_is_seen(shared, DRL_ALL_LAYERS) ? shared->visibility.layers : 0,
        .is_simple =
            shared->has_opaque_parts && !shared->has_transparent_parts && !shared->has_levels,
        .casts_shadow = shared->visibility.casts_shadow && shared->has_casting_parts,
        .has_animated_shadow = shared->shape.is_animated,
        .is_popular = shared->users >= DRL_POPULAR_USERS,
    };
}

/* Does nothing for an asset that is none or gone, as that never changes again. */
static bool depend_on(drl_looks *looks, uint32_t index, drl_asset_id asset) {
    return !drl_asset_find(looks->assets, asset) ||
           drl_asset_users_add(&looks->asset_users, asset, index,
                               &looks->entries.items[index].first_link);
}

/* A material's maps and shader matter to a look only where they shape its shadow. */
static bool depend_on_material(drl_looks *looks, uint32_t index, drl_material material) {
    const drl_stored_material *stored = drl_material_find(looks->assets, material);
    bool succeeded = depend_on(looks, index, DRL_ASSET_ID(DRL_ASSET_MATERIAL, material));
    if (!stored || (stored->desc.blend == DRL_BLEND_OPAQUE && !stored->desc.shader &&
                    stored->desc.transmission == 0)) {
        return succeeded;
    }
    for (drl_map_role role = 0; succeeded && role < DRL_MAP_COUNT; role++) {
        const drl_texture texture = drl_map_of(&stored->desc, role)->texture;
        succeeded = depend_on(looks, index, DRL_ASSET_ID(DRL_ASSET_TEXTURE, texture));
    }
    const drl_shader shader = drl_shader_of(looks->assets, stored->desc.shader);
    return succeeded && depend_on(looks, index, DRL_ASSET_ID(DRL_ASSET_SHADER, shader));
}

static bool find_dependencies(drl_looks *looks, uint32_t index) {
    drl_shared_look *shared = &looks->entries.items[index];
    const drl_look *look = &shared->look;
    drl_asset_users_remove(&looks->asset_users, &shared->first_link);
    bool succeeded =
        depend_on(looks, index, DRL_ASSET_ID(DRL_ASSET_MESH, look->mesh)) &&
        depend_on(looks, index, DRL_ASSET_ID(DRL_ASSET_MATERIAL, look->material)) &&
        depend_on(looks, index, DRL_ASSET_ID(DRL_ASSET_TEXTURE, look->texture.texture));
    for (uint32_t i = 0; succeeded && !shared->fault && i < shared->parts.count; i++) {
        succeeded = depend_on_material(looks, index, shared->parts.items[i].material);
    }
    return succeeded;
}

/* The entry keeps the memory of its lists for the next look, so that a drawable whose look changes
 * in every frame allocates nothing. */
static void remove_entry(drl_looks *looks, uint32_t index) {
    drl_shared_look *shared = &looks->entries.items[index];
    const drl_look_parts parts = shared->parts;
    const drl_slot_list slots = {.items = shared->slots.items, .capacity = shared->slots.capacity};
    drl_asset_users_remove(&looks->asset_users, &shared->first_link);
    DRL_ARRAY_FREE(&shared->replaced);
    DRL_ARRAY_FREE(&shared->groups.words);
    DRL_SLOT_POOL_REMOVE(&looks->entries, index);
    shared->parts = parts;
    shared->slots = slots;
}

static bool copy_replaced(drl_shared_look *shared, const drl_part_materials *replaced) {
    if (!DRL_ARRAY_EXTEND(&shared->replaced, replaced->count)) {
        return false;
    }
    for (uint32_t i = 0; i < replaced->count; i++) {
        shared->replaced.items[i] = replaced->items[i];
    }
    return true;
}

static uint32_t add_look(drl_looks *looks, const drl_proxy *proxy,
                         const drl_part_materials *replaced) {
    if (!drl_hash_map_reserve(&looks->by_key, (size_t)looks->entries.slots.live_count + 1)) {
        return DRL_NO_LOOK;
    }
    drl_slot_handle handle;
    drl_shared_look *shared = DRL_SLOT_POOL_ADD(&looks->entries, &handle);
    if (!shared) {
        return DRL_NO_LOOK;
    }
    shared->look = proxy->look;
    shared->visibility = proxy->visibility;
    shared->given_fault = proxy->fault;
    if (!drl_dirty_set_reserve(&looks->unloaded, handle.index + 1) ||
        !DRL_ARRAY_EXTEND(&looks->summaries, handle.index + 1) ||
        !copy_replaced(shared, replaced) || !resolve(looks, shared) ||
        !find_dependencies(looks, handle.index)) {
        remove_entry(looks, handle.index);
        return DRL_NO_LOOK;
    }
    shared->bounds_changed = false;
    update_shape(looks->assets, shared);
    shared->shape_changed = false;
    summarize(looks, handle.index);
    drl_dirty_set_add(&looks->unloaded, handle.index);
    drl_hash_map_add(&looks->by_key,
                     hash_of(&shared->look, shared->visibility.layers, &shared->replaced),
                     handle.index);
    return handle.index;
}

static uint32_t find_look(const drl_looks *looks, const drl_proxy *proxy,
                          const drl_part_materials *replaced, uint32_t likely) {
    if (likely != DRL_NO_LOOK && is_look(&looks->entries.items[likely], proxy, replaced)) {
        return likely;
    }
    drl_hash_search search = drl_hash_map_search(
        &looks->by_key, hash_of(&proxy->look, proxy->visibility.layers, replaced));
    while (drl_hash_search_next(&search)) {
        if (is_look(&looks->entries.items[search.index], proxy, replaced)) {
            return search.index;
        }
    }
    return DRL_NO_LOOK;
}

void drl_looks_free(drl_looks *looks) {
    for (uint32_t i = 0; i < looks->entries.slots.count; i++) {
        DRL_ARRAY_FREE(&looks->entries.items[i].parts);
        DRL_ARRAY_FREE(&looks->entries.items[i].replaced);
        DRL_ARRAY_FREE(&looks->entries.items[i].slots);
        DRL_ARRAY_FREE(&looks->entries.items[i].groups.words);
    }
    drl_asset_users_free(&looks->asset_users);
    DRL_ARRAY_FREE(&looks->changed);
    DRL_ARRAY_FREE(&looks->summaries);
    DRL_ARRAY_FREE(&looks->unloaded.words);
    DRL_SLOT_POOL_FREE(&looks->entries);
    drl_hash_map_free(&looks->by_key);
}

uint32_t drl_looks_acquire(drl_looks *looks, const drl_proxy *proxy,
                           const drl_part_materials *replaced, uint32_t likely) {
    uint32_t index = find_look(looks, proxy, replaced, likely);
    if (index == DRL_NO_LOOK) {
        index = add_look(looks, proxy, replaced);
    }
    if (index != DRL_NO_LOOK) {
        const uint32_t users = ++looks->entries.items[index].users;
        looks->summaries.items[index].is_popular = users >= DRL_POPULAR_USERS;
    }
    return index;
}

void drl_looks_release(drl_looks *looks, uint32_t index) {
    drl_shared_look *shared = &looks->entries.items[index];
    looks->summaries.items[index].is_popular = --shared->users >= DRL_POPULAR_USERS;
    if (shared->users > 0) {
        return;
    }
    drl_hash_map_remove(&looks->by_key,
                        hash_of(&shared->look, shared->visibility.layers, &shared->replaced),
                        index);
    remove_entry(looks, index);
}

static bool add_to_group(drl_shared_look *shared, uint32_t slot) {
    const uint32_t group = slot / DRL_SLOTS_IN_GROUP;
    if (!drl_dirty_set_reserve(&shared->groups, group + 1)) {
        return false;
    }
    drl_dirty_set_add(&shared->groups, group);
    return true;
}

bool drl_look_add_slot(drl_shared_look *shared, uint32_t slot) {
    if (shared->slots.count == MOST_LISTED_SLOTS || !drl_dirty_set_is_empty(&shared->groups)) {
        for (; shared->slots.count > 0; shared->slots.count--) {
            if (!add_to_group(shared, shared->slots.items[shared->slots.count - 1])) {
                return false;
            }
        }
        return add_to_group(shared, slot);
    }
    uint32_t *added = DRL_ARRAY_PUSH(&shared->slots);
    if (added) {
        *added = slot;
    }
    return added != NULL;
}

void drl_look_remove_slot(drl_shared_look *shared, uint32_t slot) {
    for (uint32_t i = 0; i < shared->slots.count; i++) {
        if (shared->slots.items[i] == slot) {
            shared->slots.items[i] = shared->slots.items[--shared->slots.count];
            return;
        }
    }
}

static bool has_newer_material(const drl_looks *looks, const drl_shared_look *shared) {
    for (uint32_t i = 0; !shared->fault && i < shared->parts.count; i++) {
        const drl_stored_material *stored =
            drl_material_find(looks->assets, shared->parts.items[i].material);
        if (stored && stored->revision > looks->assets_revision) {
            return true;
        }
    }
    return false;
}

static bool list_users(drl_looks *looks, drl_asset_kind kind, uint32_t asset) {
    const drl_asset_users *users = &looks->asset_users;
    for (uint32_t link = drl_asset_users_first(users, kind, asset); link;
         link = users->links.items[link].next_of_asset) {
        const uint32_t index = users->links.items[link].user;
        if (looks->entries.items[index].is_listed) {
            continue;
        }
        uint32_t *listed = DRL_ARRAY_PUSH(&looks->changed);
        if (!listed) {
            return false;
        }
        *listed = index;
        looks->entries.items[index].is_listed = true;
    }
    return true;
}

static bool list_changed(drl_looks *looks) {
    static const drl_asset_kind kinds[] = {DRL_ASSET_MESH, DRL_ASSET_MATERIAL, DRL_ASSET_TEXTURE,
                                           DRL_ASSET_SHADER};
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        drl_changed_assets changed =
            drl_assets_changed_since(looks->assets, kinds[i], looks->assets_revision);
        while (drl_changed_assets_next(&changed)) {
            if (!list_users(looks, kinds[i], changed.index)) {
                return false;
            }
        }
    }
    return true;
}

drl_result drl_looks_refresh(drl_looks *looks) {
    if (drl_assets_revision(looks->assets) == looks->assets_revision ||
        looks->entries.slots.live_count == 0) {
        return DRL_OK;
    }
    if (!list_changed(looks)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < looks->changed.count; i++) {
        drl_shared_look *shared = &looks->entries.items[looks->changed.items[i]];
        /* After a failed frame, the list may name a look that has gone since. */
        if (shared->users == 0) {
            continue;
        }
        if (!resolve(looks, shared) || !find_dependencies(looks, looks->changed.items[i])) {
            return DRL_ERROR_MEMORY;
        }
        update_shape(looks->assets, shared);
        summarize(looks, looks->changed.items[i]);
        shared->material_changed = has_newer_material(looks, shared);
        if (shared->material_changed) {
            drl_dirty_set_add(&looks->unloaded, looks->changed.items[i]);
        }
    }
    return DRL_OK;
}

void drl_looks_accept(drl_looks *looks) {
    for (uint32_t i = 0; i < looks->changed.count; i++) {
        drl_shared_look *shared = &looks->entries.items[looks->changed.items[i]];
        shared->is_listed = false;
        shared->bounds_changed = false;
        shared->shape_changed = false;
        shared->material_changed = false;
    }
    looks->changed.count = 0;
    looks->assets_revision = drl_assets_revision(looks->assets);
}
