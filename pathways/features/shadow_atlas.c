#include "pathways/features/shadow_atlas.h"

enum {
    LAYER_COUNT = 4,
    NO_SLOT = DRL_MAX_SHADOWED_LIGHTS,
};

static const uint32_t first_slots[LAYER_COUNT + 1] = {0, 4, 20, 84, DRL_MAX_SHADOWED_LIGHTS};

/* Hysteresis: a light's score is multiplied by this for each layer coarser than the one it holds.
 */
static const float holder_advantage = 1.3f;

typedef struct ranked_light {
    float score;
    float screen_size;
    uint32_t light;
    uint32_t slot; /* that it holds, or NO_SLOT */
} ranked_light;

/* The best lights so far, by falling score. */
typedef struct ranking {
    ranked_light items[DRL_MAX_SHADOWED_LIGHTS];
    uint32_t count;
    uint32_t capacity;
} ranking;

uint32_t drl_shadow_slot_layer(uint32_t slot) {
    uint32_t layer = 0;
    while (slot >= first_slots[layer + 1]) {
        layer++;
    }
    return layer;
}

drl_pixel_rect drl_shadow_slot_tile(uint32_t slot, uint32_t map_size) {
    const uint32_t layer = drl_shadow_slot_layer(slot);
    const uint32_t place = slot - first_slots[layer];
    const uint32_t columns = 2u << layer;
    const uint32_t side = map_size >> layer;
    return (drl_pixel_rect){place % columns * 3 * side, place / columns * 2 * side, side, side};
}

static bool casts_shadows(const drl_light_info *info) {
    const drl_light *light = info->light;
    return (light->type == DRL_LIGHT_POINT || light->type == DRL_LIGHT_SPOT) &&
           light->local.casts_shadows && info->bounds.radius > 0;
}

static bool is_holder(const drl_shadow_slot *slot, const drl_light_info *info) {
    return info && slot->entity.index == info->entity.index &&
           slot->entity.generation == info->entity.generation && slot->type == info->light->type;
}

/* Finds the slot's light in this frame's list, or frees the slot. */
static void follow_light(drl_shadow_slot *slot, const drl_graph *graph) {
    const drl_light_info *info = drl_graph_light(graph, slot->light);
    if (!is_holder(slot, info)) {
        slot->light = 0;
        while ((info = drl_graph_light(graph, slot->light)) && !is_holder(slot, info)) {
            slot->light++;
        }
    }
    if (!info || !casts_shadows(info)) {
        *slot = (drl_shadow_slot){0};
    }
}

static ranked_light rank_of(const drl_graph *graph, uint32_t light, uint32_t slot) {
    const float size = drl_graph_screen_size(graph, drl_graph_light(graph, light)->bounds);
    /* Above 0, so that holders also keep their order among the lights that are out of view. */
    float score = size + 1e-9f;
    for (uint32_t layer = LAYER_COUNT; slot < first_slots[layer]; layer--) {
        score *= holder_advantage;
    }
    return (ranked_light){score, size, light, slot};
}

static bool would_rank(const ranking *best, float score) {
    return best->count < best->capacity ||
           (best->count > 0 && score > best->items[best->count - 1].score);
}

static void insert_ranked(ranking *best, ranked_light entry) {
    if (!would_rank(best, entry.score)) {
        return;
    }
    best->count += best->count < best->capacity;
    uint32_t position = best->count - 1;
    for (; position > 0 && entry.score > best->items[position - 1].score; position--) {
        best->items[position] = best->items[position - 1];
    }
    best->items[position] = entry;
}

static bool holds_a_slot(const drl_shadow_atlas *atlas, uint32_t light) {
    for (uint32_t i = 0; i < atlas->used_count; i++) {
        if (atlas->slots[i].light == light && atlas->slots[i].entity.generation) {
            return true;
        }
    }
    return false;
}

static void rank_lights(drl_shadow_atlas *atlas, const drl_graph *graph, ranking *best) {
    for (uint32_t i = 0; i < atlas->used_count; i++) {
        drl_shadow_slot *slot = &atlas->slots[i];
        if (slot->entity.generation) {
            follow_light(slot, graph);
        }
        if (slot->entity.generation) {
            insert_ranked(best, rank_of(graph, slot->light, i));
        }
    }
    const drl_light_info *info = NULL;
    for (uint32_t light = 0; (info = drl_graph_light(graph, light)); light++) {
        if (!casts_shadows(info)) {
            continue;
        }
        const ranked_light entry = rank_of(graph, light, NO_SLOT);
        if (would_rank(best, entry.score) && !holds_a_slot(atlas, light)) {
            insert_ranked(best, entry);
        }
    }
}

/* A light's rank decides its layer. It keeps a slot that lies in that layer. */
static void free_lost_slots(drl_shadow_atlas *atlas, ranking *best) {
    bool is_kept[DRL_MAX_SHADOWED_LIGHTS] = {0};
    for (uint32_t rank = 0; rank < best->count; rank++) {
        uint32_t *slot = &best->items[rank].slot;
        if (*slot != NO_SLOT && drl_shadow_slot_layer(*slot) == drl_shadow_slot_layer(rank)) {
            is_kept[*slot] = true;
        } else {
            *slot = NO_SLOT;
        }
    }
    for (uint32_t i = 0; i < atlas->used_count; i++) {
        if (!is_kept[i]) {
            atlas->slots[i] = (drl_shadow_slot){0};
        }
    }
}

static uint32_t take_slot(drl_shadow_atlas *atlas, uint32_t layer, const drl_light_info *info) {
    uint32_t slot = first_slots[layer];
    while (atlas->slots[slot].entity.generation) {
        slot++;
    }
    atlas->slots[slot] = (drl_shadow_slot){.entity = info->entity, .type = info->light->type};
    return slot;
}

void drl_shadow_atlas_assign(drl_shadow_atlas *atlas, const drl_graph *graph, uint32_t max_lights) {
    ranking best;
    best.count = 0;
    best.capacity = max_lights;
    rank_lights(atlas, graph, &best);
    free_lost_slots(atlas, &best);
    atlas->used_count = 0;
    for (uint32_t rank = 0; rank < best.count; rank++) {
        const ranked_light *entry = &best.items[rank];
        const uint32_t slot = entry->slot != NO_SLOT
                                  ? entry->slot
                                  : take_slot(atlas, drl_shadow_slot_layer(rank),
                                              drl_graph_light(graph, entry->light));
        atlas->slots[slot].light = entry->light;
        atlas->slots[slot].screen_size = entry->screen_size;
        atlas->used_count = slot >= atlas->used_count ? slot + 1 : atlas->used_count;
    }
}
