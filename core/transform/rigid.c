#include "core/transform/rigid.h"

#include <drawlane/transform.h>

drl_affine drl_affine_without_scale(const drl_affine *placement) {
    drl_transform transform = drl_transform_from_affine(placement);
    transform.scale = drl_vec3(1, 1, 1);
    return drl_transform_to_affine(&transform);
}
