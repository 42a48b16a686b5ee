/* All of Drawlane, but for the headers of native pathways, vulkan.h and opengl.h, and those of the
 * add-on libraries, physics.h and audio.h. */
#ifndef DRAWLANE_DRAWLANE_H
#define DRAWLANE_DRAWLANE_H

#include <drawlane/actions.h>
#include <drawlane/animation.h>
#include <drawlane/app.h>
#include <drawlane/backends.h>
#include <drawlane/builtins.h>
#include <drawlane/camera.h>
#include <drawlane/drawing.h>
#include <drawlane/ecs.h>
#include <drawlane/effect.h>
#include <drawlane/game_state.h>
#include <drawlane/gpu.h>
#include <drawlane/graph.h>
#include <drawlane/ik.h>
#include <drawlane/light.h>
#include <drawlane/lines.h>
#include <drawlane/loading.h>
#include <drawlane/log.h>
#include <drawlane/memory.h>
#include <drawlane/meshes.h>
#include <drawlane/particles.h>
#include <drawlane/pathway.h>
#include <drawlane/room.h>
#include <drawlane/scene.h>
#include <drawlane/script.h>
#include <drawlane/shadows.h>
#include <drawlane/skeletal_mesh.h>
#include <drawlane/sky.h>
#include <drawlane/sound_clip.h>
#include <drawlane/sprite.h>
#include <drawlane/text.h>
#include <drawlane/timer.h>
#include <drawlane/triangles.h>
#include <drawlane/variant.h>

#endif
