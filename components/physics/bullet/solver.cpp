// The solver of engine.h, on the rows of Bullet's sequential impulse solver. The loop over the rows
// is here because Bullet's own warm-starts neither friction nor joints, and has no slices.
#include "components/physics/bullet/rows.hpp"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

namespace {

// Iterations end once none changes a speed by more than this.
const double speed_tolerance = 1e-5;

// Slower impacts do not bounce, so that a bouncing body comes to rest.
const double least_bounce_speed = 0.5;

struct first_guess {
    double rhs;
    double impulse;
};

} // namespace

struct drl_solver : row_set, private btSequentialImpulseConstraintSolver {
    BT_DECLARE_ALIGNED_ALLOCATOR();

    btAlignedObjectArray<first_guess> first_guesses; // of the rows, put aside during bounces
    btAlignedObjectArray<int> struck;                // manifolds
    btAlignedObjectArray<bool> is_braced;            // by body

    // Each of the next four returns the greatest change of speed that it has made.
    double solve_row(const btSolverConstraint &row) {
        return btFabs(resolveSingleConstraintRowGeneric(first_of(row), second_of(row), row));
    }

    double solve_manifold(const manifold_rows &manifold, bool is_backwards) {
        double change = 0;
        double impulse = 0;
        for (int i = 0; i < manifold.point_count; i++) {
            const btSolverConstraint &row =
                rows[manifold.first + (is_backwards ? manifold.point_count - 1 - i : i)];
            change = btMax(change, btFabs(resolveSingleConstraintRowLowerLimit(
                                       first_of(row), second_of(row), row)));
            impulse += row.m_appliedImpulse;
        }
        for (int i = 0; i < friction_row_count(manifold); i++) {
            btSolverConstraint &row = rows[manifold.first + manifold.point_count + i];
            row.m_upperLimit = manifold.friction * impulse * (i < 2 ? 1 : manifold.radius);
            row.m_lowerLimit = -row.m_upperLimit;
            if (impulse > 0 || row.m_appliedImpulse != 0) {
                change = btMax(change, solve_row(row));
            }
        }
        return change;
    }

    // Iterations go forwards and backwards in turn. Always going one way round the corners of its
    // boxes makes a stack whirl.
    double iterate(bool is_backwards) {
        const int joint_count = static_cast<int>(job->row_count);
        double change = 0;
        for (int i = 0; i < joint_count; i++) {
            change = btMax(change, solve_row(rows[is_backwards ? joint_count - 1 - i : i]));
        }
        for (int i = 0; i < manifolds.size(); i++) {
            change =
                btMax(change, solve_manifold(manifolds[is_backwards ? manifolds.size() - 1 - i : i],
                                             is_backwards));
        }
        return change;
    }

    double push_row(const btSolverConstraint &row) {
        return btFabs(resolveSplitPenetrationSIMD(first_of(row), second_of(row), row));
    }

    // Split impulses: overlaps, and the errors of joints, are removed by separate velocities, which
    // then are discarded.
    void push_apart() {
        double change = BT_LARGE_FLOAT;
        for (uint32_t pass = 0; pass < job->most_push_iterations && change > speed_tolerance;
             pass++) {
            change = 0;
            for (uint32_t i = 0; i < job->row_count; i++) {
                const uint32_t index = pass % 2 ? job->row_count - 1 - i : i;
                if (!job->rows[index]->is_motor) {
                    change = btMax(change, push_row(rows[static_cast<int>(index)]));
                }
            }
            for (int i = 0; i < manifolds.size(); i++) {
                for (int j = 0; j < manifolds[i].point_count; j++) {
                    const btSolverConstraint &row = rows[manifolds[i].first + j];
                    change = btMax(change, push_row(row));
                }
            }
        }
    }

    // Returns whether a point has an impact now. If it bounces, sets the speed at which it leaves.
    bool aim_impact(const drl_manifold &given, int point, btSolverConstraint &row) {
        const double closing = -speed_of(row);
        const bool hits =
            closing > least_bounce_speed && -closing < given.points[point].least_speed;
        if (hits && given.bounce > 0) {
            aim(row, given.bounce * closing);
        }
        return hits;
    }

