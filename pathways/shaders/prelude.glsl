// Goes before every shader, and hides how Vulkan and OpenGL differ. drawlane-shader defines
// DRL_VULKAN or DRL_OPENGL, and one of DRL_VERTEX, DRL_GEOMETRY, DRL_FRAGMENT and DRL_COMPUTE.

#ifdef DRL_VULKAN
layout(constant_id = 0) const uint DRL_VARIANT = 0u;
layout(constant_id = 1) const uint DRL_SECOND_VARIANT = 0u;
#define DRL_BOUND(set_number, number) layout(set = set_number, binding = number) uniform
#define DRL_PASS_BLOCK layout(std140, set = 0, binding = 0) uniform drl_pass_block
#define DRL_DRAW_BLOCK layout(std140, set = 0, binding = 1) uniform drl_draw_block
#define DRL_STORAGE(number) layout(std430, set = 1, binding = 10 + number)
#define DRL_IMAGE(number, format, type) \
    layout(set = 0, binding = 10 + number, format) uniform type drl_image##number
#define DRL_LOCATION(number) layout(location = number)
#define DRL_VERTEX_INDEX gl_VertexIndex
#define DRL_INSTANCE_INDEX gl_InstanceIndex
#else
// The backend defines both variants and DRL_HAS_CLIP_CONTROL after the #version line, and binds
// uniforms by these names.
#define DRL_BOUND(set_number, number) uniform
#define DRL_PASS_BLOCK layout(std140) uniform drl_pass_block
#define DRL_DRAW_BLOCK layout(std140) uniform drl_draw_block
#define DRL_STORAGE(number) layout(std430, binding = number)
#define DRL_IMAGE(number, format, type) layout(binding = number, format) uniform type drl_image##number
#define DRL_LOCATION(number)
#define DRL_VERTEX_INDEX gl_VertexID
#define DRL_INSTANCE_INDEX gl_InstanceID
#endif

// `DRL_INPUT(0, sampler2D);` declares drl_input0, for a pass's reads[0]. In a compute shader,
// `DRL_IMAGE(0, rgba8, image2D);` declares drl_image0, for storage_images[0].
#define DRL_INPUT(number, type) DRL_BOUND(0, 6 + number) type drl_input##number

// `DRL_OUTPUT(1) vec4 normal;` declares the value that goes to a pass's colors[1].
#define DRL_OUTPUT(number) layout(location = number) out

DRL_BOUND(0, 2) sampler2D drl_pass_color;
DRL_BOUND(0, 3) sampler2DArrayShadow drl_pass_depth;
DRL_BOUND(0, 4) sampler2D drl_pass_texture;
DRL_BOUND(0, 14) sampler2DArrayShadow drl_pass_local_shadows;
DRL_BOUND(0, 15) sampler2DArray drl_pass_probes;
DRL_BOUND(0, 16) sampler2D drl_pass_occlusion;
DRL_BOUND(0, 17) sampler2D drl_pass_background;

// With `#pragma textures arrays`, each of a packet's textures is bound as the array that holds it.
#ifdef DRL_TEXTURE_ARRAYS
#define DRL_TEXTURE sampler2DArray
#else
#define DRL_TEXTURE sampler2D
#endif
DRL_BOUND(1, 0) DRL_TEXTURE drl_texture0;
DRL_BOUND(1, 1) DRL_TEXTURE drl_texture1;
DRL_BOUND(1, 2) DRL_TEXTURE drl_texture2;
DRL_BOUND(1, 3) DRL_TEXTURE drl_texture3;
DRL_BOUND(1, 4) DRL_TEXTURE drl_texture4;
DRL_BOUND(1, 5) DRL_TEXTURE drl_texture5;
DRL_BOUND(1, 14) DRL_TEXTURE drl_texture6;
DRL_BOUND(1, 15) DRL_TEXTURE drl_texture7;
DRL_BOUND(1, 16) DRL_TEXTURE drl_texture8;
DRL_BOUND(1, 17) DRL_TEXTURE drl_texture9;
DRL_BOUND(1, 18) DRL_TEXTURE drl_texture10;
DRL_BOUND(1, 19) DRL_TEXTURE drl_texture11;
DRL_BOUND(1, 20) DRL_TEXTURE drl_texture12;
DRL_BOUND(1, 21) DRL_TEXTURE drl_texture13;
DRL_BOUND(1, 22) DRL_TEXTURE drl_texture14;
DRL_BOUND(1, 23) DRL_TEXTURE drl_texture15;
DRL_BOUND(1, 24) sampler2DArray drl_array_texture;
DRL_BOUND(1, 25) samplerCube drl_cube_texture;

// Buffers are read through drl_read alone, so that a platform with no buffer textures can store
// them another way. Each texel is 16 bytes, as integers, so that no driver alters a float's bits.
DRL_BOUND(0, 5) usamplerBuffer drl_pass_buffer;
DRL_BOUND(1, 6) usamplerBuffer drl_buffer0;
DRL_BOUND(1, 7) usamplerBuffer drl_buffer1;
DRL_BOUND(1, 8) usamplerBuffer drl_buffer2;
DRL_BOUND(1, 9) usamplerBuffer drl_buffer3;

uvec4 drl_read(usamplerBuffer source, uint texel) {
    return texelFetch(source, int(texel));
}

#ifdef DRL_VERTEX
layout(location = 0) in vec3 drl_position;
layout(location = 1) in vec3 drl_normal;
layout(location = 2) in vec2 drl_uv;
layout(location = 3) in vec4 drl_color;
layout(location = 4) in vec4 drl_joints;
layout(location = 5) in vec4 drl_weights;
layout(location = 6) in vec2 drl_second_uv;
layout(location = 7) in vec4 drl_tangent;
layout(location = 15) in uint drl_item;
#endif

// Declares a value that the vertex stage hands to the fragment stage.
#ifdef DRL_FRAGMENT
#define DRL_VARYING(number) DRL_LOCATION(number) in
#define DRL_FLAT_VARYING(number) DRL_LOCATION(number) flat in
#define DRL_CENTROID_VARYING(number) DRL_LOCATION(number) centroid in
#else
#define DRL_VARYING(number) DRL_LOCATION(number) out
#define DRL_FLAT_VARYING(number) DRL_LOCATION(number) flat out
#define DRL_CENTROID_VARYING(number) DRL_LOCATION(number) centroid out
#endif

#if defined(DRL_VERTEX) || defined(DRL_GEOMETRY)
// Takes clip space with +Y up, and depth from 1 at the near plane to 0 at the far one. Both APIs then
// draw the top of the picture into row 0, so targets, gl_FragCoord and rasterisation rules are the
// same on each.
void drl_set_reversed_position(vec4 clip) {
    clip.y = -clip.y;
#ifdef DRL_OPENGL
    clip.z = DRL_HAS_CLIP_CONTROL ? clip.z : 2.0 * clip.z - clip.w;
#endif
    gl_Position = clip;
#ifdef DRL_VERTEX
    gl_PointSize = 1.0;
#endif
}

// Takes clip space as cglm makes it: +Y up, and depth from -1 to 1.
void drl_set_position(vec4 clip) {
    drl_set_reversed_position(vec4(clip.xy, 0.5 * (clip.w - clip.z), clip.w));
}
#endif
