/* How the clips in play change a model's materials. Assets are shared and systems may not change
 * them, so the world keeps only the clips' times, and each viewport works out the materials. */
#ifndef DRL_SCENE_MATERIAL_POSE_H
#define DRL_SCENE_MATERIAL_POSE_H

#include <drawlane/model.h>
#include <drawlane/type.h>

enum {
    DRL_MAX_POSE_LAYERS = 32
};

typedef struct drl_pose_layer {
    uint32_t clip;
    float time;
    float weight; /* 0 for an unused layer. What the layers leave of 1 is at rest. */
} drl_pose_layer;

/* On the root of a spawned model. It applies to the model's materials under that entity. */
typedef struct drl_material_pose {
    drl_model model;
    drl_pose_layer layers[DRL_MAX_POSE_LAYERS];
} drl_material_pose;

DRL_COMPONENT_DECLARE(drl_material_pose);

/* Returns the layer's tracks that drive materials, as a clip. */
drl_clip drl_material_tracks(const drl_model_data *model, drl_pose_layer layer);

/* Changes `posed`, a copy of `rest`, which describes the model's material `index`. */
void drl_material_pose_apply(const drl_material_pose *pose, const drl_model_data *model,
                             uint32_t index, const drl_material_desc *rest,
                             drl_material_desc *posed);

#endif
