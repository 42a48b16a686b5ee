/* All of Drawlane, but for the two headers of native pathways, vulkan.h and opengl.h. */
#ifndef DRAWLANE_DRAWLANE_H
#define DRAWLANE_DRAWLANE_H

#include <drawlane/animation.h>
#include <drawlane/app.h>
#include <drawlane/backends.h>
#include <drawlane/builtins.h>
#include <drawlane/camera.h>
#include <drawlane/drawing.h>
#include <drawlane/ecs.h>
#include <drawlane/effect.h>
#include <drawlane/light.h>
#include <drawlane/lines.h>
#include <drawlane/loading.h>
#include <drawlane/log.h>
#include <drawlane/memory.h>
#include <drawlane/meshes.h>
#include <drawlane/particles.h>
#include <drawlane/pathway.h>
#include <drawlane/room.h>
#include <drawlane/skeletal_mesh.h>
#include <drawlane/sky.h>
#include <drawlane/sprite.h>
#include <drawlane/text.h>
#include <drawlane/triangles.h>

#endif