    // Lists the manifolds of one round of impacts: those that hit, and those that already bore a
    // load and so brace a body against the hit. Returns whether any hits.
    bool list_impacts() {
        bool has_any = false;
        struck.resizeNoInitialize(0);
        for (int i = 0; i < manifolds.size(); i++) {
            bool hits = false;
            bool bears = false;
            for (int j = 0; j < manifolds[i].point_count; j++) {
                const int row = manifolds[i].first + j;
                rows[row].m_rhs = first_guesses[row].rhs;
                bears |= first_guesses[row].impulse > 0 && speed_of(rows[row]) < least_bounce_speed;
                hits |= aim_impact(*job->manifolds[i], j, rows[row]);
            }
            if (hits || bears) {
                struck.push_back(i);
            }
            job->manifolds[i]->has_pushed |= hits;
            has_any |= hits;
        }
        return has_any;
    }

    void solve_impacts() {
        for (int i = 0; i < rows.size(); i++) {
            rows[i].m_appliedImpulse = 0;
        }
        double change = BT_LARGE_FLOAT;
        for (uint32_t pass = 0; pass < job->most_impact_iterations && change > speed_tolerance;
             pass++) {
            change = 0;
            for (uint32_t i = 0; i < job->row_count; i++) {
                change = job->rows[i]->is_motor
                             ? change
                             : btMax(change, solve_row(rows[static_cast<int>(i)]));
            }
            for (int i = 0; i < struck.size(); i++) {
                change = btMax(change, solve_manifold(manifolds[struck[i]], pass % 2 != 0));
            }
        }
    }

    bool has_bounced(int index) const {
        return job->manifolds[index]->has_pushed && job->manifolds[index]->bounce > 0;
    }

    // A braced body is immovable, or bears on something.
    void find_braced_bodies() {
        is_braced.resizeNoInitialize(bodies.size());
        for (int i = 0; i < bodies.size(); i++) {
            is_braced[i] = job->bodies[i].inverse_mass == 0;
        }
        for (int i = 0; i < manifolds.size(); i++) {
            for (int j = 0; j < manifolds[i].point_count && !has_bounced(i); j++) {
                const btSolverConstraint &row = rows[manifolds[i].first + j];
                is_braced[row.m_solverBodyIdA] |= row.m_appliedImpulse > 0;
                is_braced[row.m_solverBodyIdB] |= row.m_appliedImpulse > 0;
            }
        }
    }

    // A free body that bounces off a braced one feels no gravity along the normal in this step. It
    // then retraces the way that it came, and a perfect bounce keeps its energy.
    void finish_bounce(int index) {
        const drl_manifold &given = *job->manifolds[index];
        const btVector3 normal = to_bullet(given.normal);
        for (int side = 0; side < 2; side++) {
            drl_dvec &change = job->bodies[given.bodies[side]].gravity_change;
            if (!is_braced[static_cast<int>(given.bodies[side])] &&
                is_braced[static_cast<int>(given.bodies[1 - side])]) {
                change = from_bullet(to_bullet(change) - normal * normal.dot(to_bullet(change)));
            }
        }
        for (int j = 0; j < manifolds[index].point_count; j++) {
            btSolverConstraint &row = rows[manifolds[index].first + j];
            row.m_rhsPenetration -= btMax(speed_of(row), 0.0) * row.m_jacDiagABInv;
        }
    }

    // Impacts are passed on in rounds, before gravity. Solving a bounce at once with the contacts
    // behind it would make a wall of them, and could add energy. The slices would apply an impact
    // again and again, and so spring back from it.
    void resolve_impacts() {
        if (job->most_impact_rounds == 0) {
            return;
        }
        first_guesses.resizeNoInitialize(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            first_guesses[i] = {rows[i].m_rhs, rows[i].m_appliedImpulse};
        }
        for (uint32_t round = 0; round < job->most_impact_rounds && list_impacts(); round++) {
            solve_impacts();
        }
        for (int i = 0; i < rows.size(); i++) {
            rows[i].m_rhs = first_guesses[i].rhs;
            rows[i].m_appliedImpulse = first_guesses[i].impulse;
        }
        find_braced_bodies();
        for (int i = 0; i < manifolds.size(); i++) {
            if (has_bounced(i)) {
                finish_bounce(i);
            }
        }
    }

