/* Light probes. Each is captured as a cube, and filtered into one layer of an array image: an
 * octahedral map whose levels run from a mirror's reflection to diffuse light. Several features
 * share the work, as the shadows of point and spot lights must be drawn between planning a capture
 * and making it. */
#include "pathways/features/features.h"
#include "pathways/features/placements.h"

#include <drawlane/memory.h>

#include <cglm/struct.h>
#include <shaders/copy.h>
#include <shaders/probe_background.h>
#include <shaders/probe_filter.h>

enum {
    FACE_SIZE = 128,
    MAP_SIZE = 256,
    MAP_LEVELS = 5, /* as in probes.glsl */
    /* The first round is lit by direct light alone. The second is also lit by the first. */
    ROUNDS = 2,
};

typedef struct probe_slot {
    drl_entity entity; /* none in a free slot */
    uint32_t light;    /* its index for drl_graph_light, in this frame */
    bool is_present;   /* in this frame */
    bool is_due;       /* to be captured in this frame */

    bool has_map;
    bool is_outdated;
    uint64_t revision;       /* of the probe, in the last frame */
    drl_affine placement;    /* in the last frame */
    uint64_t light_revision; /* of the lights that reach it */
    float age;               /* seconds since the capture */
} probe_slot;

typedef struct light_probes {
    probe_slot slots[DRL_MAX_LIGHT_PROBES];
    uint32_t layer_count;    /* of the image */
    uint64_t light_revision; /* of all lights */
    drl_layers seen_layers;
    drl_image image;
    drl_image cube; /* none in a frame that captures nothing */
    bool is_capturing;
    uint32_t feature_count; /* that share this state */
} light_probes;

static probe_slot *slot_for(light_probes *self, drl_entity entity) {
    for (probe_slot *slot = self->slots; slot < self->slots + DRL_MAX_LIGHT_PROBES; slot++) {
        if (slot->entity.index == entity.index && slot->entity.generation == entity.generation) {
            return slot;
        }
    }
    return NULL;
}

/* Marks the slots of the probes that exist. With `adds`, new probes take free slots. */
static void match_probes(light_probes *self, const drl_graph *graph, bool adds) {
    const drl_light_info *info = NULL;
    for (uint32_t light = 0; (info = drl_graph_light(graph, light)); light++) {
        if (info->light->type != DRL_LIGHT_PROBE) {
            continue;
        }
        probe_slot *slot = slot_for(self, info->entity);
        if (!slot && adds) {
            slot = slot_for(self, (drl_entity){0});
        }
        if (slot) {
            slot->entity = info->entity;
            slot->light = light;
            slot->is_present = true;
        }
    }
}

/* Gives each probe a slot, and sizes the image to a power of two of layers that holds them all. */
static void assign_slots(light_probes *self, const drl_graph *graph) {
    for (uint32_t i = 0; i < self->layer_count; i++) {
        self->slots[i].is_present = false;
    }
    match_probes(self, graph, false);
    for (uint32_t i = 0; i < self->layer_count; i++) {
        if (!self->slots[i].is_present) {
            self->slots[i] = (probe_slot){0};
        }
    }
    match_probes(self, graph, true);
    uint32_t used_count = DRL_MAX_LIGHT_PROBES;
    while (used_count > 0 && !self->slots[used_count - 1].is_present) {
        used_count--;
    }
    self->layer_count = used_count > 0 ? self->layer_count : 0;
    while (self->layer_count < used_count) {
        self->layer_count = self->layer_count ? 2 * self->layer_count : 1;
    }
}

/* A number that changes whenever one of the lights that reach `bounds` does. */
static uint64_t revision_of_lights(const drl_graph *graph, drl_sphere bounds) {
    uint64_t sum = 0;
    const drl_light_info *info = NULL;
    for (uint32_t light = 0; (info = drl_graph_light(graph, light)); light++) {
        if (info->light->type != DRL_LIGHT_PROBE &&
            glms_vec3_distance(info->bounds.center, bounds.center) <=
                info->bounds.radius + bounds.radius) {
            sum += info->revision;
        }
    }
    return sum;
}

