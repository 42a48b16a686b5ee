#ifndef DEMO_CROWD_RUNNER_H
#define DEMO_CROWD_RUNNER_H

#include "demo/art.h"

/* A robot of 34 joints and two mesh parts that faces +Z, with one clip: a stride of a second. */
drl_model crowd_runner_create(drl_assets *assets);

#endif
