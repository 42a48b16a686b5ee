/* The threads of a world. Systems run on several only after drl_world_set_threads. The library's
 * own loops use every processor until that call says otherwise. */
#ifndef DRL_ECS_THREADS_H
#define DRL_ECS_THREADS_H

#include "core/base/jobs.h"

#include <drawlane/world.h>

/* The pool for a loop over `count` elements, in jobs of `job_size`. Returns NULL, with which the
 * caller runs the loop itself, unless there are two jobs or more. So a small world starts no
 * thread. Do not call it within a stage. */
drl_jobs *drl_world_jobs_for(drl_world *world, uint32_t count, uint32_t job_size);

#endif