static void check_slot(probe_slot *slot, drl_graph *graph, bool have_lights_changed) {
    const drl_light_info *info = drl_graph_light(graph, slot->light);
    /* A frame counts as some time even while the world's clock stands still. */
    slot->age += fmaxf(drl_graph_uniforms(graph)->delta_time, 1e-3f);
    const bool has_moved = !drl_are_same_placements(&slot->placement, info->placement);
    /* A moving probe is refreshed at its interval, and not in every frame. */
    slot->has_map = slot->has_map && (slot->revision == info->revision || has_moved);
    slot->revision = info->revision;
    slot->placement = *info->placement;
    slot->is_outdated =
        drl_graph_meshes_changed(graph, info->bounds) || slot->is_outdated || has_moved ||
        (have_lights_changed && slot->light_revision != revision_of_lights(graph, info->bounds));
    slot->is_due = !slot->has_map;
}

/* New and edited probes are due at once. Of the outdated ones, only the oldest is. */
static bool choose_due_probes(light_probes *self, drl_graph *graph, bool has_lost_maps) {
    const uint64_t light_revision = revision_of_lights(graph, (drl_sphere){.radius = INFINITY});
    probe_slot *oldest = NULL;
    bool is_any_due = false;
    for (probe_slot *slot = self->slots; slot < self->slots + self->layer_count; slot++) {
        if (!slot->is_present) {
            continue;
        }
        slot->has_map = slot->has_map && !has_lost_maps;
        check_slot(slot, graph, light_revision != self->light_revision);
        is_any_due = is_any_due || slot->is_due;
        const float interval = drl_graph_light(graph, slot->light)->light->probe.refresh_interval;
        if (slot->is_outdated && slot->age >= interval && (!oldest || slot->age > oldest->age)) {
            oldest = slot;
        }
    }
    self->light_revision = light_revision;
    if (oldest) {
        oldest->is_due = true;
    }
    return is_any_due || oldest;
}

static void plan(drl_graph *graph, const drl_view *view, void *user) {
    light_probes *self = user;
    self->cube = (drl_image){0};
    assign_slots(self, graph);
    if (self->layer_count == 0) {
        return;
    }
    self->image = drl_graph_image(graph, &(drl_image_desc){.name = "light_probes",
                                                           .format = DRL_FORMAT_RGBA16F,
                                                           .width = MAP_SIZE,
                                                           .height = MAP_SIZE,
                                                           .type = DRL_IMAGE_ARRAY,
                                                           .layers = self->layer_count,
                                                           .levels = MAP_LEVELS,
                                                           .is_kept = true});
    drl_graph_set_lighting_image(graph, DRL_LIGHTING_PROBES, self->image);
    for (uint32_t i = 0; i < self->layer_count; i++) {
        if (self->slots[i].is_present) {
            drl_graph_set_light_map(graph, self->slots[i].light, &(drl_light_map){.layer = i});
        }
    }
    const bool has_lost_maps =
        drl_graph_is_new(graph, self->image) || self->seen_layers != view->layers;
    self->seen_layers = view->layers;
    if (choose_due_probes(self, graph, has_lost_maps)) {
        self->cube = drl_graph_image(graph, &(drl_image_desc){.name = "light_probes.capture",
                                                              .format = DRL_FORMAT_RGBA16F,
                                                              .width = FACE_SIZE,
                                                              .height = FACE_SIZE,
                                                              .type = DRL_IMAGE_CUBE,
                                                              .levels = DRL_ALL_LEVELS});
    }
}

static void draw_cube(light_probes *self, drl_graph *graph, const drl_light_info *info) {
    const drl_view view = {.field_of_view = GLM_PI_2f,
                           .near_plane = 0.02f,
                           .far_plane = fmaxf(1000, 2 * info->bounds.radius),
                           .layers = self->seen_layers & info->light->probe.layers};
    const vec3s position = drl_affine_point(info->placement, info->light->probe.capture_offset);
    self->is_capturing = true;
    for (uint32_t face = 0; face < 6; face++) {
        const drl_affine placement = drl_cube_face_placement(position, face);
        const drl_image picture = drl_graph_draw_view(
            graph, &(drl_secondary_view){&view, &placement, .size = {FACE_SIZE, FACE_SIZE}});
        drl_graph_pass(graph,
                       &(drl_graph_pass_desc){.name = "light_probes.face",
                                              .code = &copy_code,
                                              .reads = {picture},
                                              .colors = {drl_image_layer(self->cube, face)}});
    }
    self->is_capturing = false;
    drl_graph_mipmaps(graph, self->cube);
}

static drl_image level_of(const light_probes *self, const probe_slot *slot, uint32_t level) {
    return drl_image_level(drl_image_layer(self->image, (uint32_t)(slot - self->slots)), level);
}

