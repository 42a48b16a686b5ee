#include "core/viewport/culling/cameras.h"

/* Cameras that draw into textures go first, so that the others can show those textures. */
static bool is_drawn_before(const drl_frame_camera *first, const drl_frame_camera *second) {
    const drl_view *one = &first->setup.view;
    const drl_view *other = &second->setup.view;
    if (!one->target.generation != !other->target.generation) {
        return one->target.generation != 0;
    }
    return one->order != other->order ? one->order < other->order
                                      : first->entity.index < second->entity.index;
}

const char *drl_camera_set_up(const drl_assets *assets, const drl_source_record *record,
                              drl_size size, drl_view_setup *setup) {
    if (record->view.target.generation) {
        const drl_texture_data *texture = drl_texture_get(assets, record->view.target);
        if (!texture) {
            return "its target has been released";
        }
        if (texture->format != DRL_FORMAT_SRGBA8 || texture->level_count > 1) {
            return "its target is not an SRGBA8 texture made with no_mipmaps";
        }
        if (texture->type != DRL_IMAGE_2D) {
            return "its target is an array or a cube";
        }
        size = (drl_size){texture->levels[0].width, texture->levels[0].height};
    }
    return drl_view_setup_make(setup, &record->view, &record->placement, size);
}

drl_result drl_cameras_collect(drl_camera_list *cameras, const drl_render_scene *scene,
                               drl_size picture_size) {
    drl_source_walk walk = {.sources = &scene->sources, .type = DRL_SOURCE_VIEW};
    for (drl_source_record *record = drl_sources_next(&walk); record;
         record = drl_sources_next(&walk)) {
        drl_frame_camera camera = {.entity = record->entity};
        const char *fault =
            drl_camera_set_up(scene->context.assets, record, picture_size, &camera.setup);
        if (fault) {
            drl_source_report(record, "camera", fault);
            continue;
        }
        if (!DRL_ARRAY_EXTEND(cameras, cameras->count + 1)) {
            return DRL_ERROR_MEMORY;
        }
        uint32_t position = cameras->count - 1;
        for (; position > 0 && is_drawn_before(&camera, &cameras->items[position - 1]);
             position--) {
            cameras->items[position] = cameras->items[position - 1];
        }
        cameras->items[position] = camera;
    }
    return DRL_OK;
}
