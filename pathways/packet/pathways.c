#include "pathways/packet/pathways.h"

#include "core/base/array.h"
#include "core/base/try.h"
#include "pathways/packet/catalog.h"
#include "pathways/packet/merging/occlusion_culling.h"
#include "pathways/packet/registration.h"

drl_result drl_packet_pathways_add(drl_viewport *viewport) {
    static const drl_pathway_entry entries[] = {
        {"sprite", "sprite.*.instanced", &drl_instanced_sprites},
        {"static_mesh", "static_mesh.*.instanced", &drl_instanced_meshes},
        {"static_mesh", "static_mesh.*.merged", &drl_merged_meshes},
        {"static_mesh", "static_mesh.*.indirect", &drl_indirect_meshes},
        {"dynamic_mesh", "dynamic_mesh.*.streamed", &drl_streamed_meshes},
        {"skeletal_mesh", "skeletal_mesh.*.skinned", &drl_skinned_meshes},
        {"skeletal_mesh", "skeletal_mesh.*.compute", &drl_preskinned_meshes},
        {"particles", "particles.*.compute", &drl_computed_particles},
        {"lines", "lines.*", &drl_expanded_strokes},
        {"points", "points.*", &drl_expanded_strokes},
        {"sky", "sky.*", &drl_shaded_sky},
        {"triangles", "triangles.*", &drl_plain_triangles},
    };
    DRL_TRY(drl_pathways_add(viewport, NULL, entries, DRL_COUNT_OF(entries)));
    return drl_occlusion_culling_add(viewport);
}
