/* The entity store: all of libdrawlane-ecs, which needs only libc and pthreads. */
#ifndef DRAWLANE_ECS_H
#define DRAWLANE_ECS_H

#include <drawlane/changes.h>
#include <drawlane/component.h>
#include <drawlane/events.h>
#include <drawlane/fields.h>
#include <drawlane/hierarchy.h>
#include <drawlane/log.h>
#include <drawlane/loop.h>
#include <drawlane/memory.h>
#include <drawlane/prefab.h>
#include <drawlane/query.h>
#include <drawlane/system.h>
#include <drawlane/type.h>
#include <drawlane/world.h>

#endif
