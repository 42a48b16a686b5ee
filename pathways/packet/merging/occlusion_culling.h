/* The feature "occlusion_culling", which leaves out hidden static meshes and their hidden shadows.
 */
#ifndef DRL_PATHWAYS_PACKET_MERGING_OCCLUSION_CULLING_H
#define DRL_PATHWAYS_PACKET_MERGING_OCCLUSION_CULLING_H

#include <drawlane/viewport.h>

drl_result drl_occlusion_culling_add(drl_viewport *viewport);

#endif
