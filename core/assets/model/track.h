/* Samples the tracks of an animation clip. */
#ifndef DRL_ASSETS_MODEL_TRACK_H
#define DRL_ASSETS_MODEL_TRACK_H

#include <drawlane/model.h>

enum {
    DRL_TRACK_PROPERTY_COUNT = DRL_TRACK_MATERIAL + 1
};

/* Returns the number of floats in one of the track's values, or 0 if the model lacks what the track
 * drives. */
uint32_t drl_track_width(const drl_track *track, const drl_model_data *model);

static inline size_t drl_track_float_count(const drl_track *track, const drl_model_data *model) {
    const size_t values_in_key = track->curve == DRL_CURVE_CUBIC ? 3 : 1;
    return values_in_key * track->key_count * drl_track_width(track, model);
}

/* The order of a clip's tracks: by node, property, index and member. Materials come last. A node's
 * tracks up to DRL_TRACK_MORPH are in no order among themselves. */
int drl_track_compare(const drl_track *first, const drl_track *second);

/* Returns the index of the clip's first track that is not ordered before `key`. */
uint32_t drl_clip_find_track(const drl_clip *clip, const drl_track *key);

bool drl_model_animates_materials(const drl_model_data *model);

/* A point in time between two keys. */
typedef struct drl_track_place {
    const float *from; /* the two keys' values */
    const float *to;
    float fraction;
    float cubic_seconds; /* time between the keys; 0 unless the curve is cubic */
    uint32_t width;
} drl_track_place;

drl_track_place drl_track_locate(const drl_track *track, uint32_t width, float time);

/* Returns component `index` of the interpolated value. */
float drl_track_float(const drl_track_place *place, uint32_t index);

drl_rotation drl_track_rotation(const drl_track_place *place);

/* Spherical linear interpolation, along the shorter arc. */
drl_rotation drl_rotation_blend(drl_rotation from, drl_rotation to, float fraction);

enum {
    DRL_NODES_IN_WINDOW = 16
};

/* One clip's pose of some consecutive nodes. */
typedef struct drl_node_window {
    drl_transform transforms[DRL_NODES_IN_WINDOW]; /* only the members that have tracks are set */
    uint16_t properties[DRL_NODES_IN_WINDOW];      /* a bit for each property that has a track */
    uint32_t next_track;                           /* a guess at the next window's first track */
} drl_node_window;

/* Samples the nodes from `first_node` on, with all their rotations in one batch. `clip` may be
 * NULL. */
void drl_clip_sample_window(const drl_clip *clip, float time, uint32_t first_node,
                            drl_node_window *window);

/* Returns `rest`, with the members for which the clip has tracks replaced. */
drl_transform drl_clip_sample_node(const drl_clip *clip, float time, uint32_t node,
                                   drl_transform rest);

/* Returns the index of the clip's first track for `node` or a later node. `guess` is tried before
 * searching. */
uint32_t drl_clip_first_track(const drl_clip *clip, uint32_t node, uint32_t guess);

#endif
