// For merged_mesh.glsl: takes a material's numbers from a table, in place of the draw block.
//
// drl_item counts the frame's instances. drl_buffer1 has a word for each with its slot, and
// drl_buffer2 a word with the number of its material. The table follows those words, from
// drl_first_texel on. Its rows are the drl_material_row of pathways/packet/merging/material_table.h.

DRL_FLAT_VARYING(7) vec4 drl_emission_and_cutoff;
DRL_FLAT_VARYING(8) vec4 drl_surface_factors;
DRL_FLAT_VARYING(9) uvec2 drl_map_layers; // a byte for each map

#ifdef DRL_VERTEX
vec4 drl_row_color;
#define drl_base_color drl_row_color

// Reads the instance's material, and returns its slot.
uint drl_read_instance() {
    uint row = drl_first_texel + 4u * drl_read(drl_buffer2, drl_item / 4u)[drl_item % 4u];
    drl_row_color = drl_fetch(drl_buffer2, row);
    drl_emission_and_cutoff = drl_fetch(drl_buffer2, row + 1u);
    drl_surface_factors = drl_fetch(drl_buffer2, row + 2u);
    drl_map_layers = drl_read(drl_buffer2, row + 3u).xy;
    return drl_read(drl_buffer1, drl_item / 4u)[drl_item % 4u];
}
#endif

#ifdef DRL_FRAGMENT
#define drl_emission drl_emission_and_cutoff
#define drl_cutoff drl_emission_and_cutoff.w
#define drl_metallic drl_surface_factors.x
#define drl_roughness drl_surface_factors.y
#define drl_normal_strength drl_surface_factors.z
#define drl_occlusion_strength drl_surface_factors.w

float drl_map_layer(uint map) {
    return float((map < 4u ? drl_map_layers.x : drl_map_layers.y) >> (map % 4u * 8u) & 255u);
}
#endif