    void add_gravity(double share) {
        for (int i = 1; i < bodies.size(); i++) {
            bodies[i].m_deltaLinearVelocity += to_bullet(job->bodies[i].gravity_change) * share;
        }
    }

    // Adds a slice's gravity, and the last slice's impulses as the first guess.
    void begin_slice() {
        add_gravity(1.0 / job->slice_count);
        for (int i = 0; i < rows.size(); i++) {
            const btSolverConstraint &row = rows[i];
            if (row.m_appliedImpulse != 0) {
                first_of(row).internalApplyImpulse(row.m_contactNormal1 * first_of(row).m_invMass,
                                                   row.m_angularComponentA, row.m_appliedImpulse);
                second_of(row).internalApplyImpulse(row.m_contactNormal2 * second_of(row).m_invMass,
                                                    row.m_angularComponentB, row.m_appliedImpulse);
            }
        }
    }

    // The push velocities also collect the mean change of velocity.
    void end_slice() {
        for (int i = 1; i < bodies.size(); i++) {
            bodies[i].m_pushVelocity += bodies[i].m_deltaLinearVelocity / job->slice_count;
            bodies[i].m_turnVelocity += bodies[i].m_deltaAngularVelocity / job->slice_count;
        }
        for (uint32_t i = 0; i < job->row_count; i++) {
            job->rows[i]->mean_force += rows[static_cast<int>(i)].m_appliedImpulse / job->seconds;
        }
        for (int i = 0; i < manifolds.size(); i++) {
            for (int j = 0; j < manifolds[i].point_count && !job->manifolds[i]->has_pushed; j++) {
                job->manifolds[i]->has_pushed = rows[manifolds[i].first + j].m_appliedImpulse > 0;
            }
        }
    }

    double force_of(int row) const {
        return rows[row].m_appliedImpulse / slice_seconds;
    }

    void store_results() {
        for (int i = 1; i < bodies.size(); i++) {
            const btSolverBody &body = bodies[i];
            job->bodies[i].velocity =
                from_bullet(body.m_linearVelocity + body.m_deltaLinearVelocity);
            job->bodies[i].spin = from_bullet(body.m_angularVelocity + body.m_deltaAngularVelocity);
            job->bodies[i].travel_velocity =
                from_bullet(body.m_linearVelocity + body.m_pushVelocity);
            job->bodies[i].travel_spin = from_bullet(body.m_angularVelocity + body.m_turnVelocity);
        }
        for (uint32_t i = 0; i < job->row_count; i++) {
            job->rows[i]->force = force_of(static_cast<int>(i));
        }
        for (int i = 0; i < manifolds.size(); i++) {
            drl_manifold &manifold = *job->manifolds[i];
            const int friction = manifolds[i].first + manifolds[i].point_count;
            for (int j = 0; j < manifolds[i].point_count; j++) {
                manifold.points[j].force = force_of(manifolds[i].first + j);
            }
            manifold.friction_force =
                from_bullet(rows[friction].m_contactNormal1 * force_of(friction) +
                            rows[friction + 1].m_contactNormal1 * force_of(friction + 1));
            manifold.friction_torque =
                friction_row_count(manifolds[i]) > 2 ? force_of(friction + 2) : 0;
        }
    }
};

drl_solver *drl_solver_create(void) {
    return new drl_solver;
}

void drl_solver_destroy(drl_solver *solver) {
    delete solver;
}

bool drl_solver_run(drl_solver *solver, const drl_solver_job *job) {
    solver->load(job);
    solver->add_gravity(-1);
    solver->resolve_impacts();
    solver->push_apart();
    bool is_backwards = false;
    double change = 0;
    for (uint32_t slice = 0; slice < job->slice_count; slice++) {
        solver->begin_slice();
        change = BT_LARGE_FLOAT;
        for (uint32_t i = 0; i < job->most_iterations && change > speed_tolerance; i++) {
            change = solver->iterate(is_backwards);
            is_backwards = !is_backwards;
        }
        solver->end_slice();
    }
    solver->store_results();
    return change <= speed_tolerance;
}
