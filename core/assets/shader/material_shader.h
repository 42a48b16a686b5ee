/* Tells the shaders that cannot draw a material's surface from those that can. */
#ifndef DRL_ASSETS_SHADER_MATERIAL_SHADER_H
#define DRL_ASSETS_SHADER_MATERIAL_SHADER_H

#include <drawlane/shader.h>

/* Why the code cannot be a material's, as the rest of a sentence whose subject is the shader. NULL
 * if it can, and for code that is merely broken, which the driver reports. */
const char *drl_material_shader_fault(const drl_program_code *code);

#endif