static void filter_cube(const light_probes *self, drl_graph *graph, const probe_slot *slot) {
    for (uint32_t level = 0; level < MAP_LEVELS; level++) {
        const float roughness = (float)level / (MAP_LEVELS - 1);
        drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "light_probes.filter",
                                                     .code = &probe_filter_code,
                                                     .uniforms = &roughness,
                                                     .uniform_size = sizeof(roughness),
                                                     .reads = {self->cube},
                                                     .colors = {level_of(self, slot, level)}});
    }
}

/* Starts from darkness, so that no light from the sky or from an earlier capture lingers. */
static void start_capture(const light_probes *self, drl_graph *graph, probe_slot *slot) {
    const drl_light_info *info = drl_graph_light(graph, slot->light);
    slot->has_map = false;
    slot->is_outdated = false;
    slot->light_revision = revision_of_lights(graph, info->bounds);
    slot->age = 0;
    for (uint32_t level = 0; level < MAP_LEVELS; level++) {
        drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "light_probes.clear",
                                                     .colors = {level_of(self, slot, level)},
                                                     .clears = true});
    }
}

/* Runs after the captures, so a frame that fails before then leaves its probes with no map. */
static drl_result note_captured(const drl_pass_context *context, void *user) {
    (void)context;
    light_probes *self = user;
    for (uint32_t i = 0; i < self->layer_count; i++) {
        self->slots[i].has_map = self->slots[i].is_present;
    }
    return DRL_OK;
}

static void capture(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    light_probes *self = user;
    if (!self->cube.id) {
        return;
    }
    probe_slot *const end = self->slots + self->layer_count;
    for (probe_slot *slot = self->slots; slot < end; slot++) {
        if (slot->is_due) {
            start_capture(self, graph, slot);
        }
    }
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (const probe_slot *slot = self->slots; slot < end; slot++) {
            if (slot->is_due) {
                draw_cube(self, graph, drl_graph_light(graph, slot->light));
                filter_cube(self, graph, slot);
            }
        }
    }
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "light_probes.done",
                                                 .colors = {self->image},
                                                 .run = note_captured,
                                                 .user = self});
    self->cube = (drl_image){0};
}

/* A sharp highlight is seen only from near the capture's point, and may be smaller than a texel.
 * Left sharp, it would light the whole box or none of it, by chance. */
static void spread_highlights(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    (void)user;
    drl_graph_uniforms(graph)->highlight_roughness = 1;
}

/* Where a capture shows no surface, it gets the light that surfaces outside all probes get. */
static void fill_background(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    (void)user;
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "light_probes.background",
                                                 .code = &probe_background_code,
                                                 .is_lit = true,
                                                 .reads = {drl_graph_find(graph, "depth")},
                                                 .colors = {drl_graph_find(graph, "color")}});
}

static bool is_capturing(const drl_view *view, void *user) {
    (void)view;
    return ((const light_probes *)user)->is_capturing;
}

static void release(void *user) {
    light_probes *self = user;
    if (--self->feature_count == 0) {
        drl_free(self);
    }
}

drl_result drl_light_probes_add(drl_viewport *viewport) {
    static const drl_feature_desc features[] = {
        {.name = "light_probes", .stage = DRL_BEFORE_CAMERAS, .order = -100, .build = plan},
        {.name = "light_probes.capture",
         .stage = DRL_BEFORE_CAMERAS,
         .order = 100,
         .build = capture},
        {.name = "light_probes.highlights",
         .stage = DRL_BEFORE_OPAQUE,
         .build = spread_highlights,
         .is_enabled = is_capturing,
         .runs_in_secondary_views = true},
        {.name = "light_probes.background",
         .stage = DRL_AFTER_OPAQUE,
         .order = -100,
         .build = fill_background,
         .is_enabled = is_capturing,
         .runs_in_secondary_views = true},
    };
    light_probes *self = drl_allocate(1, sizeof(*self));
    if (!self) {
        return DRL_ERROR_MEMORY;
    }
    self->feature_count = 1;
    drl_result result = DRL_OK;
    for (uint32_t i = 0; result == DRL_OK && i < sizeof(features) / sizeof(*features); i++) {
        drl_feature_desc feature = features[i];
        feature.needs = DRL_CAN_RUN_ANY_PASS;
        feature.user = self;
        feature.destroy = release;
        result = drl_feature_add(viewport, &feature);
        self->feature_count += result == DRL_OK;
    }
    release(self);
    return result;
}
