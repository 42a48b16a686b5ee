/* Decides into how many substeps a step is cut. Sweeps follow only straight lines, so a body that
 * spins fast near others needs substeps. So does a chain under a heavy load. */
#ifndef DRL_PHYSICS_SUBSTEPS_H
#define DRL_PHYSICS_SUBSTEPS_H

#include "components/physics/state.h"

drl_result drl_substeps_count(drl_physics *physics, double seconds, uint32_t *count);

#endif
