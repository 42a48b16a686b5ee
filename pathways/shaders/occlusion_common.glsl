// The uniforms and the image that the two phases of occlusion culling share.
#include "mesh_commands.glsl"

// occlusion_uniforms in pathways/packet/merging/occlusion_culling.c.
DRL_DRAW_BLOCK {
    vec3 to_light;
    float shadow_end; // along to_light, from the eye: where the shadow map ends
    vec2 pyramid_size; // of the part of level 0 that holds the picture, in texels
    float shadow_margin; // how far from a shadow a receiver may sample it
    float untested_receiver_drop; // how far below the eye the receivers not tested here reach
    uint first_shape_texel;
    uint first_occluder; // where the slot buffer's region for occluders starts
    uint frame;
    uint first_command;
    uint tests_shadows; // the instances are shadow casters
};

// For each slot: the last frame in which the camera saw it.
DRL_IMAGE(0, r32ui, uimage2D);

// Two slots may share a texel. At worst, a hidden instance is then drawn as an occluder.
ivec2 texel_of_slot(uint slot) {
    uvec2 size = uvec2(imageSize(drl_image0));
    return ivec2(slot % size.x, slot / size.x % size.y);
}
